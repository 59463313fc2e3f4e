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
    const viewer = await site.visit(t, { at: "?quality=low", prepare: paintOnDemand });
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
    // Processor time is what a busy machine leaves true. It also takes in a frame or two on either side.
    const session = await page.context().newCDPSession(page);
    await session.send("Performance.enable");
    const worked = async () => {
      const { metrics } = await session.send("Performance.getMetrics");
      return 1000 * (metrics.find(({ name }) => name === "ThreadTime")?.value ?? Number.NaN);
    };
    const work: number[] = [];
    for (let i = 1; i <= seeks; i++) {
      const before = await worked();
      // The golden ratio spreads them evenly, and makes each a long way from the last.
      await page.mouse.click(box.x + box.width * ((i * 0.618034) % 1), box.y + box.height * 0.7);
      await replayed(page, "it plays on", ({ jumped }) => !jumped);
      work.push((await worked()) - before);
    }
    const times = await page.evaluate(() => window.seeks);
    assert.equal(times.length, seeks);
    t.diagnostic(
      `ms to open: ${opening.toFixed(0)}; to seek: ${spread(times)}; of the processor: ${spread(work)}`,
    );
  });
}

function spread(ms: number[]): string {
  ms.sort((a, b) => a - b);
  return `median ${ms[seeks / 2]?.toFixed(0)}, most ${ms.at(-1)?.toFixed(0)}`;
}
