import type { Vector3Like } from "three";
import type { Mix } from "./mix.ts";
import { Dial, Spot } from "./spot.ts";
import type { Layer } from "./waves.ts";

/** In seconds, how long a loop stays connected after it is turned down. By then it has died away. */
const lingerTime = 0.25;

/** One loop. It is started at once, and left unconnected while it is silent, which spares the work. */
class Track {
  readonly #source: AudioBufferSourceNode;
  readonly #fader: GainNode;
  readonly #volume: Dial;
  /** When it last had any volume, if it is connected. */
  #heardAt: number | undefined;

  constructor(
    private readonly context: BaseAudioContext,
    private readonly output: AudioNode,
    buffer: AudioBuffer,
  ) {
    this.#source = new AudioBufferSourceNode(context, { buffer, loop: true });
    this.#fader = new GainNode(context);
    this.#source.connect(this.#fader);
    this.#volume = new Dial(context, this.#fader.gain);
    this.#volume.set(0);
    // Jets that played a loop in step would sound like one loud jet.
    this.#source.start(0, Math.random() * buffer.duration);
  }

  get connected(): boolean {
    return this.#heardAt !== undefined;
  }

  update({ volume, pitch }: Mix[Layer]): void {
    const now = this.context.currentTime;
    this.#volume.set(volume);
    if (volume > 0) {
      if (!this.connected) this.#fader.connect(this.output);
      this.#heardAt = now;
      this.#source.playbackRate.value = pitch; // A step in pitch makes no click, so it needs no dial.
    } else if (now - (this.#heardAt ?? now) > lingerTime) {
      this.#fader.disconnect();
      this.#heardAt = undefined;
    }
  }

  stop(): void {
    this.#source.stop();
  }
}

/** One jet's engine. Every layer is made and started in advance, so that none is late. */
export class Voice {
  readonly #spot: Spot;
  readonly #tracks: [Layer, Track][];

  constructor(context: BaseAudioContext, output: AudioNode, loops: ReadonlyMap<Layer, AudioBuffer>) {
    this.#spot = new Spot(context, output);
    this.#tracks = [...loops].map(([name, buffer]) => [name, new Track(context, this.#spot.input, buffer)]);
  }

  update(mix: Mix, place: Vector3Like): void {
    for (const [name, track] of this.#tracks) track.update(mix[name]);
    if (this.#tracks.some(([, track]) => track.connected)) this.#spot.place(place);
  }

  stop(): void {
    for (const [, track] of this.#tracks) track.stop();
    this.#spot.disconnect();
  }
}
