import { type AudioOutput, synthesise } from "sametick";
import { type Camera, Vector3, type Vector3Like } from "three";

/** One voice: a tone, or noise through a filter, that slides between two pitches as it dies away. */
type Voice = readonly [
  wave: OscillatorType | "noise",
  fromHertz: number,
  toHertz: number,
  seconds: number,
  volume: number,
  delay?: number,
];

const notes = (wave: OscillatorType, gap: number, ...hertz: number[]): Voice[] =>
  hertz.map((pitch, i) => [wave, pitch, pitch, gap * 3, 0.2, i * gap]);

const recipes = {
  shot: [
    ["noise", 3200, 500, 0.11, 0.55],
    ["triangle", 240, 55, 0.1, 0.4],
    ["sawtooth", 1100, 200, 0.05, 0.07],
  ],
  hit: [["triangle", 1500, 1900, 0.06, 0.22]],
  blocked: [["square", 520, 380, 0.06, 0.06]],
  hurt: [
    ["sine", 150, 60, 0.16, 0.5],
    ["noise", 500, 200, 0.09, 0.4],
  ],
  death: [
    ["noise", 1600, 90, 0.6, 1],
    ["sawtooth", 260, 35, 0.5, 0.25],
  ],
  kill: notes("triangle", 0.07, 880, 1320, 1760),
  step: [["noise", 420, 160, 0.06, 0.2]],
  jump: [["sine", 190, 380, 0.1, 0.14]],
  land: [["noise", 300, 90, 0.12, 0.5]],
  dash: [["noise", 450, 3200, 0.3, 0.8]],
  shield: [
    ["sine", 220, 660, 0.5, 0.3],
    ["triangle", 330, 990, 0.9, 0.12],
  ],
  unload: [
    ["noise", 2400, 1500, 0.04, 0.5, 0.2],
    ["square", 190, 120, 0.05, 0.07, 0.24],
  ],
  load: [
    ["noise", 1500, 2800, 0.05, 0.6],
    ["square", 260, 420, 0.04, 0.08, 0.05],
  ],
  health: notes("sine", 0.07, 523, 659, 784),
  ammo: notes("triangle", 0.06, 392, 587),
  spawn: [["sine", 200, 900, 0.35, 0.18]],
  fanfare: notes("triangle", 0.15, 523, 659, 784, 1047, 784, 1047),
} satisfies Record<string, readonly Voice[]>;

export type SoundName = keyof typeof recipes;

/** More voices than this at once are a roar in which a new one would not be heard. */
const mostVoices = 48;

/** Synthesises every sound as it is played. */
export class Sounds {
  readonly #context: AudioContext;
  readonly #mix: AudioNode;
  readonly #noise: AudioBuffer;
  #voices = 0;

  constructor(
    { context, output }: AudioOutput,
    private readonly ears: Camera,
  ) {
    this.#context = context;
    this.#mix = new DynamicsCompressorNode(context);
    this.#mix.connect(new GainNode(context, { gain: 0.5 })).connect(output);
    this.#noise = synthesise(1, (_, hiss) => hiss, context.sampleRate);
  }

  /** Plays a sound from a place in the world, or else in the player's head. */
  play(name: SoundName, place?: Vector3Like): void {
    // A suspended context would save sounds up, and play them all when it resumes.
    if (this.#context.state !== "running" || (place && this.#voices > mostVoices)) return;
    const out = place ? this.#from(place) : this.#mix;
    for (const voice of recipes[name]) this.#sing(voice, out);
  }

  #from(place: Vector3Like): AudioNode {
    // The context's listener stays at the origin, facing as a camera does.
    const { x, y, z } = this.ears.worldToLocal(new Vector3().copy(place));
    const panner = new PannerNode(this.#context, {
      positionX: x,
      positionY: y,
      positionZ: z,
      refDistance: 4,
    });
    panner.connect(this.#mix);
    return panner;
  }

  #sing([wave, from, to, seconds, volume, delay = 0]: Voice, out: AudioNode): void {
    const context = this.#context;
    const start = context.currentTime + delay;
    const source =
      wave === "noise"
        ? new AudioBufferSourceNode(context, { buffer: this.#noise, playbackRate: 0.8 + Math.random() * 0.4 })
        : new OscillatorNode(context, { type: wave });
    const pitched =
      source instanceof OscillatorNode ? source : new BiquadFilterNode(context, { type: "bandpass", Q: 0.8 });
    if (pitched !== source) source.connect(pitched);
    pitched.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, start + seconds);

    const envelope = new GainNode(context, { gain: 0 });
    envelope.gain
      .setValueAtTime(0, start)
      .linearRampToValueAtTime(volume, start + 0.004)
      .exponentialRampToValueAtTime(0.002, start + seconds);
    pitched.connect(envelope).connect(out);
    this.#voices++;
    source.onended = () => {
      this.#voices--;
      envelope.disconnect();
    };
    source.start(start);
    source.stop(start + seconds);
  }
}
