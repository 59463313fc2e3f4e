import type { Entity, Player } from "../sametick.ts";

/** A player's name, or "Someone" for one who has left, as an event may name. Show it as text, never as markup. */
export function nameOf(frame: { readonly players: ReadonlyMap<number, Player> }, player: number): string {
  return frame.players.get(player)?.name ?? "Someone";
}

/** The first of some entities that a player owns. For 0, as `frame.me` is under a free camera, there is none. */
export function ownedBy<State>(
  entities: readonly Entity<State>[],
  player: number,
): Entity<State> | undefined {
  return player === 0 ? undefined : entities.find(({ owner }) => owner === player);
}
