import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import type { Schema } from "../games/arena/view/schema.gen.ts";
import { Netcode } from "./harness/netcode.ts";
import { paintOnDemand } from "./harness/paint.ts";
import { distance, fighterOf, Pilot } from "./harness/pilot.ts";
import { rough } from "./harness/proxy.ts";
import { Site, type Visit } from "./harness/site.ts";
import { until } from "./harness/until.ts";
import type { Visitor } from "./harness/visitor.ts";

const site = new Site<Schema>("./cmd/sametick");

const viewport = { width: 960, height: 540 };

// Two places in the court that see each other, and the well beside them.
const adasPost = { x: 8.5, y: 0, z: -8.5 };
const bosPost = { x: 0, y: 0, z: -9 };
const well = { x: 0, y: 0, z: 0 };
const rampHead = { x: 8, y: 3, z: -20.5 };
const deckAboveBosPost = { x: 0, y: 3, z: -4.5 };

test("two players fight over WebTransport", async (t) => {
  await duel(t, "webtransport", ["webtransport", "webtransport"]);
});

test("two players fight over WebSocket", async (t) => {
  await duel(t, "websocket", ["websocket", "websocket"]);
});

test("two players fight through a slow, lossy proxy, one on each transport", async (t) => {
  const proxy = await site.proxy(t, rough);
  await duel(t, "rough", ["webtransport", "websocket"], proxy);
  const { datagramsLost, segmentsResent } = proxy.counts;
  assert.ok(
    datagramsLost > 0 && segmentsResent > 0,
    `the proxy did no harm: ${JSON.stringify(proxy.counts)}`,
  );
});

test("a name floats over a player in sight, but not behind the camera or through a floor", async (t) => {
  const arrive = () => site.visit(t, { viewport, prepare: paintOnDemand });
  const [ada, bo] = await meet(...(await Promise.all([arrive(), arrive()])));
  const tag = ada.visitor.hud("tag").filter({ hasText: "Bo", visible: true });
  const lookAtBo = async () => {
    await seesArrive(ada, bo);
    const { pos } = await bo.self();
    await ada.face({ ...pos, y: pos.y + 1.1 });
  };
  await Promise.all([ada.goTo(adasPost), bo.goTo(rampHead)]);
  await lookAtBo();
  await tag.waitFor();
  await ada.face({ ...adasPost, y: 1.6, z: 100 });
  await tag.waitFor({ state: "hidden" });

  await Promise.all([ada.goTo(bosPost), bo.goTo(deckAboveBosPost)]);
  await lookAtBo();
  assert.equal(await tag.count(), 0);
});

test("the wasm of all our games is under 1.2 MB as it comes, and comes only once", async (t) => {
  const { page } = await site.visit(t);
  const download = () =>
    until("the wasm has come", () =>
      page.evaluate(() => {
        const files = performance.getEntriesByType("resource") as PerformanceResourceTiming[];
        const wasm = files.find(({ name }) => name.endsWith(".wasm"));
        return wasm && { size: wasm.encodedBodySize, transferred: wasm.transferSize };
      }),
    );
  const first = await download();
  t.diagnostic(`the wasm takes ${first.size} bytes`);
  assert.ok(first.transferred > first.size && first.size < 1_200_000, JSON.stringify(first));
  await page.goto(`${page.url()}?quality=low`);
  assert.equal((await download()).transferred, 0);
});

test("one person alone is fighting bots in two clicks", async (t) => {
  const solo = await site.visit(t, { prepare: paintOnDemand });
  await solo.sees("Nobody is playing yet");
  await solo.screenshot("lobby-empty");
  await solo.button("Quick play", solo.card("Arena")).click();
  const pilot = await Pilot.takeOver(solo, await solo.page.getByLabel("Your name").inputValue());

  const bot = await solo.draws("a bot is seated", ({ players }) => players.find(({ bot }) => bot));
  const start = await solo.draws("the bot is drawn", (frame) => fighterOf(bot.name, frame));
  await solo.draws(
    "the bot moves",
    (frame) => distance(start.pos, (fighterOf(bot.name, frame) ?? start).pos) > 3,
  );
  await pilot.photograph("arena-bots");

  await solo.page.keyboard.press("Escape");
  await solo.sees(bot.name, solo.page.getByRole("dialog"));
  await pilot.photograph("arena-menu");
  const onlooker = await site.visit(t);
  await onlooker.sees(/and \d bots/);
  await onlooker.screenshot("lobby-rooms");
});

