import type { GameSchema, Page } from "../sametick.ts";

/** What the page lends a view differently when it is watched. */
export function lentToWatch(seesAll: boolean): Pick<Page<GameSchema>, "watching" | "request" | "pinChat"> {
  return { watching: { seesAll }, request: async () => "You are only watching.", pinChat: () => {} };
}
