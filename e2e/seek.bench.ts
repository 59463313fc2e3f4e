// Measures opening and seeking in the replays that the arguments name. It is not one of the tests.

import assert from "node:assert/strict";
import { test } from "node:test";
import { paintOnDemand } from "./harness/paint.ts";
import { replayed } from "./harness/replays.ts";
import { Site } from "./harness/site.ts";

declare const window: Window & { seeks: number[] };

const site = new Site("./cmd/sametick");
const seeks = 100;
const files = process.argv.slice(2);
assert.ok(files.length > 0, "name some replays, as in `npm run bench:seek -- match.replay`");

for (const file of files) {
  test(file, async (t) => {
    const viewer = await site.visit(t, { at: "?quality=low", fullScale: true, prepare: paintOnDemand });
    const { page } = viewer;
    await viewer.button("Open a replay").waitFor();
    const began = performance.now();
    await page.setInputFiles("#replay-file", file);
    await replayed(page, "it plays", () => true);
    const opening = performance.now() - began;

    // A seek lasts from the press until the view has drawn the frame after it.
    await page.evaluate(() => {
      window.seeks = [];
      window.addEventListener("pointerdown", ({ timeStamp }) => {
        requestAnimationFrame(() => window.seeks.push(performance.now() - timeStamp));
      });
    });
    const box = await page.getByRole("slider").boundingBox();
    assert.ok(box);
    for (let i = 1; i <= seeks; i++) {
      // The golden ratio spreads them evenly, and makes each a long way from the last.
      await page.mouse.click(box.x + box.width * ((i * 0.618034) % 1), box.y + box.height * 0.7);
      await replayed(page, "it plays on", ({ jumped }) => !jumped);
    }
    const times = (await page.evaluate(() => window.seeks)).sort((a, b) => a - b);
    assert.equal(times.length, seeks);
    const [median, most] = [times[seeks / 2], times.at(-1)].map((ms) => ms?.toFixed(0));
    t.diagnostic(`ms to open: ${opening.toFixed(0)}; to seek: median ${median}, most ${most}`);
  });
}
