import { Vector3 } from "three";
import type { Jet } from "./schema.gen";
import { attitudeOf, type Rules } from "./situation.ts";

/** The direction that is `yaw` to the left of -Z and `pitch` above it. */
export function heading(yaw: number, pitch: number): Vector3 {
  return new Vector3().setFromSphericalCoords(1, Math.PI / 2 - pitch, Math.PI + yaw);
}

/** Where a jet's guns converge when its pilot looks a way. */
export function focusOf(jet: Jet, yaw: number, pitch: number, rules: Rules): Vector3 {
  return heading(yaw, pitch)
    .multiplyScalar(rules.converge)
    .add(rules.eye)
    .applyQuaternion(attitudeOf(jet))
    .add(jet.pos);
}

/** Where the guns must converge to hit a target that holds its course, if a shot lives long enough to. */
export function leadPoint(own: Jet, target: Jet, rules: Rules): Vector3 | undefined {
  // A shot keeps the jet's velocity, so only the target's motion relative to the jet matters.
  const gap = new Vector3().subVectors(target.pos, own.pos);
  const drift = new Vector3().subVectors(target.vel, own.vel);
  const [excess, receding] = [rules.shotSpeed ** 2 - drift.lengthSq(), gap.dot(drift)];
  const seconds = gap.lengthSq() / (Math.sqrt(receding ** 2 + excess * gap.lengthSq()) - receding);
  if (!(seconds > 0 && seconds <= rules.shotLife)) return undefined;
  return gap.addScaledVector(drift, seconds).setLength(rules.converge).add(own.pos);
}
