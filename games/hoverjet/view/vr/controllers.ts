import { wrapAngle } from "sametick";
import { Euler, MathUtils, type Quaternion } from "three";
import type { Schema } from "../schema.gen";

/** Each axis has its own, so that a thumb that pushes the throttle does not also slide the jet. */
const deadZone = 0.15;

const axisStep = 1 / 8;

/** In radians: one step of the input's angles, which is 0.6 m where the guns converge. */
const lookStep = (2 * Math.PI) / 1024;

const snapTurn = Math.PI / 6;

/** How far the stick goes over to make a snap turn, and how far it comes back before another. */
const [snapAt, snapAgainAt] = [0.7, 0.3];

/** Places in the "xr-standard" layout. The lower button is A or X, and the upper B or Y. */
const [trigger, grip, lower, upper] = [0, 1, 4, 5];
const [stickX, stickY] = [2, 3];

/** Rounds to steps, and holds a step until the value is well past it, since everyone is sent each change. */
class Steady {
  #held = 0;

  constructor(private readonly step: number) {}

  read(value: number): number {
    if (Math.abs(value - this.#held) >= 0.9 * this.step)
      this.#held = Math.round(value / this.step) * this.step;
    return this.#held;
  }
}

/** One controller. If it is missing, or lacks a control, that reads as released. */
class Hand {
  readonly #pad: Gamepad | undefined;

  constructor(sources: readonly XRInputSource[], side: XRHandedness) {
    this.#pad = sources.find(({ handedness, gamepad }) => handedness === side && gamepad)?.gamepad;
  }

  axis(index: number): number {
    return pastDeadZone(this.#pad?.axes[index] ?? 0);
  }

  squeeze(): number {
    return pastDeadZone(this.#pad?.buttons[grip]?.value ?? 0);
  }

  down(button: number): boolean {
    return this.#pad?.buttons[button]?.pressed ?? false;
  }
}

/** Turns two controllers and a head into the game's input. */
export class Controllers {
  /** Which way the play area faces on foot. Snap turns change it. */
  facing = 0;
  /** Whether the boarding button went down in this frame. */
  boardPressed = false;
  /** Whether the button that shows the scores and the controls is held. */
  asksForCard = false;
  readonly #steadied = new Map<keyof Schema["input"], Steady>();
  #boardHeld = false;
  #snapped = false;

  /** `head` is how the head is turned within the play area. */
  read(sources: readonly XRInputSource[], head: Quaternion, aboard: boolean): Schema["input"] {
    const [left, right] = [new Hand(sources, "left"), new Hand(sources, "right")];
    this.boardPressed = left.down(lower) && !this.#boardHeld;
    this.#boardHeld = left.down(lower);
    this.asksForCard = left.down(upper);
    this.#snap(right.axis(stickX), aboard);

    const look = new Euler().setFromQuaternion(head, "YXZ");
    const yaw = look.y + (aboard ? 0 : this.facing);
    const flying = Number(aboard);
    return {
      throttle: this.#steady("throttle", -left.axis(stickY)),
      slide: this.#steady("slide", left.axis(stickX)),
      lift: Number(right.down(upper)) - Number(right.down(lower)),
      pitch: this.#steady("pitch", flying * right.axis(stickY)),
      yaw: this.#steady("yaw", flying * right.axis(stickX)),
      roll: this.#steady("roll", flying * (right.squeeze() - left.squeeze())),
      lookYaw: this.#steady("lookYaw", wrapAngle(yaw), lookStep),
      lookPitch: this.#steady("lookPitch", flying * look.x, lookStep),
      primary: aboard && right.down(trigger),
      secondary: aboard && left.down(trigger),
    };
  }

  #snap(tilt: number, aboard: boolean): void {
    if (Math.abs(tilt) < snapAgainAt) this.#snapped = false;
    if (Math.abs(tilt) < snapAt || this.#snapped) return;
    this.#snapped = true;
    if (!aboard) this.facing -= Math.sign(tilt) * snapTurn;
  }

  #steady(name: keyof Schema["input"], value: number, step = axisStep): number {
    const steady = this.#steadied.get(name) ?? new Steady(step);
    this.#steadied.set(name, steady);
    return steady.read(value);
  }
}

/** Grows from zero at the dead zone's edge, so that gentle movements are possible. */
function pastDeadZone(value: number): number {
  return Math.sign(value) * MathUtils.clamp((Math.abs(value) - deadZone) / (1 - deadZone), 0, 1);
}
