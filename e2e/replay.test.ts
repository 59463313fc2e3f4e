import assert from "node:assert/strict";
import { test } from "node:test";
import type { Schema as Arena } from "../games/arena/view/schema.gen.ts";
import type { Schema as Wizards } from "../games/wizards/view/schema.gen.ts";
import type { GameSchema } from "../web/sametick.ts";
import { launch } from "./harness/browser.ts";
import { painted, paintOnDemand } from "./harness/paint.ts";
import { drop, fixture, fixturePath, replayed, type Shown } from "./harness/replays.ts";
import { serve } from "./harness/server.ts";
import { Site } from "./harness/site.ts";

const site = new Site("./cmd/sametick", launch, (main) =>
  serve(main, ["replay", "view", fixturePath("arena")]),
);

const lastArenaTick = 847;

test("`replay view` plays, pauses, seeks, finds kills and changes camera", async (t) => {
  const viewer = await site.visit(t, { at: "?replay&quality=low", prepare: paintOnDemand });
  const { page } = viewer;
  const shows = (what: string, passes: (shown: Shown<Arena>) => unknown) => replayed(page, what, passes);
  await shows(
    "it plays by itself, as the first player",
    ({ tick, me, speed }) => tick > 20 && me === 1 && speed === 1,
  );
  await viewer.sees("arena-v1.replay");
  await page.keyboard.press("Space");
  const paused = await shows("it pauses", ({ speed }) => speed === 0);
  assert.equal((await shows("it draws on", () => true)).tick, paused.tick);

  const timeline = page.getByRole("slider", { name: "Time" });
  const { width = 0, height = 0 } = (await timeline.boundingBox()) ?? {};
  await timeline.click({ position: { x: width / 2, y: height * 0.7 } });
  const middle = await shows("a click seeks", ({ tick }) => Math.abs(tick - lastArenaTick / 2) < 2);
  assert.equal(middle.entities.fighter.length, 5);
  await viewer.sees("0:07 / 0:14");
  await page.keyboard.press("ArrowLeft");
  await shows("an arrow goes back 5 s", ({ tick }) => Math.abs(middle.tick - tick - 300) < 0.01);
  await page.keyboard.press("ArrowRight");
  const again = await shows("the other comes back", ({ tick }) => Math.abs(middle.tick - tick) < 0.01);
  assert.deepEqual(again.entities, middle.entities);
  await page.keyboard.press(".");
  await shows("it steps a tick", ({ tick }) => tick === Math.floor(again.tick) + 1);

  // Each kill has a mark, which says who it was and leads to it.
  const marks = await page.locator("#replay-kills").evaluate((canvas: HTMLCanvasElement) => {
    const row = canvas.getContext("2d")?.getImageData(0, canvas.height - 1, canvas.width, 1).data ?? [];
    const inked = (x: number) => (row[4 * x + 3] ?? 0) > 0;
    const starts = Array.from({ length: canvas.width }, (_, x) => x).filter((x) => inked(x) && !inked(x - 1));
    return starts.map((x) => x / devicePixelRatio);
  });
  assert.equal(marks.length, 4);
  const position = { x: (marks[2] ?? 0) + 1, y: height * 0.25 };
  await timeline.hover({ position });
  const [, killer, victim] =
    /Player (\d) killed Player (\d)/.exec(await page.innerText("#replay-tip"))?.map(Number) ?? [];
  const isDead = ({ entities }: Shown<Arena>) =>
    entities.fighter.find(({ owner }) => owner === victim)?.state.dead;
  await timeline.click({ position });
  const before = await shows(
    "it goes to the killer",
    ({ me, tick }) => me === killer && tick !== Math.floor(again.tick) + 1,
  );
  assert.equal(isDead(before), false);
  await painted(page, () => viewer.screenshot("replay-arena"));
  await viewer.button("Play (Space)").click();
  await shows("the victim dies", isDead);

  await page.getByLabel("Camera").selectOption("Player 4");
  await shows("the camera is another's", ({ me }) => me === 4);
  await page.keyboard.press("f");
  await shows("the camera is free", ({ me }) => me === 0);
  await page.getByLabel("Speed").selectOption("8");
  await shows("it stops at the end", ({ tick, speed }) => tick === lastArenaTick && speed === 0);
  await page.keyboard.press("-");
  await page.keyboard.press("Space");
  await shows("it starts again, slower", ({ tick, speed }) => tick < lastArenaTick && speed === 4);
  await page.keyboard.press("Escape");
  await viewer.button("Open a replay").waitFor();
  assert.equal(new URL(page.url()).search, "?quality=low");
});

test("every stored replay shows when dropped or picked, and a wrong file is named", async (t) => {
  const viewer = await site.visit(t, { at: "?quality=low", prepare: paintOnDemand });
  const { page } = viewer;
  const picking = page.waitForEvent("filechooser");
  await viewer.button("Open a replay").click();
  await (await picking).setFiles(fixturePath("wizards"));
  const groundAt = async (key: string, passes: (tick: number) => boolean) => {
    await page.keyboard.press(key);
    return (await replayed<Wizards>(page, `${key} seeks`, ({ tick, speed }) => speed === 0 && passes(tick)))
      .shown.corner;
  };
  await replayed(page, "Wizards plays", () => true);
  const cratered = await groundAt("End", (tick) => tick > 1200);
  const whole = await groundAt("Home", (tick) => tick === 0);
  assert.ok(
    cratered.some(({ scorched }) => scorched) && whole.length > 0 && !whole.some(({ scorched }) => scorched),
  );
  assert.deepEqual(await groundAt("End", (tick) => tick > 1200), cratered);

  for (const [game, kind] of [
    ["shipyard", "ship"],
    ["hoverjet", "jet"],
  ] as const) {
    await drop(page, game, fixture(game));
    await replayed<GameSchema>(page, `${game} plays`, ({ entities }) => kind in entities);
    await page.keyboard.press("l");
    await replayed<GameSchema>(
      page,
      `it has a ${kind}`,
      ({ entities }) => Reflect.get(entities, kind).length > 0,
    );
  }

  const wizards = fixture("wizards");
  await drop(page, "cut", wizards.subarray(0, wizards.length / 2));
  await viewer.sees(/^The replay is cut short.* stops at 0:06/);
  await replayed(page, "what is before the cut plays", ({ tick }) => tick > 0);
  await drop(page, "<img src=x id=evil>", Buffer.from("a letter"));
  await viewer.sees("Cannot show <img src=x id=evil>: this is not a Sametick replay");
  await drop(page, "torn", Buffer.concat([wizards.subarray(0, 100), wizards.subarray(101)]));
  await viewer.sees("Cannot show torn: the replay is damaged from byte 28");
});
