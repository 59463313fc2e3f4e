import { execFileSync, type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { basename, resolve } from "node:path";
import { createInterface } from "node:readline";

export interface Server {
  readonly port: number;
  /** Ends it as Ctrl-C does, or with another signal. */
  stop(signal?: NodeJS.Signals): Promise<void>;
}

export interface ServerProcess extends Server {
  /** Ends it as a crash does. */
  kill(): Promise<void>;
}

/** Builds a main package, and returns the program's file. */
export function compile(mainPackage: string): string {
  const program = resolve("test-output", "bin", basename(mainPackage));
  execFileSync("go", ["build", "-o", program, mainPackage], { stdio: "inherit" });
  return program;
}

/** Builds a main package, and runs its `serve` command, or another that serves, on a free port. */
export function serve(mainPackage: string, command = ["serve"]): Promise<ServerProcess> {
  return start(compile(mainPackage), command);
}

export async function start(
  program: string,
  command: string[],
  place: Pick<SpawnOptions, "cwd" | "env"> = {},
): Promise<ServerProcess> {
  const args = [...command, "--addr", "127.0.0.1:0"];
  const child = spawn(program, args, { ...place, stdio: ["ignore", "pipe", "pipe"] });
  const exited = once(child, "close");
  process.once("exit", () => child.kill("SIGINT"));
  let log = "";
  child.stderr.on("data", (text) => {
    log += text;
  });
  const stop = async (signal: NodeJS.Signals = "SIGINT") => {
    child.kill(signal);
    const [code] = await exited;
    if (code !== 0 || /level=(WARN|ERROR)/.test(log))
      throw new Error(`the server ended with ${code}:\n${log}`);
  };
  const kill = async () => {
    child.kill("SIGKILL");
    await exited;
  };
  for await (const line of createInterface(child.stdout)) {
    const port = /https?:\/\/127\.0\.0\.1:(\d+)/.exec(line)?.[1];
    if (port) return { port: Number(port), stop, kill };
  }
  await exited;
  throw new Error(`the server ended without printing its address:\n${log}`);
}
