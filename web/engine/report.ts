// Reads the numbers that internal/bridge writes. The two must keep to the same order.

import type { Entity, Player } from "../sametick.ts";
import { type Definition, inflate } from "./shape.ts";

const states = ["joining", "playing", "lost", "ended", "mismatched"] as const;

export interface Report {
  state: (typeof states)[number];
  me: number;
  /** In seconds. */
  roundTrip: number;
  /** The share of packets lost. */
  loss: number;
  /** How many checksums of InputDriven entities have been compared, and how many differed. */
  checksums: number;
  desyncs: number;
  /** Why the match ended, if it has. */
  problem: string;
  /** Where the room is about to move, or has moved if the connection is lost. */
  directions: string;
  /** What each repair since the last report found wrong. */
  repairs: string[];
  chat: ChatLine[];
  /** For each of the oldest requests, why it was refused, or "". */
  answers: string[];
  /** Given only when it has changed, as are the settings. */
  players?: Map<number, Player>;
  settings?: Record<string, string>;
  scene?: Scene;
}

export interface ChatLine {
  name: string;
  text: string;
}

export interface Scene {
  roomOwner: number;
  phase: { name: string; left: number };
  entities: Record<string, Entity<unknown>[]>;
  events: { name: string; denied: boolean; value: unknown }[];
  /** Only the lists that have changed. */
  shown: Record<string, unknown[]>;
}

/** A place in wasm memory. It is good until the next call into wasm, which may move or overwrite it. */
export class Reader {
  #at = 0;

  constructor(private readonly numbers: Float64Array) {}

  readonly number = (): number => this.numbers[this.#at++] ?? 0;

  flag(): boolean {
    return this.number() !== 0;
  }

  list<T>(item: () => T): T[] {
    return Array.from({ length: this.number() }, item);
  }

  text(): string {
    return this.list(() => String.fromCodePoint(this.number())).join("");
  }
}

export function readReport(read: Reader, game: Definition): Report {
  return {
    state: states[read.number()] ?? "ended",
    me: read.number(),
    roundTrip: read.number(),
    loss: read.number(),
    checksums: read.number(),
    desyncs: read.number(),
    problem: read.text(),
    directions: read.text(),
    repairs: read.list(() => read.text()),
    chat: read.list(() => ({ name: read.text(), text: read.text() })),
    answers: read.list(() => read.text()),
    players: read.flag() ? readPlayers(read) : undefined,
    settings: read.flag() ? readSettings(read) : undefined,
    scene: read.flag() ? readScene(read, game) : undefined,
  };
}

export function readSettings(read: Reader): Record<string, string> {
  return Object.fromEntries(read.list(() => [read.text(), read.text()]));
}

export function readPlayers(read: Reader): Map<number, Player> {
  return new Map(read.list(() => [read.number(), readPlayer(read)]));
}

function readPlayer(read: Reader): Player {
  return { name: read.text(), bot: read.flag(), connected: read.flag() };
}

export function readScene(read: Reader, game: Definition): Scene {
  const roomOwner = read.number();
  const phase = { name: game.phases[read.number()] ?? "", left: read.number() };
  const entities: Scene["entities"] = {};
  for (const { name, shape } of game.kinds) {
    entities[name] = read.list(() => ({
      id: read.number(),
      owner: read.number(),
      life: read.number(),
      state: inflate(shape, read.number),
    }));
  }
  const events = read.list(() => {
    const type = game.events[read.number()];
    if (!type) throw new Error("the page and its wasm were built from different games");
    return { name: type.name, denied: read.flag(), value: inflate(type.shape, read.number) };
  });
  const shown: Scene["shown"] = {};
  for (const { name, shape } of game.shown) {
    if (read.flag()) shown[name] = read.list(() => inflate(shape, read.number));
  }
  return { roomOwner, phase, entities, events, shown };
}
