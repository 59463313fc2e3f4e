// Measures what a frame costs in wasm, in a full room on the rough network. It is not one of the tests.
// $SECONDS_MEASURED sets its length, and $PROFILE=1 leaves CPU profiles in test-output/.

import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { type TestContext, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import type { Schema as Arena } from "../games/arena/view/schema.gen.ts";
import type { Schema as Hoverjet } from "../games/hoverjet/view/schema.gen.ts";
import type { GameSchema } from "../web/sametick.ts";
import { Aviator } from "./harness/aviator.ts";
import { paintOnDemand } from "./harness/paint.ts";
import { rough } from "./harness/proxy.ts";
import { Site } from "./harness/site.ts";
import { takeFrames, timeWasm } from "./harness/stopwatch.ts";
import { Visitor } from "./harness/visitor.ts";

const site = new Site("./cmd/sametick");

const seconds = Number(process.env.SECONDS_MEASURED ?? 30);
/** Long enough for the browser to have optimised the wasm, and for the bots to have met. */
const warmUpSeconds = 10;
/** The player moves the mouse this often, and changes keys at every tenth move. */
const moveMs = 50;

test("Arena, 16 players", async (t) => {
  const visitor = await enter<Arena>(t, "Arena", 16, { "Score limit": "100" });
  await visitor.page.mouse.click(300, 200);
  await measure(t, visitor.page, ["KeyA", "Space", "KeyD", "ShiftLeft"]);
  assert.equal((await visitor.frame()).entities.fighter.length, 16);
});

test("Hoverjet, 8 players", async (t) => {
  const visitor = await enter<Hoverjet>(t, "Hoverjet", 8, { "Round time": "900" });
  await (await Aviator.takeOver(visitor, "the player")).board();
  await measure(t, visitor.page, ["Space", "KeyA", "Space", "KeyD"]);
  const flying = (await visitor.frame()).entities.jet.filter(({ state }) => !state.parked);
  t.diagnostic(`${flying.length} jets were in the air at the end`);
});

async function enter<S extends GameSchema>(
  t: TestContext,
  game: string,
  seats: number,
  settings: object,
): Promise<Visitor<S>> {
  const visitor = await site.visit(t, {
    at: "?quality=low&transport=webtransport",
    through: await site.proxy(t, rough),
    viewport: { width: 640, height: 480 },
    fullScale: true,
    prepare: (page) => Promise.all([paintOnDemand(page), timeWasm(page)]),
  });
  await visitor.create(game, { Seats: String(seats), Bots: String(seats - 1), ...settings });
  return new Visitor<S>(visitor.page);
}

/** Goes forward, fires and looks about all the time, and holds each of some keys in turn. */
async function play(page: Page, keys: string[], length: number): Promise<void> {
  const end = performance.now() + 1000 * length;
  const keyAt = (move: number) => keys[Math.floor(move / 10) % keys.length] ?? "";
  let move = 0;
  for (; performance.now() < end; move++) {
    if (move % 10 === 0) await page.keyboard.down(keyAt(move));
    await page.mouse.move(300 + 250 * Math.sin(move / 15), 200 + 20 * Math.sin(move / 7));
    await sleep(moveMs);
    if (move % 10 === 9) await page.keyboard.up(keyAt(move));
  }
  await page.keyboard.up(keyAt(move));
}

async function measure(t: TestContext, page: Page, keys: string[]): Promise<void> {
  await page.keyboard.down("KeyW");
  await page.mouse.down();
  await play(page, keys, warmUpSeconds);
  const profiler = process.env.PROFILE ? await page.context().newCDPSession(page) : undefined;
  await profiler?.send("Profiler.enable");
  await profiler?.send("Profiler.start");
  await takeFrames(page);
  await play(page, keys, seconds);
  const frames = (await takeFrames(page)).sort((a, b) => a - b);
  const stopped = await profiler?.send("Profiler.stop");
  if (stopped)
    await writeFile(`test-output/${t.name.split(",")[0]}.cpuprofile`, JSON.stringify(stopped.profile));

  const mean = frames.reduce((sum, ms) => sum + ms) / frames.length;
  const at = (share: number) => frames[Math.floor(share * frames.length)]?.toFixed(1);
  t.diagnostic(`ms in wasm a frame: mean ${mean.toFixed(2)}, median ${at(0.5)}, 99th percentile ${at(0.99)}`);
  t.diagnostic(`${frames.length} frames, ${(frames.length / seconds).toFixed(0)} a second`);
}
