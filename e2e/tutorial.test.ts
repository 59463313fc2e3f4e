// Follows docs/tutorial.md in a new module: makes each edit, and runs each command that begins with "$".

import assert from "node:assert/strict";
import { appendFileSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { test } from "node:test";
import { Developer } from "./harness/developer.ts";
import { compile } from "./harness/server.ts";

const reader = new Developer();

function blocksOf(page: string): { language: string; file?: string; text: string }[] {
  return [...readFileSync(page, "utf8").matchAll(/^```(\w+)(?: (\S+))?\n(.*?)^```$/gms)].map(
    ([, language = "", file, text = ""]) => ({ language, file, text }),
  );
}

/** One side of a diff: its context, and the lines with a sign. */
function side(diff: string, sign: "-" | "+"): string {
  const kept = diff.split(/(?<=\n)/).filter((line) => line[0] === " " || line[0] === sign);
  return kept.map((line) => line.slice(1)).join("");
}

/** A command must print what follows it on the page. It may fail only if that is so. */
async function follow(session: string): Promise<void> {
  for (const step of session.split(/^\$ /m).slice(1)) {
    const [command = "", ...expected] = step.trimEnd().split("\n");
    const run = reader.run("rush", command.split(" "));
    const printed = await (command === "sametick vet" && expected.length > 0 ? run.catch(String) : run);
    for (const line of expected) assert.ok(printed.includes(line), `${command} printed:\n${printed}`);
  }
}

test("the tutorial's game compiles, passes its tests and vet, and has a view of the right types", async () => {
  symlinkSync(compile("./cmd/sametick"), reader.path("bin/sametick"));
  await reader.run(".", ["sametick", "new", "rush"]);
  const [example] = blocksOf("docs/testing.md");
  appendFileSync(reader.path("rush/game/game_test.go"), `\n${example?.text}`);

  const steps = blocksOf("docs/tutorial.md").filter(({ language }) => language !== "sh");
  assert.ok(steps.length > 15, `only ${steps.length} steps were found`);
  for (const { language, file, text } of steps) {
    if (language === "console") await follow(text);
    else if (language === "diff") reader.edit(`rush/${file}`, side(text, "-"), side(text, "+"));
    else writeFileSync(reader.path("rush", file ?? assert.fail(`this has no file:\n${text}`)), text);
  }
  await reader.run("rush", ["sametick", "types"]);
  await reader.run("rush", [resolve("node_modules/.bin/tsc"), "-p", "game/view"], reader.envWithTools);

  reader.edit("rush/game/zap.go", "sametick.Rewound", "sametick.Present");
  await assert.rejects(reader.run("rush", ["go", "test", "./game"]), /the server agreed with/);
});
