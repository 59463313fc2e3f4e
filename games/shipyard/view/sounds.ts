import { type AudioOutput, synthesise, type Wave } from "sametick";
import { between } from "./plane.ts";

const sine = (cycles: number) => Math.sin(2 * Math.PI * cycles);
/** A tone that starts at `hertz` and falls by `rate`. */
const dive = (t: number, hertz: number, rate: number) => sine((hertz / rate) * (1 - Math.exp(-rate * t)));
const tune = (t: number, beat: number, ...hertz: number[]) =>
  0.4 * sine(t * (hertz[Math.floor(t / beat)] ?? 0)) * (1 - ((t / beat) % 1));

/** Each sound's length in seconds, and its wave. */
const waves = {
  cannon: [0.35, (t, hiss, rumble) => dive(t, 260, 14) + rumble + hiss * Math.exp(-40 * t)],
  gun: [0.09, (t, hiss) => 0.22 * Math.sign(dive(t, 1300, 22)) + 0.2 * hiss],
  torpedo: [0.8, (t, hiss, rumble) => 0.6 * dive(t, 130, 4) + rumble + hiss * t],
  hit: [0.16, (t, hiss) => 0.25 * (sine(t * 620) + sine(t * 1490) + hiss)],
  crack: [0.5, (t, hiss, rumble) => 1.5 * rumble + 0.4 * hiss * Math.abs(sine(t * 17))],
  blast: [1.8, (t, hiss, rumble) => dive(t, 110, 3) + 2.5 * rumble + hiss * Math.exp(-9 * t)],
  thrust: [0.3, (t, _, rumble) => rumble * Math.min(1, t * 8) * 0.5],
  alarm: [0.4, (t) => tune(t, 0.2, 880, 660)],
  tick: [0.07, (t) => 0.3 * sine(t * 1100)],
  bolt: [0.18, (t, hiss) => 0.7 * dive(t, 240, 16) + hiss * Math.exp(-70 * Math.abs(t - 0.04))],
  refuse: [0.25, (t) => 0.2 * Math.sign(sine(t * 110))],
  launch: [1.2, (t, _, rumble) => 0.4 * sine(t * (90 + 260 * t)) + rumble],
  fanfare: [1.5, (t) => tune(t, 0.16, 392, 523, 659, 784, 659, 784, 1047, 1047)],
} satisfies Record<string, [number, Wave]>;

export type SoundName = keyof typeof waves;

/** Works each sound out, sample by sample, when it is first played. */
export class Sounds {
  readonly #made = new Map<SoundName, { buffer: AudioBuffer; playedAt: number }>();

  constructor(private readonly audio: AudioOutput) {}

  /** Plays a sound, unless it was played in the last `gap` seconds. `pan` runs from -1, left, to 1. */
  play(name: SoundName, { volume = 1, pan = 0, gap = 0.04 } = {}): void {
    const { context } = this.audio;
    if (volume < 0.05) return;
    const sound = this.#made.get(name) ?? { buffer: make(name), playedAt: -Infinity };
    if (context.currentTime - sound.playedAt < gap) return;
    this.#made.set(name, { ...sound, playedAt: context.currentTime });
    this.audio.play(sound.buffer, { volume: 0.35 * volume, pan, detune: between(-60, 60) });
  }
}

function make(name: SoundName): AudioBuffer {
  const [seconds, wave] = waves[name];
  return synthesise(
    seconds,
    (t, hiss, rumble) => Math.tanh(wave(t, hiss, rumble)) * (1 - t / seconds) ** 1.5,
  );
}
