/** What is added to a connection's own faults. */
export interface Harm {
  /** In milliseconds, split evenly between the directions. */
  roundTrip: number;
  /** The most milliseconds that are added to, or taken from, a packet's delay. */
  jitter: number;
  /** The share of packets lost, each way. */
  loss: number;
}

const harmless: Harm = { roundTrip: 0, jitter: 0, loss: 0 };

/** Far more than is on its way at the longest delay, unless the connection is stuck. */
const maxHeld = 2048;

/** The least that a lost packet costs an ordered connection, whose own round trip is not known here. */
const leastResendMs = 40;

/** Makes one direction of a connection worse, on purpose. */
export class Hindrance<P> {
  harm = harmless;
  #ordered = false;
  /** In the order in which they are due. */
  #held: { due: number; packet: P }[] = [];
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** `deliver` says whether it took the packet. */
  constructor(private readonly deliver: (packet: P) => boolean) {}

  /** Starts on a new connection, and forgets what the last one was carrying. */
  restart(ordered: boolean): void {
    this.#ordered = ordered;
    this.#held = [];
    clearTimeout(this.#timer);
  }

  /** Says whether the packet was taken. An ordered connection loses none: it comes late, and holds up the rest. */
  pass(packet: P): boolean {
    const { roundTrip, jitter, loss } = this.harm;
    if (this.#held.length === 0 && roundTrip + jitter + loss === 0) return this.deliver(packet);
    if (this.#held.length >= maxHeld) return false;
    let due = performance.now() + Math.max(roundTrip / 2 + jitter * (2 * Math.random() - 1), 0);
    const lost = Math.random() < loss;
    if (this.#ordered)
      due = Math.max(due + (lost ? roundTrip + leastResendMs : 0), this.#held.at(-1)?.due ?? 0);
    else if (lost) return true;
    const after = this.#held.findIndex((other) => other.due > due);
    this.#held.splice(after < 0 ? this.#held.length : after, 0, { due, packet });
    // A hidden tab's timers may fire only once a minute, so each packet also moves the others on.
    this.#release(performance.now());
    return true;
  }

  /** Stops doing harm, and delivers all that is held. */
  lift(): void {
    this.harm = harmless;
    this.#release(Number.POSITIVE_INFINITY);
  }

  #release(until: number): void {
    clearTimeout(this.#timer);
    for (let next = this.#held[0]; next; next = this.#held[0]) {
      // Its sender counts on an ordered connection to lose nothing that it took.
      if (next.due > until || (!this.deliver(next.packet) && this.#ordered)) {
        const wait = Math.max(next.due - performance.now(), 1);
        this.#timer = setTimeout(() => this.#release(performance.now()), wait);
        return;
      }
      if (this.#held[0] === next) this.#held.shift();
    }
  }
}
