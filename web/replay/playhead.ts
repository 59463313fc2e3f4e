import { clamp } from "../view/numbers.ts";
import type { Contents } from "./reel.ts";

export const speeds = [0.1, 0.25, 0.5, 1, 2, 4, 8];

/** How many seconds before a kill a jump to it lands, so that it is seen coming. */
const leadIn = 2;

/** Where in a replay the viewer is, and how it moves. */
export class Playhead {
  /** From the start of the replay, with a fraction. */
  tick = 0;
  speed = 1;
  playing = true;
  /** While the timeline is being dragged. */
  held = false;
  readonly last: number;
  #jumped = false;

  constructor(readonly contents: Contents) {
    this.last = contents.ticks - 1;
  }

  /** The game's seconds in a real one. */
  get pace(): number {
    return this.playing && !this.held ? this.speed : 0;
  }

  /** Moves on by a frame, and returns whether it has jumped since the last. */
  advance(dt: number): boolean {
    const jumped = this.#jumped;
    this.#jumped = false;
    if (!jumped) this.tick = Math.min(this.tick + dt * this.pace * this.contents.tickRate, this.last);
    if (this.tick === this.last && !this.held) this.playing = false;
    return jumped;
  }

  /** At the end, playing starts again. */
  toggle(): void {
    if (!this.playing && this.tick === this.last) this.seek(0);
    this.playing = !this.playing;
  }

  seek(tick: number): void {
    this.tick = clamp(tick, 0, this.last);
    this.#jumped = true;
  }

  skip(seconds: number): void {
    this.seek(this.tick + seconds * this.contents.tickRate);
  }

  /** Pauses at the next or the last whole tick. A step forward is no jump, so that tick's events are seen. */
  step(by: 1 | -1): void {
    this.playing = false;
    if (by > 0) this.tick = Math.min(Math.floor(this.tick) + 1, this.last);
    else this.seek(Math.ceil(this.tick) - 1);
  }

  changeSpeed(by: 1 | -1): void {
    this.speed = speeds[speeds.indexOf(this.speed) + by] ?? this.speed;
  }

  /** Where to start watching something that happens at a tick. */
  before(tick: number): number {
    return Math.max(tick - leadIn * this.contents.tickRate, 0);
  }
}

/** A time as minutes and seconds, with hours if there are any. */
export function clock(seconds: number): string {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (n: number) => `${n}`.padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(Math.floor(seconds % 60))}`;
}
