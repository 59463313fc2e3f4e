import * as api from "../net/api.ts";
import { seatLost } from "../net/link.ts";
import { pause } from "../pause.ts";
import { HostInviter, type Inviter } from "./invitation.ts";
import type { Peer } from "./member.ts";
import type { Situation } from "./messages.ts";
import { Thread } from "./thread.ts";

/**
 * The wait before asking for the lobby again doubles from the first to the second. The room may only have moved
 * to another server, and relayed players are waiting. A seat is held for 30 s.
 */
const [leastRejoinMs, mostRejoinMs] = [100, 8000];

/** The lobby's relay ends with the seat, so a host who uses it keeps the seat up to this long to hand over. */
const relayedFarewellMs = 500;

export type HostedPath = "host" | "direct" | "relay";

export type Role = "host" | "successor" | "guest";

/** What a hosted link tells its match. */
export interface HostedListener {
  /** The client must connect afresh. */
  connected(): void;
  received(packet: Uint8Array): void;
  /** Another machine is now the host. `name` is "" if nobody has vouched for one. */
  handedOver(host: { own: boolean; name: string }): void;
  inviterChanged(inviter: Inviter | undefined): void;
  ended(reason: string): void;
}

/** Connects a player's client to this machine's member of a hosted room, whoever the host is. */
export class HostedLink {
  #thread: Thread | undefined;
  #situation: Situation | undefined;
  /** The host to which the client's connection leads. */
  #host: Peer = 0;
  #inviter: HostInviter | undefined;
  #redialled = false;
  #farewell: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly ticket: api.Ticket,
    private readonly hosting: api.Hosting,
    private readonly listener: HostedListener,
    private readonly signal: AbortSignal,
  ) {
    signal.addEventListener("abort", () => this.#leave());
  }

  /** The way to the host, or nothing while there is none. */
  get transport(): HostedPath | undefined {
    if (this.#situation?.state !== "settled" || this.#situation.host !== this.#host) return undefined;
    if (this.#host === this.hosting.peer) return "host";
    return this.#situation.relayed.includes(this.#host) ? "relay" : "direct";
  }

  get role(): Role {
    if (this.#situation?.host === this.hosting.peer) return "host";
    return this.#situation?.successor === this.hosting.peer ? "successor" : "guest";
  }

  get isBetweenHosts(): boolean {
    return this.#host !== 0 && !this.transport;
  }

  /** Once the match has ended, resolves when the lobby may be told so. */
  get farewell(): Promise<unknown> {
    return this.#farewell;
  }

  open(wasm: WebAssembly.Module, opens = this.hosting.opens): void {
    const { room, path, invitation } = this.ticket;
    const { peer: self, name, ice } = this.hosting;
    const { game, seats, bots, settings } = room;
    const host = opens ? self : (invitation?.host ?? 0);
    if (invitation?.connection.isClosed) {
      this.listener.ended("the connection to the host closed: ask for a new invitation");
      return;
    }
    const thread = new Thread(wasm, { game, name, self, host, seats, bots, settings }, ice, {
      changed: (situation) => (situation.vacant && !opens ? this.#reopen(wasm) : this.#follow(situation)),
      received: this.listener.received,
      lobbyLost: () => void this.#rejoin(thread),
      ended: this.listener.ended,
    });
    this.#thread = thread;
    if (path) thread.order({ type: "lobby", address: api.socketAddress(this.ticket) });
    if (invitation) thread.adopt(invitation.host, invitation.connection);
  }

  send(packet: Uint8Array<ArrayBuffer>): boolean {
    const line = this.#situation?.player;
    if (line) this.#thread?.send({ line, packet });
    return Boolean(line);
  }

  /** Asks once for a new connection, however often the client says that this one is lost. */
  redial(): void {
    if (!this.#redialled) this.#thread?.order({ type: "redial" });
    this.#redialled = true;
  }

  #follow(situation: Situation): void {
    const before = this.#situation;
    this.#situation = situation;
    const own = situation.host === this.hosting.peer;
    if (!this.ticket.path) this.#offerInvitations(own);
    if (situation.player === (before?.player ?? "")) return;
    if (this.#host !== 0 && this.#host !== situation.host)
      this.listener.handedOver({ own, name: situation.hostName });
    this.#host = situation.host;
    this.#redialled = false;
    this.listener.connected();
  }

  #offerInvitations(offered: boolean): void {
    if (offered === Boolean(this.#inviter)) return;
    this.#inviter?.withdraw();
    this.#inviter = offered
      ? this.#thread && new HostInviter(this.ticket.room, this.hosting, this.#thread)
      : undefined;
    this.listener.inviterChanged(this.#inviter);
  }

  /** Everyone who held a seat reloaded or crashed at once, so the match is lost, and this machine begins another. */
  #reopen(wasm: WebAssembly.Module): void {
    this.#thread?.stop();
    this.#situation = undefined;
    this.open(wasm, true);
  }

  /** The match needs no lobby, so this fails quietly, and stops for good when the seat has gone. */
  async #rejoin(thread: Thread): Promise<void> {
    for (let ms = leastRejoinMs; ; ms = Math.min(2 * ms, mostRejoinMs)) {
      await pause(ms);
      if (this.signal.aborted || thread !== this.#thread) return;
      try {
        const ticket = await api.returnToSeat();
        if (!this.signal.aborted) thread.order({ type: "lobby", address: api.socketAddress(ticket) });
        return;
      } catch (problem) {
        if (seatLost(problem)) return;
      }
    }
  }

  #leave(): void {
    this.#inviter?.withdraw();
    if (!this.#thread) this.ticket.invitation?.cancel();
    const left = this.#thread?.leave();
    if (this.#situation?.relayed.length) this.#farewell = Promise.race([left, pause(relayedFarewellMs)]);
  }
}
