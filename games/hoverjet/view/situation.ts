import type { Entity, Frame } from "sametick";
import { Quaternion } from "three";
import type { Jet, Pilot, Schema } from "./schema.gen";

export type Rules = Schema["data"]["rules"];
export type Land = Schema["data"]["land"];

/** The values of a jet's `engine`, and the places in its `health`. */
export const Engine = { off: 0, startup: 1, idle: 2, acceleration: 3 } as const;
export const Part = { body: 0, leftWing: 1, rightWing: 2, engine: 3 } as const;

/** A frame, with the player's own place in it. */
export interface Situation extends Frame<Schema> {
  /** Seconds since the view started. */
  readonly time: number;
  readonly pilot: Entity<Pilot> | undefined;
  /** The jet that the player sits in. */
  readonly jet: Entity<Jet> | undefined;
  /** For a player on foot, the nearest jet that can be boarded. */
  readonly vacancy: { readonly jet: Entity<Jet>; readonly distance: number } | undefined;
}

export function situate(frame: Frame<Schema>, time: number): Situation {
  const pilot = frame.entities.pilot.find(({ owner }) => owner === frame.me);
  const jet = frame.entities.jet.find(({ owner, state }) => owner === frame.me && !state.wrecked);
  const feet = pilot && !jet && !pilot.state.dead ? pilot.state.pos : undefined;
  const vacancy = frame.entities.jet
    .flatMap((jet) => {
      const { pos, wrecked } = jet.state;
      if (!feet || jet.owner || wrecked) return [];
      return { jet, distance: Math.hypot(pos.x - feet.x, pos.y - feet.y, pos.z - feet.z) };
    })
    .sort((a, b) => a.distance - b.distance)[0];
  return { ...frame, time, pilot, jet, vacancy };
}

/** Corrections are smoothed field by field, which leaves a rotation a little too long or short. */
export function attitudeOf({ rot }: Jet): Quaternion {
  return new Quaternion(rot.x, rot.y, rot.z, rot.w).normalize();
}

/** How much of a part is left, from 0 to 1. */
export function soundness(jet: Jet, part: number, rules: Rules): number {
  return Math.max(0, (jet.health[part] ?? 0) / (rules.fullHealth[part] ?? 1));
}
