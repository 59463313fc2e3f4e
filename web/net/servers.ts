// Which servers the page can ask. A lone server's page knows only its own; a cluster names some more.

import { Stored } from "../storage.ts";

/** How long a server that did not answer is asked last. */
const doubtMs = 30_000;

/** As many as a lobby names at once. */
const maxKnown = 4;

/** The folder that the page came from, without the slash at its end. */
const own = new URL(".", location.href).href.slice(0, -1);

/** The seat's server comes first. It is stored, so that a reload finds the seat even while the others cannot. */
const known = new Stored("sessionStorage", `sametick.servers ${own}`);
const doubted = new Map<string, number>();

const list = () => known.value.split(" ").filter(Boolean);

export function learnServers(servers: string[] = []): void {
  known.value = [...new Set(servers)].slice(0, maxKnown).join(" ");
}

/** Notes that the seat is now on another server. */
export function seatMovedTo(server: string): void {
  learnServers([server, ...list()]);
}

export function noteAnswer(server: string, answered: boolean): void {
  if (answered) doubted.delete(server);
  else doubted.set(server, Date.now());
}

/**
 * The servers in the order in which to ask them. The page's own is of the page's build, and so finds
 * it rooms of that build. The seat's knows about the seat even while it is cut off from the rest.
 */
export function serversFor(matter: "seat" | "lobby"): string[] {
  const all = new Set(matter === "seat" ? [...list(), own] : [own, ...list()]);
  const doubt = (server: string) => Number(Date.now() - (doubted.get(server) ?? -doubtMs) < doubtMs);
  return [...all].sort((a, b) => doubt(a) - doubt(b));
}

/** Where a ticket's path is, on the server that it names or else on the page's own. */
export function addressOf({ server = own, path }: { server?: string; path: string }): string {
  return server + path;
}
