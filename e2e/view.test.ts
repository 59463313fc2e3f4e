import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import type { Browser, Page } from "playwright-core";
import type * as Sametick from "../web/sametick.ts";
import { clamp, countdown, wrapAngle } from "../web/view/numbers.ts";
import { nameOf, ownedBy } from "../web/view/players.ts";
import { launch } from "./harness/browser.ts";
import { pageWith } from "./harness/modules.ts";

declare const window: { loaded: typeof Sametick };

let browser: Browser;
let page: Page;
before(async () => {
  browser = await launch();
  page = await pageWith(browser, "sametick", { deviceScaleFactor: 2 });
});
after(() => browser?.close());

test("a 2D canvas fits an area to its root, either way up, and finds a pointer's place in it", async () => {
  const seen = await page.evaluate(() => {
    const root = document.body.appendChild(document.createElement("div"));
    Object.assign(root.style, { position: "relative", width: "400px", height: "200px" });
    const canvas = new window.loaded.Canvas2D({ root, quality: "high" });
    return [false, true].map((yUp) => {
      canvas.begin({ width: 10, height: 10, centre: { x: 100, y: 0 }, yUp }, "blue");
      canvas.disc({ x: 102, y: 3 }, 0.5, "red");
      const red = (y: number) => canvas.pen.getImageData(2 * 240, 2 * y, 1, 1).data[0];
      const { x, y } = canvas.toWorld({ x: 240, y: 160 });
      return {
        pixels: canvas.element.width,
        above: red(40),
        below: red(160),
        pointed: [x, y].map(Math.round),
      };
    });
  });
  assert.deepEqual(seen, [
    { pixels: 800, above: 0, below: 255, pointed: [102, 3] },
    { pixels: 800, above: 255, below: 0, pointed: [102, -3] },
  ]);
});

test("a canvas follows its root's size, within its quality's pixels", async () => {
  const fits = await page.evaluate(async () => {
    const root = document.body.appendChild(document.createElement("div"));
    const resize = (width: number) =>
      Object.assign(root.style, { width: `${width}px`, height: `${(width * 9) / 16}px` });
    resize(160);
    const canvas = new window.loaded.Canvas({ root, quality: "low" });
    const fit = () => `${canvas.fit()} ${canvas.element.width}×${canvas.element.height}`;
    const fits = [fit(), fit()];
    resize(1600);
    while (canvas.width !== 1600) await new Promise(requestAnimationFrame);
    return [...fits, fit()];
  });
  assert.deepEqual(fits, ["true 320×180", "false 320×180", "true 800×450"]);
});

test("an area with no size is refused", async () => {
  const begin = () =>
    new window.loaded.Canvas2D({ root: document.body, quality: "low" }).begin({ width: 0, height: 5 });
  await assert.rejects(page.evaluate(begin), /an area of 0 by 5: both must be above 0/);
});

test("a feed keeps its newest lines for a while, and a seek drops all but the frame's own", async () => {
  const shown = await page.evaluate(() => {
    const { element, Feed } = window.loaded;
    const feed = new Feed(element("div", {}), { lines: 2, seconds: 5 });
    const show = (time: number, letters: string, jumped = false) => {
      feed.update(
        { time, jumped },
        [...letters].map((letter) => element("p", {}, letter)),
      );
      return feed.element.textContent;
    };
    return [show(0, "a"), show(1, "bc"), show(3, "d"), show(6, ""), show(7, "e", true), show(12, "")];
  });
  assert.deepEqual(shown, ["a", "bc", "cd", "d", "e", ""]);
});

test("a countdown reads 0:00 only at its end, and angles and numbers are brought into range", () => {
  assert.deepEqual([125, 59.5, 0.01, 0, -1].map(countdown), ["2:05", "1:00", "0:01", "0:00", "0:00"]);
  assert.ok(Math.abs(wrapAngle(3.5 * Math.PI) + Math.PI / 2) < 1e-9);
  assert.deepEqual(
    [-5, 1, 5].map((n) => clamp(n, 0, 2)),
    [0, 1, 2],
  );
});

test("a player who has left still has a name, and a free camera owns nothing", () => {
  const frame = { players: new Map([[1, { name: "Ada", bot: false, connected: true }]]) };
  assert.deepEqual([nameOf(frame, 1), nameOf(frame, 2)], ["Ada", "Someone"]);
  const entities = [0, 1].map((owner) => ({ id: owner + 1, owner, life: 0, state: {} }));
  assert.deepEqual(
    [0, 1, 2].map((player) => ownedBy(entities, player)?.id),
    [undefined, 2, undefined],
  );
});
