/** Turns presses and releases, which come at any time, into a state that holds for one frame. */
export class Buttons {
  /** What was held when the frame began, or was tapped during the one before. */
  down: ReadonlySet<string> = new Set();
  /** What went down between the last two frames. */
  pressed: ReadonlySet<string> = new Set();
  #held = new Set<string>();
  #fresh = new Set<string>();

  set(button: string, held: boolean): void {
    if (!held) {
      this.#held.delete(button);
    } else if (!this.#held.has(button)) {
      this.#held.add(button);
      this.#fresh.add(button);
    }
  }

  /** Lets go of everything, taps that no frame has seen included. */
  releaseAll(): void {
    this.#held.clear();
    this.#fresh.clear();
  }

  beginFrame(): void {
    this.down = new Set([...this.#held, ...this.#fresh]);
    this.pressed = this.#fresh;
    this.#fresh = new Set();
  }
}
