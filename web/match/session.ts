import type { GameFiles } from "../download.ts";
import { Engine } from "../engine/engine.ts";
import type { Explanation } from "../engine/explanation.ts";
import type { Report } from "../engine/report.ts";
import { HostedLink, type HostedListener } from "../hosting/link.ts";
import type { Ticket } from "../net/api.ts";
import type { Channel } from "../net/channel.ts";
import { type Harm, Hindrance } from "../net/hindrance.ts";
import { Link } from "../net/link.ts";
import { sentence } from "../sentence.ts";

/** Well inside the silence after which either end gives up on the other. */
const pollMs = 200;

// `sametickStats` shows the console, and browser tests, whether InputDriven entities have kept in step.
let stats = { checksums: 0, desyncs: 0 };
Object.defineProperty(window, "sametickStats", { get: () => stats });

/** Thrown when the server runs another version of the game than this page. */
export class Mismatch extends Error {}

/** What a session tells its match. */
export interface SessionListener extends Pick<HostedListener, "handedOver" | "inviterChanged"> {
  /** Called with every report, whether or not a frame is being drawn. */
  news(report: Report): void;
  dialFailed(problem: unknown): void;
  ended(reason: string): void;
  crashed(problem: unknown): void;
}

/** A client and its connection, kept alive even while a hidden tab draws no frames. */
export class Session {
  readonly link: Link | HostedLink;
  readonly #up = new Hindrance((packet: Uint8Array<ArrayBuffer>) => this.link.send(packet));
  readonly #down = new Hindrance((packet: Uint8Array) => {
    this.#receive(packet);
    return true;
  });
  #engine: Engine | undefined;
  #reported = 0;

  constructor(
    ticket: Ticket,
    private readonly listener: SessionListener,
    private readonly signal: AbortSignal,
  ) {
    const heard = {
      ...listener,
      connected: (channel?: Channel) => this.#connect(channel?.ordered ?? false),
      received: (packet: Uint8Array) => void this.#down.pass(packet),
      closed: () => this.#poll(),
      failed: listener.dialFailed,
    };
    this.link = ticket.hosting
      ? new HostedLink(ticket, ticket.hosting, heard, signal)
      : new Link(ticket, heard, signal);
    signal.addEventListener("abort", () => this.#up.restart(false));
  }

  async start(game: GameFiles): Promise<void> {
    this.#engine = await Engine.start(game, (packet) => this.#up.pass(packet));
    if (this.signal.aborted) return;
    const timer = setInterval(() => this.#pollIfIdle(), pollMs / 2);
    this.signal.addEventListener("abort", () => clearInterval(timer));
    this.link.open(game.wasm);
  }

  frame(input: object | undefined): Report | undefined {
    return this.#use((engine) => this.#follow(engine.frame(input)));
  }

  say(text: string): string {
    return this.#use((engine) => engine.say(text)) ?? "";
  }

  async request(name: string, value: unknown): Promise<string> {
    const refusal = await (this.#use((engine) => engine.request(name, value)) ?? "the match has ended");
    return refusal && sentence(refusal);
  }

  explain(on: boolean): Explanation | undefined {
    return this.#use((engine) => engine.explain(on));
  }

  worsen(harm: Harm): void {
    this.#up.harm = this.#down.harm = harm;
  }

  /** In a hosted room it is the member that gives up the seat, which it does however the match ends. */
  leave(): void {
    this.#up.lift();
    if (this.link instanceof Link) this.#use((engine) => engine.leave());
  }

  #connect(ordered: boolean): void {
    this.#up.restart(ordered);
    this.#down.restart(ordered);
    this.#use((engine) => engine.connect(ordered));
  }

  #receive(packet: Uint8Array): void {
    this.#use((engine) => engine.receive(packet));
    // A hidden tab's timers may fire only once a minute, but its packets still arrive.
    this.#pollIfIdle();
  }

  #pollIfIdle(): void {
    if (performance.now() - this.#reported >= pollMs) this.#poll();
  }

  #poll(): void {
    this.#use((engine) => this.#follow(engine.poll()));
  }

  #follow(report: Report): Report {
    this.#reported = performance.now();
    stats = { checksums: report.checksums, desyncs: report.desyncs };
    for (const found of report.repairs) console.warn(found);
    if (report.state === "mismatched") throw new Mismatch(report.problem);
    if (this.link instanceof Link) this.link.heed(report.directions);
    if (report.state === "lost") this.link.redial();
    if (report.state === "ended") this.listener.ended(report.problem);
    else this.listener.news(report);
    return report;
  }

  #use<T>(call: (engine: Engine) => T): T | undefined {
    try {
      return this.#engine && !this.signal.aborted ? call(this.#engine) : undefined;
    } catch (problem) {
      this.listener.crashed(problem);
      return undefined;
    }
  }
}
