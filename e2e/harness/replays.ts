import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import type { Frame, GameSchema } from "../../web/sametick.ts";
import { until } from "./until.ts";

declare const window: { sametickReplay?: { tick: number; frame: Frame<GameSchema> } };

/** A frame of a replay, and how many ticks into it that is. */
export type Shown<S extends GameSchema> = Omit<Frame<S>, "players"> & { tick: number };

export const fixturePath = (game: string) => `internal/replay/testdata/${game}-v1.replay`;

export const fixture = (game: string) => readFileSync(fixturePath(game));

/** Drags a file over the page and lets it go. */
export function drop(page: Page, name: string, content: Buffer): Promise<void> {
  return page.evaluate(
    ({ name, encoded }) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(atob(encoded), (c) => c.charCodeAt(0))], name));
      for (const type of ["dragover", "drop"])
        document.body.dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true }));
    },
    { name, encoded: content.toString("base64") },
  );
}

/** Waits for a frame of a replay that passes a test, and returns it. */
export function replayed<S extends GameSchema>(
  page: Page,
  what: string,
  passes: (shown: Shown<S>) => unknown,
): Promise<Shown<S>> {
  return until(what, async () => {
    const shown = (await page.evaluate(async () => {
      await new Promise(requestAnimationFrame);
      const drawn = window.sametickReplay;
      return drawn && { ...drawn.frame, players: undefined, tick: drawn.tick };
    })) as Shown<S> | undefined;
    return shown && passes(shown) ? shown : undefined;
  });
}
