import { type Entity, type Frame, ownedBy } from "sametick";
import type { Fighter, Schema } from "./schema.gen";

export function fighterOf(frame: Frame<Schema>, player: number): Entity<Fighter> | undefined {
  return ownedBy(frame.entities.fighter, player);
}

/** The fighters, best first. */
export function standings(frame: Frame<Schema>): Entity<Fighter>[] {
  return frame.entities.fighter.toSorted(
    (a, b) => b.state.score - a.state.score || a.state.deaths - b.state.deaths,
  );
}
