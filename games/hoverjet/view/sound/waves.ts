import { synthesise, type Wave } from "sametick";

const turn = 2 * Math.PI;
const hum = (t: number, hertz: number) => Math.sin(turn * hertz * t);
/** A tone that glides from one pitch toward another, most of the way in `seconds`. */
const glide = (t: number, from: number, to: number, seconds: number) =>
  Math.sin(turn * (to * t + (from - to) * seconds * (1 - Math.exp(-t / seconds))));
/** 1 at `start`, and dying away after it. */
const strike = (t: number, seconds: number, start = 0) => (t < start ? 0 : Math.exp((start - t) / seconds));

/** Every pitch in a loop is a whole number of hertz, so that it ends where it began. */
const loopSeconds = 2;

/** The root mean square of every loop, so that a layer's volume alone says how loud it is. */
const loopLevel = 0.1;

/** The layers of an engine's sound. */
const loops = {
  starter: (t, hiss) => hum(t, 1500) + 0.5 * hum(t, 750) + 0.6 * hum(t, 125) * (1 + hum(t, 25)) + 0.3 * hiss,
  igniter: (t, hiss) => (hiss + hum(t, 3100)) * strike(t % 0.125, 0.006),
  flame: (t, hiss, rumble) => (rumble + 0.12 * hiss) * (1 + 0.35 * hum(t, 19)) + 0.25 * hum(t, 44),
  idle: (t, hiss, rumble) =>
    0.2 * hum(t, 1100) + 0.06 * hum(t, 2205) + 0.3 * hum(t, 165) + 0.15 * hum(t, 333) + rumble + 0.15 * hiss,
  acceleration: (t, hiss, rumble) =>
    0.22 * hum(t, 1800) + 0.4 * hum(t, 90) + Math.tanh(2.5 * rumble) * (1 + 0.2 * hum(t, 31)) + 0.35 * hiss,
  hover: (t, hiss, rumble) => (hum(t, 240) + hum(t, 60) + rumble + 0.8 * hiss) * (1 + 0.6 * hum(t, 11)),
} satisfies Record<string, Wave>;

/** Each sound that happens once, with its length in seconds. */
const sounds = {
  primary: [
    0.22,
    (t, hiss, rumble) =>
      (0.55 * glide(t, 1700, 170, 0.025) + rumble) * strike(t, 0.05) + 0.6 * hiss * strike(t, 0.012),
  ],
  secondary: [
    0.8,
    (t, hiss, rumble) =>
      (1.4 * glide(t, 420, 48, 0.04) + 2 * rumble) * strike(t, 0.17) + hiss * strike(t, 0.04),
  ],
  hit: [
    0.35,
    (t, hiss) => 0.3 * (hum(t, 470) + hum(t, 1230) + hum(t, 2140)) * strike(t, 0.07) + hiss * strike(t, 0.02),
  ],
  scored: [0.12, (t) => 0.3 * glide(t, 1900, 2600, 0.02) * strike(t, 0.04)],
  bump: [
    0.5,
    (t, hiss, rumble) =>
      (glide(t, 150, 45, 0.03) + 1.5 * rumble) * strike(t, 0.1) + 0.3 * hiss * hum(t, 37) * strike(t, 0.15),
  ],
  explosion: [
    2.6,
    (t, hiss, rumble) =>
      (1.5 * glide(t, 130, 30, 0.12) + 4 * rumble) * (strike(t, 0.45) + 0.4 * strike(t, 0.5, 0.3)) +
      hiss * (strike(t, 0.08) + 0.4 * Math.abs(rumble) ** 3 * strike(t, 0.9)),
  ],
  canopy: [
    0.7,
    (t, hiss) =>
      0.2 * hiss * strike(t, 0.15) +
      0.1 * glide(t, 300, 520, 0.2) * strike(t, 0.25) +
      (0.6 * hum(t, 105) + 0.3 * hiss) * strike(t, 0.04, 0.38),
  ],
} satisfies Record<string, [number, Wave]>;

export type Layer = keyof typeof loops;
export type SoundName = keyof typeof sounds;

export function recordLoops(): Map<Layer, AudioBuffer> {
  return new Map(Object.entries(loops).map(([name, wave]) => [name as Layer, recordLoop(wave)]));
}

export function recordSounds(): Map<SoundName, AudioBuffer> {
  return new Map(
    Object.entries(sounds).map(([name, [seconds, wave]]) => [
      name as SoundName,
      synthesise(seconds, (t, hiss, rumble) => Math.tanh(wave(t, hiss, rumble)) * (1 - t / seconds)),
    ]),
  );
}

function recordLoop(wave: Wave): AudioBuffer {
  const buffer = synthesise(loopSeconds, wave);
  const samples = buffer.getChannelData(0);
  const level = Math.sqrt(samples.reduce((sum, sample) => sum + sample ** 2, 0) / samples.length);
  samples.set(samples.map((sample) => (sample * loopLevel) / level));
  return buffer;
}
