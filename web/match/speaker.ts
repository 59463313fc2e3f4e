import type { AudioOutput } from "../sametick.ts";
import { Stored } from "../storage.ts";
import { clamp } from "../view/numbers.ts";

const muted = new Stored("localStorage", "sametick.muted");

/** The sound of one view. Closing it ends everything that the view left playing. */
export class Speaker implements AudioOutput {
  readonly context = new AudioContext();
  readonly output = new GainNode(this.context);
  #limiter: AudioNode | undefined;

  constructor(signal: AbortSignal) {
    this.output.connect(this.context.destination);
    this.refresh();
    // After a reload the browser keeps sound off until the player does something.
    for (const gesture of ["keydown", "pointerdown"]) {
      window.addEventListener(gesture, () => void this.context.resume(), { signal });
    }
    signal.addEventListener("abort", () => void this.context.close());
  }

  play(buffer: AudioBuffer, { volume = 1, pan = 0, detune = 0 } = {}): void {
    const { context } = this;
    // A suspended context would save sounds up, and play them all when it resumes.
    if (context.state !== "running") return;
    if (!this.#limiter) {
      this.#limiter = new DynamicsCompressorNode(context);
      this.#limiter.connect(this.output);
    }
    const source = new AudioBufferSourceNode(context, { buffer, detune });
    source
      .connect(new GainNode(context, { gain: volume }))
      .connect(new StereoPannerNode(context, { pan: clamp(pan, -1, 1) }))
      .connect(this.#limiter);
    source.start();
  }

  /** Follows the player's choice. */
  refresh(): void {
    this.output.gain.value = soundIsOn() ? 1 : 0;
  }
}

export function soundIsOn(): boolean {
  return muted.value === "";
}

export function rememberSound(on: boolean): void {
  muted.value = on ? "" : "yes";
}