test("F3 explains shots, corrections and bytes, and its sliders worsen the connection", async (t) => {
  const solo = await site.visit(t, { viewport: { width: 1280, height: 720 }, prepare: paintOnDemand });
  const { keyboard, mouse } = solo.page;
  await solo.create("Arena", { Bots: "5" });
  const pilot = await Pilot.takeOver(solo, await solo.page.getByLabel("Your name").inputValue());
  const netcode = await Netcode.open(solo);
  await solo.sees("WebTransport", netcode.part("Connection"));
  await until("the server's ticks are timed", async () => (await netcode.gauge("Server tick")) >= 0);
  await solo.sees(
    /Pos\.X\s\d/,
    netcode.part("Bytes a second").getByRole("listitem").filter({ hasText: "fighter" }),
  );

  await mouse.down();
  await solo.sees(/^Tested -?\d+\.\d\d, /, netcode.part("Shots"));
  await solo.sees(/^Rewound [1-9]\d* ms/, netcode.part("Shots"));
  await mouse.up();

  // Headless Chromium keeps the mouse on Escape.
  await solo.page.evaluate(() => document.exitPointerLock());
  await solo.sees("Click to play");
  // Input is late only until the clocks have followed the longer way, so the way goes on getting longer.
  const late = netcode.part("Corrections").getByRole("button", { name: /^late input/ });
  let added = 0;
  await until("a correction is put down to late input", async () => {
    added = (added % 800) + 400;
    await netcode.set("Add delay", added);
    for (const key of ["KeyA", "KeyD", "KeyA", "KeyD"]) await keyboard.press(key, { delay: 100 });
    return late.isVisible();
  });
  await until("the round trip grows", async () => (await netcode.gauge("Round trip")) > 350);
  await solo.sees(/^Pos\.[XZ] -?[\d.]+ → -?[\d.]+$/, netcode.part("Corrections"));
  await pilot.photograph("arena-netcode");
  await late.click();
  const shown = netcode.part("Corrections").getByRole("listitem").locator("b");
  assert.deepEqual(new Set(await shown.allTextContents()), new Set(["late input"]));

  await keyboard.press("F3");
  await solo.button("Connection worsened · F3").click();
  await solo.button("Reset").click();
  await until("the round trip shrinks", async () => (await netcode.gauge("Round trip")) < 300);
});

test("a page that draws slowly does not fall behind its packets", async (t) => {
  const solo = await site.visit(t, { at: "?transport=webtransport&quality=high", viewport });
  await solo.describeRoom("Arena", {});
  await solo.page.getByText("Advanced").click();
  await solo.page.getByLabel("Snapshots a second").fill("60"); // Several then come in each frame, even a small one.
  await solo.button("Create and play").click();
  await solo.playing();
  const { frameMs, lagMs } = await solo.page.evaluate(async (frames) => {
    const start = performance.now();
    for (let i = 0; i < frames; i++) await new Promise(requestAnimationFrame);
    const shown = document.getElementById("status-figures")?.textContent.match(/(\d+) ms/)?.[1];
    return { frameMs: (performance.now() - start) / frames, lagMs: Number(shown) };
  }, 60);
  // Counted in frames, so that it holds on any machine. A backlog grows to a third or more of the frames drawn.
  assert.ok(lagMs < 12 * frameMs, `the round trip is ${lagMs} ms, at ${frameMs} ms a frame`);
});

