// A game that `new` made from this checkout is edited under `dev`, with two pages open.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Developer } from "./harness/developer.ts";
import { compile, start } from "./harness/server.ts";
import { Site } from "./harness/site.ts";
import { ownRunner, type Schema } from "./harness/starter.ts";
import type { Visitor } from "./harness/visitor.ts";

const site = Site.withoutServer<Schema>();
const author = new Developer();
const [rules, view] = ["tag/game/game.go", "tag/game/view/main.ts"];

const failure = (visitor: Visitor<Schema>) =>
  visitor.page.getByRole("alert").filter({ hasText: "The build failed" });

/** Saves an edit, and waits until each page has been loaded again and is playing. */
async function reloadsFor(save: () => void, ...visitors: Visitor<Schema>[]): Promise<void> {
  const loads = visitors.map(({ page }) => page.waitForEvent("load"));
  save();
  await Promise.all(loads);
  for (const visitor of visitors) await visitor.playing();
}

test("dev shows each failure in the page, and reloads pages into their room after each fix", async (t) => {
  const sametick = compile("./cmd/sametick");
  await author.run(".", [sametick, "new", "tag"]);
  author.edit(rules, "coinCount = 4", "coinCount = <b>4</b>");
  const dev = await start(sametick, ["dev"], { cwd: author.path("tag/game"), env: author.env });
  t.after(() => dev.kill());

  const ada = await site.visit(t, { through: dev });
  await ada.sees(/game\.go:\d+:\d+: syntax error/, failure(ada));
  author.edit(rules, "coinCount = <b>4</b>", "coinCount = 4");
  await ada.callSelf("Ada");
  await ada.create("Tag", { "Room name": "Ring", "Coins to win": "99", Bots: "0" });
  const bo = await site.visit(t, { through: dev, at: "?transport=websocket" });
  await bo.callSelf("Bo");
  await bo.join("Ring");
  const address = ada.page.url();

  await t.test("a mistake in the rules leaves the match playing under its message", async () => {
    author.edit(rules, "speed := runSpeed", 'speed := runSpeed + "<b>fast</b>"');
    for (const visitor of [ada, bo])
      await visitor.sees(/game\.go:\d+:\d+: .*"<b>fast<\/b>"/, failure(visitor));
    await ada.screenshot("dev-failure");
    await ada.button("Play the last good build").click();
    await ada.page.keyboard.down("KeyD");
    await ada.draws("Ada reaches the edge", (frame) => (ownRunner(frame)?.pos.x ?? 0) > 10);
    await ada.page.keyboard.up("KeyD");
  });

  await t.test("so does one in a tag, which only the running program can find", async () => {
    author.edit(rules, ' + "<b>fast</b>"', "");
    author.edit(rules, "type Runner struct {", "type Runner struct {\n\tCharm float64");
    await ada.sees(/field Charm .* has no precision/, failure(ada));
  });

  await t.test("rules with another schema begin a new match in the same room", async () => {
    await reloadsFor(() => author.edit(rules, "Charm float64", 'Charm float64 `net:"axis"`'), ada, bo);
    const frame = await ada.draws("both are back", (frame) => frame.entities.runner.length === 2 && frame);
    assert.ok(frame && "charm" in (ownRunner(frame) ?? {}));
    assert.deepEqual(frame.players.map(({ name }) => name).sort(), ["Ada", "Bo"]);
    assert.deepEqual([ada.page.url(), await ada.playing()], [address, "webtransport"]);
    assert.match(readFileSync(author.path("tag/game/view/schema.gen.ts"), "utf8"), /charm: number/);
  });

  await t.test("an edit to the view keeps the match", async () => {
    await ada.page.keyboard.down("KeyA");
    await ada.draws("Ada rests at the edge", (frame) => (ownRunner(frame)?.pos.x ?? 0) < -14.9);
    await ada.page.keyboard.up("KeyA");
    author.edit(view, "Canvas2D(page);", 'Canvas2D(page); page.root.append("goal " + settings.goal;');
    await ada.sees(/main\.ts:\d+:\d+: Expected "\)"/, failure(ada));
    await reloadsFor(() => author.edit(view, "settings.goal;", "settings.goal);"), ada, bo);
    await ada.page.getByText("goal 99").waitFor({ state: "attached" });
    const runner = await ada.draws("Ada has her runner", ownRunner);
    assert.ok(runner.pos.x < -14.5, `Ada is at ${runner.pos.x}`);
  });

  await dev.stop();
  await ada.sees("The dev command has stopped");
});
