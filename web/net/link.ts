import { pause } from "../pause.ts";
import * as api from "./api.ts";
import type { Channel } from "./channel.ts";
import { dial } from "./dial.ts";

/** Short, since a seat is held for only 30 seconds, yet well inside the lobby's limit on joins. */
const redialDelayMs = 750;

/** By now the seat has gone: a server takes up to 10 s to miss a player, and then holds the seat for 30. */
const giveUpMs = 40_000;

const cutOffReason = "you were cut off, and your seat is no longer held";
const giveUpReason = `the server could not be reached for ${giveUpMs / 1000} seconds, so your seat is lost`;

/** What a link tells its match. */
export interface LinkListener {
  connected(channel: Channel): void;
  received(packet: Uint8Array): void;
  /** A try at connecting failed, and another will follow. */
  failed(problem: unknown): void;
  /** There will be no more tries. */
  ended(reason: string): void;
}

/**
 * Asks for a seat's ticket again, since the server's certificate may have changed. Returns nothing if the seat
 * has gone: joining would then take a new one.
 */
export async function renewTicket(
  { room, spectating }: api.Ticket,
  signal: AbortSignal,
): Promise<api.Ticket | undefined> {
  return (await api.me())?.room === room.id && !signal.aborted ? api.join(room.id, spectating) : undefined;
}

/** Keeps a player connected to one seat, over as many connections as that takes. */
export class Link {
  #channel: Channel | undefined;
  /** When the tries began, until a packet comes. It is the wall's clock, which also runs while a machine sleeps. */
  #tryingSince: number | undefined;

  constructor(
    private readonly ticket: api.Ticket,
    private readonly listener: LinkListener,
    private readonly signal: AbortSignal,
  ) {
    signal.addEventListener("abort", () => this.#channel?.close());
  }

  /** The transport in use, or nothing while connecting. */
  get transport(): Channel["transport"] | undefined {
    return this.#channel?.transport;
  }

  send(packet: Uint8Array<ArrayBuffer>): boolean {
    return this.#channel?.send(packet) ?? false;
  }

  open(): void {
    void this.#connect(true);
  }

  /** Gives up the connection, if there is one, and makes another. */
  redial(): void {
    if (!this.#channel) return;
    this.#channel.close();
    this.#channel = undefined;
    void this.#connect(false);
  }

  async #connect(ticketIsFresh: boolean): Promise<void> {
    this.#tryingSince ??= Date.now();
    for (let fresh = ticketIsFresh; ; fresh = false) {
      if (!fresh) await pause(redialDelayMs);
      if (this.signal.aborted) return;
      if (Date.now() - this.#tryingSince > giveUpMs) return this.listener.ended(giveUpReason);
      try {
        const ticket = fresh ? this.ticket : await renewTicket(this.ticket, this.signal);
        if (!ticket) return this.listener.ended((await api.me())?.ended ?? cutOffReason);
        return this.#adopt(await dial(ticket));
      } catch (problem) {
        if (problem instanceof api.Refusal && problem.code === "stopping")
          return this.listener.ended(problem.message);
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
      () => isCurrent() && this.redial(),
    );
    this.listener.connected(channel);
  }
}