async function duel(t: TestContext, label: string, transports: [string, string], through?: Visit["through"]) {
  const arrive = (transport: string) =>
    site.visit(t, { at: `?transport=${transport}&quality=low`, viewport, through, prepare: paintOnDemand });
  const pages = await Promise.all([arrive(transports[0]), arrive(transports[1])]);
  const [ada, bo] = await meet(...pages);
  await Promise.all([ada.goTo(adasPost), bo.goTo(bosPost)]);
  await Promise.all([seesArrive(bo, ada), seesArrive(ada, bo)]);
  await Promise.all([
    ada.face({ ...(await bo.self()).pos, y: 1.1 }),
    bo.face({ ...(await ada.self()).pos, y: 1.1 }),
  ]);

  await jump(ada, bo);
  await shootDead(ada, bo, label);
  await Promise.all([respawn(bo), fallIntoTheWell(ada, bo)]);
  assert.deepEqual(await Promise.all(pages.map((page) => page.playing())), transports);
}

async function meet(ada: Visitor<Schema>, bo: Visitor<Schema>): Promise<[Pilot, Pilot]> {
  await Promise.all([ada.callSelf("Ada"), bo.callSelf("Bo")]);
  await ada.create("Arena", { "Room name": "Duel", Bots: "0" });
  await bo.join("Duel");
  return [await Pilot.takeOver(ada, "Ada"), await Pilot.takeOver(bo, "Bo")];
}

/** Asks the walker anew each time, since a late input can have the server correct where it stopped. */
async function seesArrive(watcher: Pilot, walker: Pilot): Promise<void> {
  await until(`${watcher.name} sees ${walker.name} arrive`, async () => {
    const [own, seen] = [await walker.self(), fighterOf(walker.name, await watcher.visitor.frame())];
    return seen && distance(seen.pos, own.pos) < 0.1;
  });
}

async function jump(jumper: Pilot, watcher: Pilot): Promise<void> {
  const { keyboard } = jumper.visitor.page;
  // A jump is short enough to fall between a slow machine's frames, so it is repeated until seen.
  await keyboard.down("Space");
  await watcher.sees(jumper.name, "jump", ({ pos, grounded }) => pos.y > 0.3 && !grounded);
  await keyboard.up("Space");
}

async function shootDead(shooter: Pilot, victim: Pilot, label: string): Promise<void> {
  const { mouse } = shooter.visitor.page;
  await shooter.sees(shooter.name, "land", ({ grounded }) => grounded);
  await shooter.visitor.sees(victim.name, shooter.visitor.hud("tag"));
  // A tap is repeated until it tells, since a bad link may lose one.
  await until(`${victim.name} sees their health fall`, async () => {
    await mouse.down();
    await mouse.up();
    return Number(await victim.visitor.hud("health").textContent()) < 100;
  });
  await shooter.sees(victim.name, "hurt", ({ health }) => health < 100);
  await Promise.all([shooter.photograph(`${label}-shooter`), victim.photograph(`${label}-victim`)]);

  await mouse.down();
  await victim.visitor.hud("death").waitFor();
  await mouse.up();
  await victim.photograph(`${label}-death`);
  for (const pilot of [shooter, victim]) await pilot.sees(shooter.name, "score", ({ score }) => score === 1);
}

async function respawn(pilot: Pilot): Promise<void> {
  await pilot.sees(pilot.name, "respawn", ({ dead, deaths }) => deaths === 1 && !dead);
  await pilot.visitor.sees(/^100$/, pilot.visitor.hud("health"));
}

async function fallIntoTheWell(faller: Pilot, watcher: Pilot): Promise<void> {
  const { keyboard } = faller.visitor.page;
  await faller.goTo(bosPost);
  const { deaths } = await faller.self();
  await faller.face({ ...well, y: 1.6 });
  await keyboard.down("KeyW");
  await faller.sees(faller.name, "die below the map", ({ dead, pos }) => dead && pos.y < -20);
  await keyboard.up("KeyW");
  await watcher.sees(faller.name, "lose a life", (fighter) => fighter.deaths > deaths);
}
