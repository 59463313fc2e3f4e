import { ownedBy } from "sametick";
import type { Situation } from "./situation.ts";

/** Everyone's score, the best first. */
export function ranking({ entities }: Situation): Situation["entities"]["score"] {
  return entities.score.toSorted(({ state: a }, { state: b }) => b.kills - a.kills || a.deaths - b.deaths);
}

/** The player's kills, and the most that anyone has. */
export function killsIn({ entities, me }: Situation): { own: number; best: number } {
  return {
    own: ownedBy(entities.score, me)?.state.kills ?? 0,
    best: Math.max(0, ...entities.score.map(({ state }) => state.kills)),
  };
}
