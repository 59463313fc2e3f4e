import type { FrameLoop } from "../sametick.ts";

/** In seconds. After a stall, a view's own animations take one modest step and not a leap. */
const maxFrameTime = 0.25;

/** What a loop's first frame is taken to have lasted, since views divide by the time. */
const firstFrameMs = 16;

/** Runs a match's frames from one loop at a time: the window's, or one that the view lends. */
export class Frames {
  readonly #window = new WindowLoop();
  #loop: FrameLoop | undefined;

  /** `frame` is given the seconds since the last one, and `failed` whatever it throws. */
  constructor(
    private readonly frame: (dt: number) => void,
    private readonly failed: (problem: unknown) => void,
    private readonly signal: AbortSignal,
  ) {
    signal.addEventListener("abort", () => this.#loop?.setAnimationLoop(null));
  }

  runFrom(loop: FrameLoop = this.#window): void {
    if (this.signal.aborted || loop === this.#loop) return;
    this.#loop?.setAnimationLoop(null);
    this.#loop = loop;
    // Two loops need not share a clock, so each is timed from its own first call.
    let last: number | undefined;
    loop.setAnimationLoop((now) => {
      const dt = Math.min((now - (last ?? now - firstFrameMs)) / 1000, maxFrameTime);
      last = now;
      try {
        this.frame(dt);
      } catch (problem) {
        this.failed(problem);
      }
    });
  }
}

class WindowLoop implements FrameLoop {
  #request = 0;

  setAnimationLoop(frame: ((now: number) => void) | null): void {
    cancelAnimationFrame(this.#request);
    if (!frame) return;
    this.#request = requestAnimationFrame((now) => {
      this.setAnimationLoop(frame);
      frame(now);
    });
  }
}
