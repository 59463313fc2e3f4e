// The free cameras that a view can use while it is watched. Each keeps the action in sight by itself
// until the watcher moves it, and does so again whenever it is chosen anew.

import type { Controls, Frame, GameSchema, Vec2, Vec3 } from "../sametick.ts";
import { clamp, wrapAngle } from "../view/numbers.ts";

/** How many times as fast a camera moves while Shift is held. */
const hurry = 3;
const radiansPerPixel = 0.004;
/** In radians a second. */
const stickTurn = 2.4;
const steepest = 1.5;
/** A camera that nobody steers closes on its goal by a factor of e in so many seconds. */
const easing = 0.4;

type Moment = Pick<Frame<GameSchema>, "dt" | "realDt" | "cut" | "jumped">;

const mix = (from: number, to: number, share: number) => from + (to - from) * share;

/** Reads what the watcher asks of a camera. */
class Helm {
  #steered = false;
  #placed = false;

  constructor(private readonly controls: Controls) {}

  /** `pull` is the share of the way to the action that the camera goes by itself. */
  read({ dt, realDt, cut, jumped }: Moment) {
    const { controls } = this;
    const step = realDt * (controls.down("ShiftLeft", "ShiftRight", "PadLeftStick") ? hurry : 1);
    const [left, right] = [controls.stick("left"), controls.stick("right")];
    const wish = {
      right: step * (controls.axis("KeyA", "KeyD") + left.x),
      ahead: step * (controls.axis("KeyS", "KeyW") - left.y),
      up: step * controls.axis(["KeyQ", "PadLeftTrigger"], ["KeyE", "PadRightTrigger"]),
      dragX: controls.look.x + (right.x * stickTurn * realDt) / radiansPerPixel,
      dragY: controls.look.y + (right.y * stickTurn * realDt) / radiansPerPixel,
      wheel: controls.wheel,
    };
    if (cut && !jumped) this.#steered = false;
    const eased = cut || !this.#placed ? 1 : 1 - Math.exp(-dt / easing);
    const pull = this.#steered ? 0 : eased;
    this.#steered ||= Object.values(wish).some(Boolean);
    this.#placed = true;
    return { ...wish, pull };
  }
}

/** A free camera in space, with y up. W, A, S, D and the wheel fly it, Q and E lower and raise it, and a drag turns it. */
export class FlyingCamera {
  position: Vec3 = { x: 0, y: 0, z: 0 };
  /** As three.js's angles in the order "YXZ". */
  yaw = 0;
  pitch = 0;
  readonly #helm: Helm;

  /** `speed` is in the game's units a second. */
  constructor(
    controls: Controls,
    private readonly speed: number,
  ) {
    this.#helm = new Helm(controls);
  }

  /** Call it in each frame whose `me` is 0, with a place from which the action shows, and the middle of that. */
  update(frame: Moment, from: Vec3, toward: Vec3): void {
    const { right, ahead, up, dragX, dragY, wheel, pull } = this.#helm.read(frame);
    const { position: was, speed } = this;
    const [x, y, z] = [mix(was.x, from.x, pull), mix(was.y, from.y, pull), mix(was.z, from.z, pull)];
    const turn = Math.atan2(x - toward.x, z - toward.z) - this.yaw;
    const pitch = Math.atan2(toward.y - y, Math.hypot(x - toward.x, z - toward.z));
    this.yaw += wrapAngle(turn) * pull - dragX * radiansPerPixel;
    this.pitch = clamp(mix(this.pitch, pitch, pull) - dragY * radiansPerPixel, -steepest, steepest);

    const [across, along] = [right * speed, (ahead - wheel / 4) * speed];
    const [sin, cos, level] = [Math.sin(this.yaw), Math.cos(this.yaw), along * Math.cos(this.pitch)];
    this.position = {
      x: x + across * cos - level * sin,
      y: y + up * speed + along * Math.sin(this.pitch),
      z: z - across * sin - level * cos,
    };
  }
}

/** A free camera over a plane, with y up. W, A, S, D and a drag pan it, and Q, E and the wheel zoom. */
export class PanningCamera {
  centre: Vec2 = { x: 0, y: 0 };
  /** How much is in sight, in the game's units: the side of a square with the picture's area. */
  span: number;
  readonly #helm: Helm;

  constructor(
    private readonly page: { readonly controls: Controls; readonly root: HTMLElement },
    private readonly spans: { readonly least: number; readonly most: number },
  ) {
    this.#helm = new Helm(page.controls);
    this.span = spans.most;
  }

  /** Call it in each frame whose `me` is 0, with the places of the action and the room to leave round them. */
  update(frame: Moment, places: readonly Vec2[], margin: number): void {
    const { right, ahead, up, dragX, dragY, wheel, pull } = this.#helm.read(frame);
    const [width, height] = [this.page.root.clientWidth || 1, this.page.root.clientHeight || 1];
    const goal = places.length > 0 ? framing(places, margin, Math.sqrt(width / height)) : this;
    const [pace, perPixel] = [0.7 * this.span, this.span / Math.sqrt(width * height)];
    this.centre = {
      x: mix(this.centre.x, goal.centre.x, pull) + right * pace - dragX * perPixel,
      y: mix(this.centre.y, goal.centre.y, pull) + ahead * pace + dragY * perPixel,
    };
    const span = mix(this.span, goal.span, pull) * Math.exp(up + 0.15 * wheel);
    this.span = clamp(span, this.spans.least, this.spans.most);
  }
}

/** `stretch` is how many times wider the picture is than a square of its area. */
function framing(places: readonly Vec2[], margin: number, stretch: number): { centre: Vec2; span: number } {
  const [xs, ys] = [places.map(({ x }) => x), places.map(({ y }) => y)];
  const [left, right, bottom, top] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  return {
    centre: { x: (left + right) / 2, y: (bottom + top) / 2 },
    span: Math.max((right - left + 2 * margin) / stretch, (top - bottom + 2 * margin) * stretch),
  };
}
