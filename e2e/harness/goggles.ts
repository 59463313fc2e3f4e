import type { XRDevice } from "iwer";
import type { Page } from "playwright-core";
import type { Schema } from "../../games/hoverjet/view/schema.gen.ts";
import type { Frame } from "../../web/sametick.ts";
import { paintOnDemand } from "./paint.ts";
import { until } from "./until.ts";

declare const window: {
  IWER: typeof import("iwer");
  device: XRDevice;
  painting?: boolean;
  sametickFrame?: Frame<Schema>;
};

type Side = "left" | "right";
type Button = "trigger" | "squeeze" | `${"a" | "b" | "x" | "y"}-button`;

/** What the two halves of the canvas show. Each is a share, from 0 to 1. */
export interface Sight {
  /** Of the pixels that are not black, in the darker half. */
  lit: number;
  /** Of the pixels that the halves do not share. */
  differing: number;
}

/** Gives a page an emulated Quest 3, which draws its eyes side by side in the window. */
export async function plugInHeadset(page: Page): Promise<void> {
  await paintOnDemand(page);
  await page.addInitScript({ path: "node_modules/iwer/build/iwer.min.js" });
  await page.addInitScript(() => {
    const { XRDevice, metaQuest3 } = window.IWER;
    window.device = new XRDevice(metaQuest3, { stereoEnabled: true, visibilityMaskEnabled: false });
    window.device.installRuntime({ forceInstall: true });
  });
}

/** Works the headset and controllers of such a page. */
export class Goggles {
  constructor(private readonly page: Page) {}

  async presents(wanted: boolean): Promise<void> {
    const presenting = () => this.page.evaluate(() => window.device.activeSession !== undefined);
    await until(`the session ${wanted ? "starts" : "ends"}`, async () => (await presenting()) === wanted);
  }

  /** Ends the session from the headset's side. */
  takeOff(): Promise<void> {
    return this.page.evaluate(() => window.device.activeSession?.end());
  }

  /** As on a gamepad, `y` is negative for forward. */
  tilt(side: Side, x: number, y: number): Promise<void> {
    return this.page.evaluate(
      ({ side, x, y }) => window.device.controllers[side]?.updateAxes("thumbstick", x, y),
      { side, x, y },
    );
  }

  press(side: Side, button: Button, value = 1): Promise<void> {
    return this.page.evaluate(
      ({ side, button, value }) => window.device.controllers[side]?.updateButtonValue(button, value),
      { side, button, value },
    );
  }

  /** Waits until the game has seen what the hands and the head are doing now. */
  seen(): Promise<void> {
    return this.page.evaluate(async () => {
      await new Promise(requestAnimationFrame);
      await new Promise(requestAnimationFrame);
    });
  }

  async tap(side: Side, button: Button): Promise<void> {
    for (const value of [1, 0]) {
      await this.press(side, button, value);
      await this.seen();
    }
  }

  /** Turns the head so many radians to the left, and upward. */
  look(yaw: number, pitch: number): Promise<void> {
    const [sy, cy, sp, cp] = [Math.sin(yaw / 2), Math.cos(yaw / 2), Math.sin(pitch / 2), Math.cos(pitch / 2)];
    const turn = [cy * sp, sy * cp, -sy * sp, cy * cp] as const;
    return this.page.evaluate((turn) => void window.device.quaternion.set(...turn), turn);
  }

  setEyeGap(metres: number): Promise<void> {
    return this.page.evaluate((metres) => {
      window.device.ipd = metres;
    }, metres);
  }

  /** Paints one frame and measures it: the next, or with `onBoarding` the first that has the player in a jet. */
  sight(onBoarding = false): Promise<Sight> {
    return this.page.evaluate(async (onBoarding) => {
      const nextFrame = () =>
        new Promise((resolve) => window.device.activeSession?.requestAnimationFrame(resolve));
      const aboard = () =>
        window.sametickFrame?.entities.jet.some(({ owner }) => owner === window.sametickFrame?.me);
      window.painting = true;
      do await nextFrame();
      while (onBoarding && !aboard());
      window.painting = false;

      const canvas = document.querySelector<HTMLCanvasElement>("[data-webxr_runtime] canvas");
      const pen = canvas && new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
      if (!canvas || !pen) throw new Error("the headset has no canvas");
      pen.drawImage(canvas, 0, 0);
      const half = canvas.width / 2;
      const eye = (x: number) => new Uint32Array(pen.getImageData(x, 0, half, canvas.height).data.buffer);
      const [left, right] = [eye(0), eye(half)];
      const lit = (pixels: Uint32Array) => pixels.filter((pixel) => pixel & 0xffffff).length;
      const differing = left.filter((pixel, i) => pixel !== right[i]).length;
      return { lit: Math.min(lit(left), lit(right)) / left.length, differing: differing / left.length };
    }, onBoarding);
  }
}
