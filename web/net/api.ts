// The lobby's HTTP interface, as docs/lobby.md describes it.

import type { Accepted } from "../hosting/invitation.ts";
import { pause } from "../pause.ts";
import { call, Refusal } from "./call.ts";
import { addressOf, learnServers, serversFor } from "./servers.ts";
import { token } from "./token.ts";

export { Refusal };

export interface Setting {
  name: string;
  label: string;
  default: string;
  min: number;
  max: number;
  options?: string[];
  /** The rates, which most players leave alone. */
  advanced?: boolean;
}

export interface GameInfo {
  name: string;
  title: string;
  blurb: string;
  seats: number;
  bots: boolean;
  settings: Setting[];
}

export interface RoomRequest {
  game: string;
  name: string;
  seats: number;
  bots: number;
  public: boolean;
  /** Whether the room runs in a player's browser. */
  hosted: boolean;
  settings: Record<string, string>;
  /** What spectators see: what is hidden from no player, or everything. */
  spectate: "fair" | "full" | "none";
}

export interface Room extends RoomRequest {
  id: string;
  players: string[];
  spectators: string[];
}

/** A seat's place in a room that a player hosts. */
export interface Hosting {
  peer: number;
  /** Whether this page opens the room, because nobody else is in it. */
  opens: boolean;
  ice: RTCIceServer[];
  /** This player's. */
  name: string;
}

/** Good for one connection to a seat. */
export interface Door {
  /** Set in a cluster. */
  server?: string;
  /** Empty on a static site, which has no lobby to connect to. */
  path: string;
  webtransport?: boolean;
  /** Empty if the server's certificate is signed by an authority. */
  certificates: string[];
}

export interface Ticket extends Door {
  room: Room;
  /** By `performance.now()`. */
  givenAt?: number;
  hosting?: Hosting;
  /** Set if it is only for watching. */
  spectating?: boolean;
  /** The open path to the host, for one who came by a pasted code. */
  invitation?: Accepted;
}

const rewatchDelayMs = 1000;

async function ticket(path: string, request?: object): Promise<Ticket> {
  const given = await call<Ticket & { servers?: string[] }>("POST", path, request);
  learnServers(given.servers);
  return { ...given, givenAt: performance.now() };
}

export const games = () => call<GameInfo[]>("GET", "games");
export const login = () => call<Login>("GET", "login");
export const room = (id: string) => call<Room>("GET", `rooms/${encodeURIComponent(id)}`);
export const create = (request: RoomRequest) => ticket("rooms", request);
export const join = (id: string, spectating = false) =>
  ticket(`rooms/${encodeURIComponent(id)}/${spectating ? "spectate" : "join"}`);
export const quickPlay = (game: string) => ticket("quick", { game });
/** Another ticket for the seat that this tab holds. It never takes a new seat. */
export const returnToSeat = () => ticket("return");
export const kick = (name: string) => call<void>("POST", "kick", { name });
export const leave = () => call<void>("POST", "leave");

export interface Identity {
  name: string;
  /** Where it holds a seat. */
  room?: string;
  /** Whether it only watches there. */
  spectating?: boolean;
  /** Why its last seat was taken away, if that was for more than its absence. */
  ended?: string;
  /** Whether the name is its account's, and so cannot be changed. */
  fixed?: boolean;
  /** The one room that its account may enter, if it may not enter all. */
  only?: string;
}

/** Whether a name needs a credential, and where a player gets one. */
export interface Login {
  required: boolean;
  url?: string;
}

/** Who this tab is, or nothing if it has no name or that has lapsed. */
export async function me(): Promise<Identity | undefined> {
  if (!token.value) return undefined;
  try {
    return await call("GET", "me");
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "unknown_token")) throw error;
    token.value = "";
    return undefined;
  }
}

/**
 * Asks that `name` be this tab's name, and returns what it was given. A tab that has a name trades
 * that in, and any other shows its credential.
 */
export async function takeName(name: string, credential = ""): Promise<Identity> {
  const current = await me();
  if (current && (current.fixed || current.name === name)) return current;
  const given = await call<Identity & { token: string; servers?: string[] }>(
    "POST",
    "names",
    { name },
    token.value || credential,
  );
  token.value = given.token;
  learnServers(given.servers);
  return given;
}

export function socketAddress(door: Pick<Door, "server" | "path">): string {
  return addressOf(door).replace(/^http/, "ws");
}

/**
 * Reports the public rooms on each change, and `undefined` while cut off, until the signal is aborted.
 * The server keeps this tab's name for as long as it watches.
 */
export async function watch(
  onRooms: (rooms: Room[] | undefined) => void,
  signal: AbortSignal,
): Promise<void> {
  while (!signal.aborted) {
    const [server] = serversFor("lobby");
    const socket = new WebSocket(socketAddress({ server, path: `/api/watch?token=${token.value}` }));
    const close = () => socket.close();
    signal.addEventListener("abort", close);
    socket.onmessage = (message) => onRooms(JSON.parse(message.data));
    await new Promise((closed) => socket.addEventListener("close", closed));
    signal.removeEventListener("abort", close);
    if (signal.aborted) return;
    onRooms(undefined);
    await pause(rewatchDelayMs);
    // A socket does not say why it was refused. Asking forgets a token that has lapsed, and finds a server that answers.
    await Promise.allSettled([me(), login()]);
  }
}
