import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import type { Picture } from "../web/lab/picture.ts";
import type { GameSchema } from "../web/sametick.ts";
import { Site } from "./harness/site.ts";
import { until } from "./harness/until.ts";

// This main is a user's: it has none of our games.
const site = new Site<GameSchema>("./e2e/testdata/dots");

const pictureOf = (page: Page) =>
  until("the lab draws", () => page.evaluate(() => (window as { sametickLab?: Picture }).sametickLab));

const shows = (page: Page, what: string, look: (picture: Picture) => unknown) =>
  until(what, async () => look(await pictureOf(page)));

const figures = async (page: Page, plot: string) =>
  (await page.locator(`#plot-${plot} .figure`).allInnerTexts()).map(Number.parseFloat);

/** Steps a paused lab. It is a key held down, so it takes no longer on a slow machine than it must. */
const step = (page: Page, ticks: number) =>
  page.evaluate((ticks) => {
    for (let i = 0; i < ticks; i++)
      dispatchEvent(new KeyboardEvent("keydown", { code: "KeyN", repeat: i > 0 }));
  }, ticks);

/** Counts the pixels of a canvas that are in A's colour. */
const mint = (page: Page, selector: string) =>
  page.locator(selector).evaluate((canvas: HTMLCanvasElement) => {
    const { data = [] } = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height) ?? {};
    let count = 0;
    for (let i = 0; i < data.length; i += 4) if (data[i] === 0x5e && data[i + 1] === 0xf0) count++;
    return count;
  });

test("the lab shows what each setting does, and its address holds them", async (t) => {
  const ada = await site.visit(t, { viewport: { width: 1280, height: 720 } });
  const { page } = ada;
  const choose = (name: string, group: string) =>
    page.getByRole("group", { name: group }).getByRole("radio", { name }).check();
  await page.getByRole("link", { name: "Open the lab" }).click();
  await ada.sees("Player A’s screen");
  await shows(page, "time passes", ({ time }) => time > 0.2);

  // Paused, it moves by steps alone.
  await ada.button("Pause").click();
  const paused = (await pictureOf(page)).time;
  await ada.button("Step").click();
  assert.ok(Math.abs((await pictureOf(page)).time - paused - 1 / 60) < 0.005);

  // The bot's shots all count under Rewound, and the panes and the plots are painted.
  await step(page, 270);
  assert.equal((await figures(page, "agreement"))[0], 100);
  assert.ok((await page.locator("#shots-b .disputed").count()) > 0);
  for (const canvas of ["#field-a", "#field-server", "#field-b", "#plot-error canvas"])
    await until(`${canvas} shows A`, async () => (await mint(page, canvas)) > 20);
  assert.equal(await page.evaluate(() => document.documentElement.scrollHeight), 720);
  await ada.screenshot("lab");

  // A key takes A over, and it moves on its own screen before the server has heard.
  await choose("Satellite", "Network");
  await ada.sees("over 500 ms old");
  await choose("Attacker", "Hit rule");
  await page.keyboard.down("w");
  await step(page, 12);
  await page.keyboard.up("w");
  const [own, , truth] = (await pictureOf(page)).panes;
  assert.ok((own.a?.pos.Y ?? 0) > (truth.a?.pos.Y ?? 0) + 0.3);
  await page.keyboard.press("f");
  await ada.button("Shove A").click();
  await step(page, 50);
  const kinds = (await pictureOf(page)).panes.map(({ marks }) => marks?.map(({ kind }) => kind));
  assert.ok(
    kinds[0]?.includes("corrected") && kinds[2]?.includes("tested") && kinds[2].includes("hit"),
    `${kinds}`,
  );

  // Under Interpolated the same key waits for the network, and the rule cannot be kept.
  await choose("Interpolated", "Sync policy");
  await ada.sees("Here it acts as Present");
  await page.getByLabel("Round trip").fill("300");
  await page.getByLabel("Send rate").press("End");
  await page.keyboard.down("d");
  await step(page, 45);
  await page.keyboard.up("d");
  const [delay = 0] = await figures(page, "delay");
  assert.ok(delay > 280 && delay < 500, `A answered after ${delay} ms`);
  await page.locator("#field-a").click({ position: { x: 5, y: 5 } });
  await step(page, 16);
  const beam = (await pictureOf(page)).panes[2].marks?.find(({ kind }) => kind === "beam");
  assert.ok(beam && beam.to.X < -5 && beam.to.Y > 3, JSON.stringify(beam));

  await page.getByLabel("Received states").uncheck();
  await choose("⅒×", "Speed");
  const query =
    "?policy=interpolated&hits=attacker&rtt=300&jitter=30&loss=1&send=60&driver=you&speed=0.1&received=off";
  assert.equal(new URL(page.url()).search, query);

  // That address comes back as it was, less what is wrong with it, in slow motion and on a narrow screen too.
  await page.setViewportSize({ width: 360, height: 700 });
  const opened = performance.now();
  await page.goto(`${page.url()}&truth=<img src=x id=evil>`);
  await ada.sees('gives truth as "<img src=x id=evil>", but it takes on or off');
  assert.equal(await page.locator("#evil").count(), 0);
  assert.equal(new URL(page.url()).search, query);
  assert.ok(await page.getByRole("radio", { name: "Interpolated" }).isChecked());
  await shows(page, "time passes slowly", ({ time }) => time > 0.05);
  assert.ok((await pictureOf(page)).time * 1000 < (performance.now() - opened) / 9);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);

  await page.getByRole("link", { name: "Sametick" }).click();
  await ada.sees("Pick a game");
});
