import type { PadButton, Vec2 } from "../sametick.ts";

/** Worn sticks rest up to about a seventh of the way from their centre. */
const deadZone = 0.15;

/** The buttons of the standard gamepad layout, in its order. */
export const padButtons: readonly PadButton[] = [
  "PadA",
  "PadB",
  "PadX",
  "PadY",
  "PadLeftBumper",
  "PadRightBumper",
  "PadLeftTrigger",
  "PadRightTrigger",
  "PadBack",
  "PadStart",
  "PadLeftStick",
  "PadRightStick",
  "PadUp",
  "PadDown",
  "PadLeft",
  "PadRight",
];

/** The first gamepad whose layout the browser knows. Some browsers offer none on plain HTTP. */
export function currentPad(): Gamepad | undefined {
  return navigator.getGamepads?.().find((pad) => pad?.mapping === "standard") ?? undefined;
}

/** A stick's position, rescaled to grow from zero at the dead zone's edge so that slow movement is possible. */
export function readStick(axes: readonly number[], side: "left" | "right"): Vec2 {
  const [x = 0, y = 0] = axes.slice(side === "left" ? 0 : 2);
  const length = Math.hypot(x, y);
  if (length <= deadZone) return { x: 0, y: 0 };
  const scale = (Math.min(length, 1) - deadZone) / (1 - deadZone) / length;
  return { x: x * scale, y: y * scale };
}
