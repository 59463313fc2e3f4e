import type { Vector3Like } from "three";

/** In metres. A jet is this big, so one that is no further off is heard at full volume and in both ears. */
const sourceSize = 10;

/** In hertz, the highest that is heard of a sound close by; and in metres, how much air halves that. */
const [clearest, muffling] = [16_000, 120];

/** The share of those hertz that the head takes from a sound straight behind it. */
const headShadow = 0.6;

/** In seconds: long enough to hide the steps between frames, and too short to be heard as a delay. */
const easing = 0.012;

/** Moves one parameter to a value for each frame. It jumps to the first. */
export class Dial {
  #value: number | undefined;

  constructor(
    private readonly context: BaseAudioContext,
    private readonly parameter: AudioParam,
  ) {}

  set(value: number): void {
    if (this.#value === undefined) this.parameter.value = value;
    else if (value !== this.#value) this.parameter.setTargetAtTime(value, this.context.currentTime, easing);
    this.#value = value;
  }
}

/** A place from which sound comes. The context's listener stays at the origin, facing as a camera does. */
export class Spot {
  readonly input: BiquadFilterNode;
  readonly #panner: PannerNode;
  readonly #dials: Record<"x" | "y" | "z" | "cutOff", Dial>;

  /** A sound with a `carry` of 2 is heard as loudly from twice as far. */
  constructor(context: BaseAudioContext, output: AudioNode, carry = 1) {
    this.input = new BiquadFilterNode(context, { Q: -3 });
    this.#panner = new PannerNode(context, { refDistance: carry * sourceSize });
    this.input.connect(this.#panner).connect(output);
    const dial = (parameter: AudioParam) => new Dial(context, parameter);
    const { positionX, positionY, positionZ } = this.#panner;
    for (const parameter of [positionX, positionY, positionZ, this.input.frequency])
      parameter.automationRate = "k-rate"; // Once a block is as good to the ear, and far less work.
    this.#dials = {
      x: dial(positionX),
      y: dial(positionY),
      z: dial(positionZ),
      cutOff: dial(this.input.frequency),
    };
  }

  /** Takes a place in the listener's own axes. */
  place({ x, y, z }: Vector3Like): void {
    const distance = Math.hypot(x, y, z);
    const behind = Math.max(z, 0) / (distance + sourceSize);
    this.#dials.x.set(x);
    this.#dials.y.set(y);
    // Panning tells only left from right, so the depth is free to keep near sounds out of a single ear.
    this.#dials.z.set(-Math.hypot(z, sourceSize / 2));
    const highest = Math.min(clearest, this.input.frequency.maxValue);
    this.#dials.cutOff.set((highest * (1 - headShadow * behind)) / (1 + distance / muffling));
  }

  disconnect(): void {
    this.#panner.disconnect();
  }
}
