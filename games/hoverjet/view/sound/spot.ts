import type { Vector3Like } from "three";

/** In metres. A jet is this big, so one that is no further off is heard at full volume and in both ears. */
const sourceSize = 10;

/** In hertz, the highest that is heard of a sound close by; and in metres, how much air halves that. */
const [clearest, muffling] = [16_000, 120];

/** The share of those hertz that the head takes from a sound straight behind it. */
const headShadow = 0.6;

/** In seconds: long enough to hide the steps between frames, and too short to be heard as a delay. */
const easing = 0.012;

/** A change in volume of less than this share is not heard, and is not worth a ramp. */
const leastChange = 0.03;

/** Eases a volume toward a value for each frame. It jumps to the first. */
export class Dial {
  #value: number | undefined;

  constructor(
    private readonly context: BaseAudioContext,
    private readonly parameter: AudioParam,
  ) {}

  set(value: number): void {
    if (this.#value === undefined) this.parameter.value = value;
    else if (Math.abs(value - this.#value) <= leastChange * value) return;
    else this.parameter.setTargetAtTime(value, this.context.currentTime, easing);
    this.#value = value;
  }
}

/** A place from which sound comes. It is panned by two faders, which are cheaper to move than a PannerNode. */
export class Spot {
  readonly input: BiquadFilterNode;
  readonly #merger: AudioNode;
  readonly #left: Dial;
  readonly #right: Dial;

  /** A sound with a `carry` of 2 is heard as loudly from twice as far. */
  constructor(
    context: BaseAudioContext,
    output: AudioNode,
    private readonly carry = 1,
  ) {
    this.input = new BiquadFilterNode(context, { Q: -3 });
    this.input.frequency.automationRate = "k-rate";
    this.#merger = new ChannelMergerNode(context, { numberOfInputs: 2 });
    this.#merger.connect(output);
    const ear = (channel: number) => {
      const fader = new GainNode(context);
      this.input.connect(fader).connect(this.#merger, 0, channel);
      return new Dial(context, fader.gain);
    };
    [this.#left, this.#right] = [ear(0), ear(1)];
  }

  /** Takes a place in the listener's own axes, which are a camera's. */
  place({ x, y, z }: Vector3Like): void {
    const distance = Math.hypot(x, y, z);
    const volume = Math.min((this.carry * sourceSize) / distance, 1);
    // From 0 at the left to a quarter turn at the right. A source has a size, so a near one reaches both ears.
    const pan = Math.PI / 4 + Math.atan2(x, Math.hypot(y, z, sourceSize / 2)) / 2;
    this.#left.set(volume * Math.cos(pan));
    this.#right.set(volume * Math.sin(pan));

    const { frequency } = this.input;
    const behind = Math.max(z, 0) / (distance + sourceSize);
    frequency.value =
      (Math.min(clearest, frequency.maxValue) * (1 - headShadow * behind)) / (1 + distance / muffling);
  }

  disconnect(): void {
    this.#merger.disconnect();
  }
}
