// The two free cameras that a view can use while it is watched. They share their keys, which the picker names.

import type { Axes, Button, Controls } from "../sametick.ts";

/** How many times as fast a camera moves while Shift is held. */
const hurry = 3;
const radiansPerPixel = 0.004;
/** In radians a second. */
const stickTurn = 2.4;
const steepest = 1.5;

/** What the keys and the left stick ask for, each from -1 to 1, or `hurry` times that. */
function wish(controls: Controls): { right: number; ahead: number; up: number } {
  const axis = (less: Button[], more: Button[]) => +controls.down(...more) - +controls.down(...less);
  const pace = controls.down("ShiftLeft", "ShiftRight", "PadLeftStick") ? hurry : 1;
  const stick = controls.stick("left");
  return {
    right: pace * (axis(["KeyA"], ["KeyD"]) + stick.x),
    ahead: pace * (axis(["KeyS"], ["KeyW"]) - stick.y),
    up: pace * axis(["KeyQ", "PadLeftTrigger"], ["KeyE", "PadRightTrigger"]),
  };
}

const within = (value: number, least: number, most: number) => Math.min(Math.max(value, least), most);

type Point = { readonly x: number; readonly y: number; readonly z: number };

/** A free camera in space, with y up. Its angles are three.js's, in the order "YXZ". */
export class FlyingCamera {
  position: Point = { x: 0, y: 0, z: 0 };
  yaw = 0;
  pitch = 0;

  /** `speed` is in the game's units a second. */
  constructor(
    private readonly controls: Controls,
    private readonly speed: number,
  ) {}

  /** Goes to a place, and looks from it at another. */
  place(from: Point, toward: Point): void {
    const [x, y, z] = [from.x - toward.x, from.y - toward.y, from.z - toward.z];
    this.position = { x: from.x, y: from.y, z: from.z };
    this.yaw = Math.atan2(x, z);
    this.pitch = within(-Math.atan2(y, Math.hypot(x, z)), -steepest, steepest);
  }

  /** W, A, S, D and the wheel fly it, Q and E lower and raise it, and a drag turns it. */
  move(dt: number): void {
    const { controls, position, speed } = this;
    const [stick, { look, wheel }] = [controls.stick("right"), controls];
    this.yaw -= look.x * radiansPerPixel + stick.x * stickTurn * dt;
    this.pitch -= look.y * radiansPerPixel + stick.y * stickTurn * dt;
    this.pitch = within(this.pitch, -steepest, steepest);
    const { right, ahead, up } = wish(controls);
    const [across, along] = [right * speed * dt, (ahead * dt - wheel / 4) * speed];
    const [sin, cos, level] = [Math.sin(this.yaw), Math.cos(this.yaw), along * Math.cos(this.pitch)];
    this.position = {
      x: position.x + across * cos - level * sin,
      y: position.y + up * speed * dt + along * Math.sin(this.pitch),
      z: position.z - across * sin - level * cos,
    };
  }
}

/** A free camera over a plane, with y up. */
export class PanningCamera {
  centre: Axes = { x: 0, y: 0 };
  /** How much is in sight, in the game's units: the side of a square with the picture's area. */
  span: number;

  constructor(
    private readonly controls: Controls,
    private readonly leastSpan: number,
    private readonly mostSpan: number,
  ) {
    this.span = mostSpan;
  }

  /** Takes in all of some places, with a margin round them, as far as `mostSpan` allows. */
  frame(places: readonly Axes[], margin: number, picture: { width: number; height: number }): void {
    if (places.length === 0) return;
    const [xs, ys] = [places.map(({ x }) => x), places.map(({ y }) => y)];
    const [left, right, bottom, top] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    const stretch = Math.sqrt(picture.width / picture.height);
    const span = Math.max((right - left + 2 * margin) / stretch, (top - bottom + 2 * margin) * stretch);
    this.centre = { x: (left + right) / 2, y: (bottom + top) / 2 };
    this.span = within(span, this.leastSpan, this.mostSpan);
  }

  /** W, A, S, D and a drag pan it, and Q, E and the wheel zoom. `picture` is in the page's pixels. */
  move(dt: number, picture: { width: number; height: number }): void {
    const { look, wheel } = this.controls;
    const { right, ahead, up } = wish(this.controls);
    const [step, perPixel] = [0.7 * this.span * dt, this.span / Math.sqrt(picture.width * picture.height)];
    this.centre = {
      x: this.centre.x + right * step - look.x * perPixel,
      y: this.centre.y + ahead * step + look.y * perPixel,
    };
    this.span = within(this.span * Math.exp(up * dt + 0.15 * wheel), this.leastSpan, this.mostSpan);
  }
}
