import assert from "node:assert/strict";
import { test } from "node:test";
import { radiansPerPixel, Steering, type SteeringMode } from "../games/hoverjet/view/steering.ts";

const arcs = { gunYaw: 0.78, gunPitch: 0.52 };

/** The mouse's speed in pixels a second, for a quarter of a second each. The third runs into both arcs. */
const strokes = [
  [400, -200],
  [0, 0],
  [-6000, 5000],
  [900, -700],
  [0, 0],
  [0, 0],
] as const;

/** The aim after each stroke. */
function play(mode: SteeringMode, framesASecond: number): number[] {
  const steering = new Steering(mode, arcs);
  return strokes.flatMap(([x, y]) => {
    for (let frame = 0; frame < framesASecond / 4; frame++)
      steering.move({ x: x / framesASecond, y: y / framesASecond }, 1 / framesASecond);
    return [steering.right, steering.up];
  });
}

for (const mode of ["absolute", "relative"] as const) {
  test(`${mode} steering aims the same at 20 and at 240 frames a second`, () => {
    const [slow, fast] = [play(mode, 20), play(mode, 240)];
    assert.deepEqual(slow.slice(4, 6), [-arcs.gunYaw, -arcs.gunPitch]);
    for (const [i, angle] of slow.entries())
      assert.ok(Math.abs(angle - (fast[i] ?? Number.NaN)) < 1e-9, `${slow} differs from ${fast}`);
  });
}

test("when the mouse rests, an absolute aim keeps the jet turning and a relative one does not", () => {
  const rest = (mode: SteeringMode) => {
    const steering = new Steering(mode, arcs);
    steering.move({ x: 0.7 / radiansPerPixel, y: -0.5 / radiansPerPixel }, 0);
    steering.move({ x: 0, y: 0 }, 3);
    return steering.stick;
  };
  assert.deepEqual(rest("absolute"), { yaw: 1, pitch: 1 });
  assert.ok(Math.hypot(...Object.values(rest("relative"))) < 0.001);
});
