import { after, before } from "node:test";
import type { Browser, Page } from "playwright-core";
import type { Jet, Schema } from "../../games/hoverjet/view/schema.gen.ts";
import type { Ear, JetSound } from "../../games/hoverjet/view/sound/sound.ts";
import type { Frame } from "../../web/sametick.ts";
import { launch } from "./browser.ts";
import { pageWith } from "./modules.ts";

declare const window: { loaded: { JetSound: typeof JetSound } };

const sampleRate = 44_100;

/** What the sound is told, from a moment until the next cue's. A jet's id is its place in `jets`, from 1. */
export interface Cue {
  at: number;
  jets: (Partial<Jet> & { pilot?: number })[];
  events?: object[];
  ear?: Ear;
  /** As a browser has it until the player first does something. */
  suspended?: boolean;
}

const entry = "/e2e/out/games/hoverjet/view/sound/sound.js";

/** Renders Hoverjet's sound offline in a browser, which lasts for the tests of one file. */
export class Studio {
  #browser!: Browser;
  #page!: Page;

  constructor(private readonly rules: Partial<Schema["data"]["rules"]>) {
    before(async () => {
      this.#browser = await launch();
      this.#page = await pageWith(this.#browser, entry);
    });
    after(() => this.#browser?.close());
  }

  /** Every take has the same noise, so that one can be subtracted from another. */
  async take(seconds: number, ...cues: Cue[]): Promise<{ left: Signal; right: Signal }> {
    const [left, right] = await this.#page.evaluate(render, { seconds, cues, rules: this.rules, sampleRate });
    return { left: new Signal(left), right: new Signal(right) };
  }
}

/** Runs in the page. */
async function render(take: { seconds: number; cues: Cue[]; rules: object; sampleRate: number }) {
  let seed = 1;
  Math.random = () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed / 2_147_483_647;
  };
  const context = new OfflineAudioContext(2, Math.round(take.seconds * take.sampleRate), take.sampleRate);
  const sound = new window.loaded.JetSound(
    { context, output: context.destination },
    take.rules as Schema["data"]["rules"],
  );
  const [origin, unturned] = [
    { x: 0, y: 0, z: 0 },
    { x: 0, y: 0, z: 0, w: 1 },
  ];
  const parked = { pos: origin, rot: unturned, engine: 0, starting: 0, thrust: 0, altitude: 1000 };
  const play = async ({ at, jets, events = [], ear, suspended }: Cue) => {
    await context.suspend(at);
    // An offline context is paused for each cue, where a live one would be running.
    Object.defineProperty(context, "state", {
      value: suspended ? "suspended" : "running",
      configurable: true,
    });
    const jet = jets.map((state, i) => ({
      id: i + 1,
      owner: state.pilot ?? 0,
      state: { ...parked, ...state },
    }));
    const frame = { me: 1, entities: { jet }, events } as unknown as Frame<Schema>;
    sound.update(frame, ear ?? { position: origin, quaternion: unturned });
    await context.resume();
  };
  const cued = take.cues.map(play);
  const [rendered] = await Promise.all([context.startRendering(), ...cued]);
  return [rendered.getChannelData(0), rendered.getChannelData(1)] as const;
}

/** What one ear heard. */
export class Signal {
  constructor(readonly samples: Float32Array) {}

  between(from: number, to: number): Signal {
    return new Signal(this.samples.subarray(Math.round(from * sampleRate), Math.round(to * sampleRate)));
  }

  minus(other: Signal): Signal {
    return new Signal(this.samples.map((sample, i) => sample - (other.samples[i] ?? 0)));
  }

  /** The root mean square. */
  get level(): number {
    return Math.sqrt(this.samples.reduce((sum, sample) => sum + sample ** 2, 0) / this.samples.length);
  }

  get peak(): number {
    return this.samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  }

  /** The seconds until it is first audible, or Infinity. */
  get onset(): number {
    const first = this.samples.findIndex((sample) => Math.abs(sample) > 0.001);
    return first < 0 ? Infinity : first / sampleRate;
  }

  /** The amplitude of one pitch: a single term of the Fourier transform. */
  tone(hertz: number): number {
    const step = (2 * Math.PI * hertz) / sampleRate;
    const along = (wave: (angle: number) => number) =>
      this.samples.reduce((sum, sample, i) => sum + sample * wave(step * i), 0);
    return (2 * Math.hypot(along(Math.cos), along(Math.sin))) / this.samples.length;
  }

  /** The strongest pitch in a range, to the nearest 5 Hz. */
  pitch(from: number, to: number): number {
    const tones = Array.from({ length: (to - from) / 5 + 1 }, (_, i) => this.tone(from + 5 * i));
    return from + 5 * tones.indexOf(Math.max(...tones));
  }
}
