import { pause } from "../pause.ts";
import * as api from "./api.ts";
import type { Channel } from "./channel.ts";
import { dial } from "./dial.ts";
import { seatMovedTo } from "./servers.ts";

/** Short, since a seat is held for only 30 seconds, yet well inside the lobby's limit on joins. */
const redialDelayMs = 750;

/** By now the seat has gone: a server takes up to 10 s to miss a player, and then holds the seat for 30. */
const giveUpMs = 40_000;

/** Half a ticket's life. One that has waited longer, for a slow download, is not worth trying. */
const freshMs = 7500;

/** A move that is over this soon needs no words. */
const quietMoveMs = 1000;

/** The refusals which mean that there is no seat to return to. */
const final = ["no_seat", "unknown_token", "stopping"];

const cutOffReason = "you were cut off, and your seat is no longer held";
const giveUpReason = `the server could not be reached for ${giveUpMs / 1000} seconds, so your seat is lost`;

/** What a link tells its match. */
export interface LinkListener {
  connected(channel: Channel): void;
  received(packet: Uint8Array): void;
  /** The connection has closed. Its last packets may hold directions to pass to `heed`. */
  closed(): void;
  /** A try at connecting failed, and another will follow. */
  failed(problem: unknown): void;
  /** There will be no more tries. */
  ended(reason: string): void;
}

/** Why a player has no seat to return to, if that is what a problem means. */
export function seatLost(problem: unknown): string | undefined {
  if (!(problem instanceof api.Refusal && final.includes(problem.code))) return undefined;
  return problem.code === "unknown_token" ? cutOffReason : problem.message;
}

/** Keeps a player connected to one seat, over as many connections as that takes. */
export class Link {
  #channel: Channel | undefined;
  /** When the tries began, until a packet comes. It is the wall's clock, which also runs while a machine sleeps. */
  #tryingSince: number | undefined;
  /** A connection to where the room is about to move. It takes no seat until it is spoken on. */
  #ahead: { directions: string; server?: string; channel: Promise<Channel> } | undefined;
  #movedAt = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly ticket: api.Ticket,
    private readonly listener: LinkListener,
    private readonly signal: AbortSignal,
  ) {
    signal.addEventListener("abort", () => {
      this.#channel?.close();
      this.#recall();
    });
  }

  /** The transport in use, or nothing while connecting. */
  get transport(): Channel["transport"] | undefined {
    return this.#channel?.transport;
  }

  send(packet: Uint8Array<ArrayBuffer>): boolean {
    return this.#channel?.send(packet) ?? false;
  }

  /** Whether the room has only just moved to another server. */
  get isFollowing(): boolean {
    return performance.now() - this.#movedAt < quietMoveMs;
  }

  open(): void {
    const { ticket } = this;
    void this.#connect(async () =>
      dial(performance.now() - (ticket.givenAt ?? 0) < freshMs ? ticket : await api.returnToSeat()),
    );
  }

  /** Connects to where the server says that the room is going, while play goes on. "" is nowhere. */
  heed(directions: string): void {
    if (!this.#channel || directions === (this.#ahead?.directions ?? "")) return;
    this.#recall();
    if (!directions) return;
    const door: api.Door = JSON.parse(directions);
    // There is no need to find out again that UDP is blocked.
    const channel = dial(door, this.#channel.transport === "websocket" ? "websocket" : undefined);
    channel.catch(() => {}); // Its failure matters only if it is needed.
    this.#ahead = { directions, server: door.server, channel };
  }

  #recall(): void {
    this.#ahead?.channel.then(
      (channel) => channel.close(),
      () => {},
    );
    this.#ahead = undefined;
  }

  /** Gives up the connection, if there is one, and makes another. */
  redial(): void {
    if (!this.#channel) return;
    this.#channel.close();
    const ahead = this.#ahead;
    this.#channel = this.#ahead = undefined;
    if (ahead) this.#movedAt = performance.now();
    if (ahead?.server) seatMovedTo(ahead.server);
    void this.#connect(ahead && (() => ahead.channel));
  }

  async #connect(firstTry?: () => Promise<Channel>): Promise<void> {
    this.#tryingSince ??= Date.now();
    for (let prompt = firstTry; ; prompt = undefined) {
      if (!prompt) await pause(redialDelayMs);
      if (this.signal.aborted) return;
      if (Date.now() - this.#tryingSince > giveUpMs) return this.listener.ended(giveUpReason);
      try {
        return this.#adopt(await (prompt?.() ?? api.returnToSeat().then(dial)));
      } catch (problem) {
        const reason = seatLost(problem);
        if (reason) return this.listener.ended(reason);
        this.listener.failed(problem);
      }
    }
  }

  #adopt(channel: Channel): void {
    if (this.signal.aborted) {
      channel.close();
      return;
    }
    this.#channel = channel;
    const isCurrent = () => this.#channel === channel && !this.signal.aborted;
    channel.listen(
      (packet) => {
        if (!isCurrent()) return;
        this.#tryingSince = undefined;
        this.listener.received(packet);
      },
      () => {
        if (isCurrent()) this.listener.closed();
        if (isCurrent()) this.redial();
      },
    );
    this.listener.connected(channel);
  }
}
