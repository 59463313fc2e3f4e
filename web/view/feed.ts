import type { Frame, GameSchema } from "../sametick.ts";

/** Keeps the latest lines of news in an element, such as who shot whom, each for some of the game's seconds. */
export class Feed {
  #shown: { line: Element; until: number }[] = [];

  constructor(
    readonly element: Element,
    private readonly keep: { readonly lines: number; readonly seconds: number },
  ) {}

  /** Call it in each frame, with that frame's new lines. A replay's seek drops the old ones. */
  update({ time, jumped }: Pick<Frame<GameSchema>, "time" | "jumped">, news: readonly Element[]): void {
    const old = this.#shown.length;
    this.#shown.push(...news.map((line) => ({ line, until: time + this.keep.seconds })));
    this.element.append(...news);
    this.#shown = this.#shown.filter(({ line, until }, i, all) => {
      const kept = until > time && all.length - i <= this.keep.lines && !(jumped && i < old);
      if (!kept) line.remove();
      return kept;
    });
  }
}
