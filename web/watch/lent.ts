import type { GameSchema, Host } from "../sametick.ts";

/** The members of a view's host that differ when it is watched. */
export function lentToWatch(seesAll: boolean): Pick<Host<GameSchema>, "watching" | "request" | "pinChat"> {
  return { watching: { seesAll }, request: async () => "You are only watching.", pinChat: () => {} };
}
