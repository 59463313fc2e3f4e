import { type Entity, type Frame, ownedBy } from "sametick";
import { Quaternion } from "three";
import type { Jet, Pilot, Schema } from "./schema.gen";

export type Rules = Schema["data"]["rules"];
export type Land = Schema["data"]["land"];

export type Look = { readonly yaw: number; readonly pitch: number };

/** The values of a jet's `engine`, and the places in its `health`. */
export const Engine = { off: 0, startup: 1, idle: 2, acceleration: 3 } as const;
export const Part = { body: 0, leftWing: 1, rightWing: 2, engine: 3 } as const;

/** A frame, with the player's own place in it. */
export interface Situation extends Frame<Schema> {
  readonly watched: boolean;
  readonly pilot: Entity<Pilot> | undefined;
  /** The jet that the player sits in. */
  readonly jet: Entity<Jet> | undefined;
  /** For a player on foot, the nearest jet that can be boarded. */
  readonly vacancy: { readonly jet: Entity<Jet>; readonly distance: number } | undefined;
}

export function situate(frame: Frame<Schema>, watched: boolean): Situation {
  const pilot = ownedBy(frame.entities.pilot, frame.me);
  const owned = ownedBy(frame.entities.jet, frame.me);
  const jet = owned?.state.wrecked ? undefined : owned;
  const feet = pilot && !jet && !pilot.state.dead && !watched ? pilot.state.pos : undefined;
  const vacancy = frame.entities.jet
    .flatMap((jet) => {
      const { pos, wrecked } = jet.state;
      if (!feet || jet.owner || wrecked) return [];
      return { jet, distance: Math.hypot(pos.x - feet.x, pos.y - feet.y, pos.z - feet.z) };
    })
    .sort((a, b) => a.distance - b.distance)[0];
  return { ...frame, watched, pilot, jet, vacancy };
}

/** Where a followed player looks, as `Hands` has it for one who plays. A walker's pitch does not travel. */
export function lookOf({ jet, pilot }: Situation): Look {
  return jet
    ? { yaw: jet.state.aimYaw, pitch: jet.state.aimPitch }
    : { yaw: pilot?.state.yaw ?? 0, pitch: 0 };
}

/** Corrections are smoothed field by field, which leaves a rotation a little too long or short. */
export function attitudeOf({ rot }: Jet): Quaternion {
  return new Quaternion(rot.x, rot.y, rot.z, rot.w).normalize();
}

/** How much of a part is left, from 0 to 1. */
export function soundness(jet: Jet, part: number, rules: Rules): number {
  return Math.max(0, (jet.health[part] ?? 0) / (rules.fullHealth[part] ?? 1));
}
