import { MathUtils, Vector3, type Vector3Like } from "three";
import { tint } from "../palette.ts";
import type { Rules } from "../situation.ts";
import type { Sprites } from "../sprites.ts";
import { scatter } from "./noise.ts";

// What the empty air shows a pilot: how fast it is passing, and where it ends.

const mote = { colour: tint("#ffffff"), glow: 0.6 };
const [moteCount, moteRange, moteExposure] = [110, 45, 0.05];

const fence = { colour: tint("#ff5a6e"), glow: 0.7 };
/** The border shows within this distance, as a net with meshes so wide. */
const [fenceSight, fenceMesh] = [160, 20];
/** In metres, how near the border a pilot is warned of it. */
const borderWarning = 60;

/** Specks that hang still in the air and streak past. Those left behind come round to the front. */
export function drawMotes(sprites: Sprites, eye: Vector3, velocity: Vector3): void {
  const strength = 0.5 * MathUtils.smoothstep(velocity.length(), 8, 50);
  const tail = velocity.clone().multiplyScalar(moteExposure);
  const offset = (i: number, axis: number) =>
    MathUtils.euclideanModulo(2 * moteRange * scatter(i, axis) - eye.getComponent(axis), 2 * moteRange) -
    moteRange;
  for (let i = 0; i < moteCount && strength > 0; i++) {
    const at = new Vector3(offset(i, 0), offset(i, 1), offset(i, 2));
    const far = at.length();
    if (far > 5) sprites.put(at.add(eye), 0.03, mote, strength * (1 - far / moteRange), tail);
  }
}

/** The nearest patch of each wall, and of the ceiling, that is in sight. */
export function drawBorder(sprites: Sprites, eye: Vector3, { border, ceiling }: Rules): void {
  const walls = [Math.sign(eye.x) * border, ceiling, Math.sign(eye.z) * border];
  const span = fenceSight / fenceMesh;
  for (const [axis, wall] of walls.entries()) {
    if (!wall || Math.abs(wall - eye.getComponent(axis)) > fenceSight) continue;
    const middle = eye
      .clone()
      .divideScalar(fenceMesh)
      .round()
      .multiplyScalar(fenceMesh)
      .setComponent(axis, wall);
    const across = new Vector3().setComponent((axis + 1) % 3, fenceMesh);
    const along = new Vector3().setComponent((axis + 2) % 3, fenceMesh);
    for (let i = -span; i <= span; i++) {
      for (let j = -span; j <= span; j++) {
        const knot = middle.clone().addScaledVector(across, i).addScaledVector(along, j);
        const strength = Math.min(1, 2 - (2 * knot.distanceTo(eye)) / fenceSight);
        for (const thread of [across, along]) sprites.put(knot, 0.06, fence, strength, thread);
      }
    }
  }
}

/** Whether a pilot at a place is to be warned of the border or the ceiling. */
export function nearBorder({ x, y, z }: Vector3Like, { border, ceiling }: Rules): boolean {
  return Math.min(border - Math.abs(x), border - Math.abs(z), ceiling - y) < borderWarning;
}
