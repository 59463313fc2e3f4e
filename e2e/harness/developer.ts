import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import {
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { after } from "node:test";

export const goEnv = (name: string) => execFileSync("go", ["env", name], { encoding: "utf8" }).trim();

/** Someone with a folder outside the checkout. Their Go can fetch nothing, and their PATH has no Node. */
export class Developer {
  readonly home = realpathSync(mkdtempSync(join(tmpdir(), "sametick developer ")));
  readonly env: NodeJS.ProcessEnv;

  constructor() {
    const bin = this.path("bin");
    mkdirSync(bin);
    symlinkSync(join(goEnv("GOROOT"), "bin", "go"), join(bin, "go"));
    this.env = { ...process.env, PATH: bin, GOBIN: bin, GOPROXY: "off" };
    after(() => rmSync(this.home, { recursive: true, force: true }));
  }

  /** The same, with the PATH of these tests after their own. */
  get envWithTools(): NodeJS.ProcessEnv {
    return { ...this.env, PATH: `${this.env.PATH}${delimiter}${process.env.PATH}` };
  }

  path(...within: string[]): string {
    return resolve(this.home, ...within);
  }

  /** Returns all that a command printed, and throws that if it fails. */
  run(folder: string, [program = "", ...args]: string[], env = this.env): Promise<string> {
    return new Promise((done, fail) => {
      execFile(program, args, { cwd: this.path(folder), env }, (problem, stdout, stderr) =>
        problem ? fail(new Error(`${problem.message}\n${stdout}`)) : done(stdout + stderr),
      );
    });
  }

  /** Replaces some text that a file has exactly once. */
  edit(file: string, from: string, to: string): void {
    const parts = readFileSync(this.path(file), "utf8").split(from);
    assert.equal(parts.length, 2, `${file} should have this once:\n${from}`);
    writeFileSync(this.path(file), parts.join(to));
  }
}
