import type { Sound } from "../sametick.ts";
import { Stored } from "../storage.ts";

const muted = new Stored("localStorage", "sametick.muted");

/** The sound of one view. Closing it ends everything that the view left playing. */
export class Speaker implements Sound {
  readonly context = new AudioContext();
  readonly output = new GainNode(this.context);

  constructor(signal: AbortSignal) {
    this.output.connect(this.context.destination);
    this.refresh();
    // After a reload the browser keeps sound off until the player does something.
    for (const gesture of ["keydown", "pointerdown"]) {
      window.addEventListener(gesture, () => void this.context.resume(), { signal });
    }
    signal.addEventListener("abort", () => void this.context.close());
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
