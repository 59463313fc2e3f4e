import { MathUtils } from "three";

/** A number from 0 to 1 that looks random, and is the same for the same whole numbers. */
export function scatter(a: number, b = 0): number {
  let bits = Math.imul(a, 0x2c9277b5) ^ Math.imul(b + 7919, 0x5f356495);
  bits = Math.imul(bits ^ (bits >>> 15), 0x4d2b79f5);
  bits = Math.imul(bits ^ (bits >>> 13), 0x2c9277b5);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** Rolls between 0 and 1, with swells about `width` across. */
export function swell(x: number, z: number, width: number): number {
  const [column, row] = [Math.floor(x / width), Math.floor(z / width)];
  const along = (row: number) =>
    MathUtils.lerp(
      scatter(column, row),
      scatter(column + 1, row),
      MathUtils.smoothstep(x / width - column, 0, 1),
    );
  return MathUtils.lerp(along(row), along(row + 1), MathUtils.smoothstep(z / width - row, 0, 1));
}
