import type { Situation } from "./situation.ts";

/** Everyone's score, the best first. */
export function ranking({ entities }: Situation): Situation["entities"]["score"] {
  return entities.score.toSorted(({ state: a }, { state: b }) => b.kills - a.kills || a.deaths - b.deaths);
}

/** The player's kills, and the most that anyone has. */
export function killsIn({ entities, me }: Situation): { own: number; best: number } {
  return {
    own: entities.score.find(({ owner }) => owner === me)?.state.kills ?? 0,
    best: Math.max(0, ...entities.score.map(({ state }) => state.kills)),
  };
}

/** Seconds left, as minutes and seconds. */
export function countdown(left: number): string {
  const seconds = Math.ceil(left);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
