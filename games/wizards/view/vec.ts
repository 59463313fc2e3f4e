import type { Vec2 } from "sametick";

/** A place or a direction in metres, with y up. */
export type Vec = Vec2;

export const vec = (x: number, y: number): Vec => ({ x, y });
export const zero = vec(0, 0);

export const plus = (a: Vec, b: Vec) => vec(a.x + b.x, a.y + b.y);
export const minus = (a: Vec, b: Vec) => vec(a.x - b.x, a.y - b.y);
export const times = (a: Vec, factor: number) => vec(a.x * factor, a.y * factor);
export const mix = (a: Vec, b: Vec, share: number) => plus(a, times(minus(b, a), share));
export const above = (a: Vec, height: number) => vec(a.x, a.y + height);
export const length = (a: Vec) => Math.hypot(a.x, a.y);
export const bearing = (a: Vec) => Math.atan2(a.y, a.x);
export const polar = (angle: number, radius: number) =>
  vec(radius * Math.cos(angle), radius * Math.sin(angle));

/** A random offset of at most `radius`. */
export const scatter = (radius: number) =>
  polar(Math.random() * 2 * Math.PI, radius * Math.sqrt(Math.random()));

/** A number from 0 to 1 that depends only on the integers given, so that scenery is the same on every page. */
export function hash(...keys: number[]): number {
  let bits = 0x2f6b7c15;
  for (const key of keys) {
    bits = Math.imul(bits ^ key, 0x9e3779b1);
    bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
    bits ^= bits >>> 13;
  }
  return (bits >>> 0) / 2 ** 32;
}

/** The item at an index that goes round and round the list. */
export function cycle<T>(items: readonly T[], index: number): T {
  const item = items.at(Math.floor(index) % items.length);
  if (item === undefined) throw new RangeError(`a list of ${items.length} has no item ${index}`);
  return item;
}
