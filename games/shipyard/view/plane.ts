import type { Vec2 } from "sametick";

/** A place or a direction in metres, with y up. */
export type Vec = Vec2;

export const origin: Vec = { x: 0, y: 0 };
export const quarter = Math.PI / 2;

export const add = (a: Vec, b: Vec, times = 1): Vec => ({ x: a.x + b.x * times, y: a.y + b.y * times });
export const distance = (a: Vec, b: Vec) => Math.hypot(a.x - b.x, a.y - b.y);
export const between = (least: number, most: number) => least + Math.random() * (most - least);

/** Turns anticlockwise. */
export function turn({ x, y }: Vec, angle: number): Vec {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return { x: x * cos - y * sin, y: x * sin + y * cos };
}

/** The way that a nose points at an angle. */
export const ahead = (angle: number, length = 1) => turn({ x: 0, y: length }, angle);
export const angleOf = ({ x, y }: Vec) => Math.atan2(-x, y);

/** Where a point of a body is in space. */
export const onBody = (body: { pos: Vec; angle: number }, at: Vec) => add(body.pos, turn(at, body.angle));

/** Gives the same numbers from 0 to 1 for the same seed, so that every player sees the same scenery. */
export function dice(seed: number): () => number {
  let throws = 0;
  return () => Math.abs(Math.sin(seed * 71.3 + ++throws * 17.9) * 9631.7) % 1;
}
