import type { Entity, Frame } from "sametick";
import type { Fighter, Schema } from "./schema.gen";

export function fighterOf(frame: Frame<Schema>, player: number): Entity<Fighter> | undefined {
  return frame.entities.fighter.find((fighter) => fighter.owner === player);
}

/** An event can outlast the seat of a player that it names. */
export function nameOf(frame: Frame<Schema>, player: number): string {
  return frame.players.get(player)?.name ?? "Someone";
}

/** The fighters, best first. */
export function standings(frame: Frame<Schema>): Entity<Fighter>[] {
  return frame.entities.fighter.toSorted(
    (a, b) => b.state.score - a.state.score || a.state.deaths - b.state.deaths,
  );
}
