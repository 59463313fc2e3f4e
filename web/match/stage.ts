import { byId, element } from "../dom.ts";
import type { GameFiles } from "../download.ts";
import type { Scene } from "../engine/report.ts";
import type { Frame, GameSchema, Page, View } from "../sametick.ts";
import type { Frames } from "./frames.ts";
import { Presence } from "./presence.ts";
import { Speaker } from "./speaker.ts";

export const stageElement = byId("stage", HTMLElement);

/** What a frame has that its scene does not tell. */
type Viewing = Pick<Frame<GameSchema>, "realDt" | "speed" | "players" | "me" | "cut" | "jumped">;

/** One run of a game's view, with the element, the sound and the frames that are lent to it. */
export class Stage {
  readonly speaker: Speaker;
  readonly #presence = new Presence();
  readonly #view: View<GameSchema>;
  readonly #running = new AbortController();
  #time = 0;

  constructor(
    game: GameFiles,
    frames: Frames,
    lent: Omit<Page<GameSchema>, "root" | "data" | "audio" | "runFramesFrom">,
  ) {
    const { signal } = this.#running;
    const root = element("div", { className: "view" });
    stageElement.replaceChildren(root);
    this.speaker = new Speaker(signal);
    signal.addEventListener("abort", () => frames.runFrom());
    this.#view = game.start({
      ...lent,
      root,
      data: game.definition.data,
      audio: this.speaker,
      // A WebXR session ends some time after its view, when the frames may be another view's.
      runFramesFrom: (loop) => {
        if (!signal.aborted) frames.runFrom(loop);
      },
    });
  }

  input(dt: number): object {
    return this.#view.input(dt);
  }

  /** Makes the view's next frame of a scene. */
  nextFrame(scene: Scene, viewing: Viewing): Frame<GameSchema> {
    const dt = viewing.realDt * viewing.speed;
    this.#time += dt;
    // Only the view knows its game's types.
    return {
      ...viewing,
      dt,
      time: this.#time,
      ...(scene as object),
      ...this.#presence.compare(scene.entities),
    } as Frame<GameSchema>;
  }

  draw(frame: Frame<GameSchema>): void {
    this.#view.draw(frame);
  }

  stop(): void {
    try {
      this.#view.stop?.();
    } finally {
      this.#running.abort();
      stageElement.replaceChildren();
    }
  }
}

/** Applies a view's style sheet until the signal is aborted. */
export async function applyStyle(address: string, signal: AbortSignal): Promise<void> {
  if (!address || signal.aborted) return;
  const link = element("link", { rel: "stylesheet", href: address });
  signal.addEventListener("abort", () => link.remove());
  await new Promise((resolve, reject) => {
    link.onload = resolve;
    link.onerror = () => reject(new Error(`${address} did not load`));
    document.head.append(link);
  });
}
