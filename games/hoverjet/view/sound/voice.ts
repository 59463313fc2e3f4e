import type { Vector3Like } from "three";
import type { Mix } from "./mix.ts";
import { Dial, Spot } from "./spot.ts";
import type { Layer } from "./waves.ts";

/** One jet's engine. Every layer runs all the time, silently until it is wanted, so that none is late. */
export class Voice {
  readonly #spot: Spot;
  readonly #layers: { name: Layer; source: AudioBufferSourceNode; volume: Dial; pitch: Dial }[];

  constructor(context: BaseAudioContext, output: AudioNode, loops: ReadonlyMap<Layer, AudioBuffer>) {
    this.#spot = new Spot(context, output);
    this.#layers = [...loops].map(([name, buffer]) => {
      const source = new AudioBufferSourceNode(context, { buffer, loop: true });
      const fader = new GainNode(context);
      source.connect(fader).connect(this.#spot.input);
      // Jets that played a loop in step would sound like one loud jet.
      source.start(0, Math.random() * buffer.duration);
      const volume = new Dial(context, fader.gain);
      volume.set(0);
      return { name, source, volume, pitch: new Dial(context, source.playbackRate) };
    });
  }

  update(mix: Mix, place: Vector3Like): void {
    this.#spot.place(place);
    for (const { name, volume, pitch } of this.#layers) {
      volume.set(mix[name].volume);
      pitch.set(mix[name].pitch);
    }
  }

  stop(): void {
    for (const { source } of this.#layers) source.stop();
    this.#spot.disconnect();
  }
}
