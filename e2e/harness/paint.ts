import type { Page } from "playwright-core";
import { until } from "./until.ts";
import { screenshots } from "./visitor.ts";

declare const window: { painting?: boolean };

/** A blank or half-made picture has a handful of colours, and a scene has hundreds. */
const leastColours = 100;

/**
 * Drops WebGL's draw calls, except inside `painted`. The view does all of its own work for every frame, but
 * filling in the pixels in software would leave two pages on two cores with five frames a second.
 */
export function paintOnDemand(page: Page): Promise<unknown> {
  return page.addInitScript(() => {
    const gl = WebGL2RenderingContext.prototype;
    for (const name of [
      "clear",
      "drawArrays",
      "drawElements",
      "drawArraysInstanced",
      "drawElementsInstanced",
    ]) {
      const draw = Reflect.get(gl, name);
      Reflect.set(gl, name, function (this: WebGL2RenderingContext, ...parameters: unknown[]) {
        if (window.painting) draw.apply(this, parameters);
      });
    }
  });
}

/**
 * Waits until the view paints a scene, and if screenshots are wanted has `shoot` take one. One blank frame
 * proves nothing, since a game may fill the screen with a flash or a fade.
 */
export async function painted(page: Page, shoot: () => Promise<void>): Promise<void> {
  await until("the canvas shows a scene", async () => (await countColours(page)) >= leastColours);
  if (!screenshots) return;
  await paint(page, true);
  await shoot();
  await paint(page, false);
}

function paint(page: Page, painting: boolean): Promise<void> {
  return page.evaluate(async (painting) => {
    window.painting = painting;
    await new Promise(requestAnimationFrame);
  }, painting);
}

function countColours(page: Page): Promise<number> {
  return page.evaluate(async () => {
    // The view draws ahead of this in each frame. So just one is painted, and it is still in the canvas.
    await new Promise(requestAnimationFrame);
    window.painting = true;
    await new Promise(requestAnimationFrame);
    window.painting = false;
    // The page has small canvases of its own, and an emulated headset moves the view's behind them.
    const [canvas] = [...document.querySelectorAll("canvas")].sort(
      (a, b) => b.width * b.height - a.width * a.height,
    );
    const copy = new OffscreenCanvas(64, 64).getContext("2d");
    if (!copy || !canvas) return 0;
    copy.drawImage(canvas, 0, 0, 64, 64);
    return new Set(new Uint32Array(copy.getImageData(0, 0, 64, 64).data.buffer)).size;
  });
}
