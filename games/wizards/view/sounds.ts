import { type AudioOutput, synthesise } from "sametick";
import type { Camera } from "./camera.ts";
import { length, minus, type Vec } from "./vec.ts";

/** A sound is a run of notes, a rush of air, or both. */
interface Score {
  /** How long each note, and the air, takes to die away. */
  readonly seconds: number;
  readonly level: number;
  /** In semitones from the A of 440 Hz, a `beat` apart. Each slides by `bend` as it sounds. */
  readonly notes?: readonly number[];
  readonly beat?: number;
  readonly bend?: number;
  /** The pitch of a second wave that modulates each note, as a multiple. A fraction rings like a bell. */
  readonly ring?: number;
  /** The cut-off of noise, in hertz, over the sound's length. */
  readonly air?: readonly number[];
}

const scores = {
  flame: { seconds: 0.4, level: 0.7, notes: [-24], bend: 9, air: [300, 2600, 900, 300] },
  frost: {
    seconds: 0.22,
    level: 0.3,
    notes: [24, 29, 33],
    beat: 0.03,
    bend: -3,
    ring: 2.76,
    air: [7000, 3000],
  },
  hum: { seconds: 0.8, level: 0.4, notes: [-12, -5], beat: 0.05, bend: 7, ring: 1.01 },
  gleam: { seconds: 0.3, level: 0.3, notes: [12], bend: 19, ring: 2 },
  warp: { seconds: 0.16, level: 0.4, notes: [0, 12], beat: 0.07, bend: 24, ring: 0.5 },
  ward: { seconds: 0.9, level: 0.35, notes: [-17, -10, -5], beat: 0.04, ring: 3.5 },
  swish: { seconds: 0.18, level: 0.7, air: [500, 5000, 700] },
  boom: { seconds: 0.9, level: 1.3, notes: [-26], bend: -20, air: [3500, 500, 200, 90, 60] },
  shatter: { seconds: 0.18, level: 0.2, notes: [36, 31, 39], beat: 0.025, ring: 1.41, air: [9000, 4000] },
  pop: { seconds: 0.5, level: 0.5, notes: [2], bend: -22, ring: 1.01 },
  dazzle: { seconds: 1.1, level: 0.3, notes: [31, 38], beat: 0.02, ring: 2, air: [9000, 800, 200] },
  thump: { seconds: 0.16, level: 0.7, notes: [-14], bend: -14, ring: 0.5, air: [1800, 200] },
  landed: { seconds: 0.1, level: 0.25, notes: [19], ring: 1 },
  hop: { seconds: 0.13, level: 0.18, notes: [-9], bend: 10 },
  thud: { seconds: 0.1, level: 0.4, air: [600, 120] },
  rustle: { seconds: 0.35, level: 0.18, air: [5000, 1500, 6000, 1500] },
  fall: { seconds: 1, level: 0.35, notes: [14], bend: -24 },
  perish: { seconds: 0.4, level: 0.5, notes: [-2, -6, -9, -14], beat: 0.08, ring: 1, air: [2500, 200] },
  arrive: { seconds: 0.4, level: 0.22, notes: [3, 10, 15], beat: 0.06, ring: 2 },
  point: { seconds: 0.5, level: 0.35, notes: [15, 22], beat: 0.09, ring: 4 },
  victory: { seconds: 0.9, level: 0.35, notes: [3, 7, 10, 15, 10, 15, 19, 22], beat: 0.12, ring: 2 },
} satisfies Record<string, Score>;

export type Noise = keyof typeof scores;

/** A fan of bolts lands all at once, and is heard as one. */
const leastGap = 0.05;

/** Nothing is heard from further off, in metres. */
const earshot = 45;

export class Sounds {
  readonly #hall: AudioNode;
  readonly #hiss: AudioBuffer;
  readonly #lastPlayed = new Map<Noise, number>();

  constructor(
    private readonly audio: AudioOutput,
    private readonly camera: Camera,
  ) {
    const { context, output } = audio;
    this.#hall = new DynamicsCompressorNode(context);
    const echo = new DelayNode(context, { delayTime: 0.19 });
    this.#hall
      .connect(echo)
      .connect(new GainNode(context, { gain: 0.14 }))
      .connect(output);
    this.#hall.connect(output);
    this.#hiss = synthesise(1.4, (_, hiss) => hiss, context.sampleRate);
  }

  play(name: Noise, from: Vec = this.camera.centre): void {
    const { context } = this.audio;
    const [now, offset] = [context.currentTime, minus(from, this.camera.centre)];
    const nearness = 1 - length(offset) / earshot;
    if (context.state !== "running" || nearness <= 0) return;
    if (now - (this.#lastPlayed.get(name) ?? -leastGap) < leastGap) return;
    this.#lastPlayed.set(name, now);

    const { seconds, level, notes = [], beat = 0, bend = 0, ring, air }: Score = scores[name];
    const side = new StereoPannerNode(context, { pan: Math.tanh(offset.x / 20) });
    side.connect(this.#hall);
    const sound = (source: AudioScheduledSourceNode, through: AudioNode, start: number) => {
      const fading = new GainNode(context, { gain: 0 });
      fading.gain.setTargetAtTime(0.4 * level * nearness ** 2, start, 0.003);
      fading.gain.setTargetAtTime(0, start + seconds / 6, seconds / 6);
      through.connect(fading).connect(side);
      run(source, start, seconds);
    };
    for (const [i, note] of notes.entries()) {
      const [start, frequency] = [now + i * beat, 440 * 2 ** (note / 12)];
      const tone = new OscillatorNode(context, { frequency });
      tone.detune.setValueAtTime(0, start).linearRampToValueAtTime(100 * bend, start + seconds);
      sound(tone, tone, start);
      if (!ring) continue;
      const overtone = new OscillatorNode(context, { frequency: frequency * ring });
      overtone.connect(new GainNode(context, { gain: frequency })).connect(tone.frequency);
      run(overtone, start, seconds);
    }
    if (air) {
      const hiss = new AudioBufferSourceNode(context, { buffer: this.#hiss, loop: true });
      const filter = new BiquadFilterNode(context, { Q: 4 });
      filter.frequency.setValueCurveAtTime([...air], now, seconds);
      sound(hiss, hiss.connect(filter), now);
    }
  }
}

function run(source: AudioScheduledSourceNode, start: number, seconds: number): void {
  source.start(start);
  source.stop(start + 1.2 * seconds);
}
