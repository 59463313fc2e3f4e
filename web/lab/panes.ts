import { byId, element, setText } from "../dom.ts";
import { Brush } from "./brush.ts";
import { Field } from "./field.ts";
import { machines, type Pane, type Picture, type Settings, type Sizes } from "./picture.ts";

/** One machine's card: its field, how late it is, and its list of shots. */
class Card {
  readonly field: Field;
  readonly #delay: HTMLElement;
  readonly #shots: HTMLElement;
  #listed = "";

  constructor(machine: string, sizes: Sizes) {
    this.field = new Field(new Brush(byId(`field-${machine}`, HTMLCanvasElement), sizes));
    this.#delay = byId(`delay-${machine}`, HTMLElement);
    this.#shots = byId(`shots-${machine}`, HTMLElement);
  }

  showDelay(ms: number | null | undefined): void {
    setText(this.#delay, typeof ms === "number" ? `${Math.round(ms)} ms` : "…");
  }

  listShots({ shots = [] }: Pane): void {
    const listed = JSON.stringify(shots);
    if (listed === this.#listed) return;
    this.#listed = listed;
    this.#shots.replaceChildren(
      ...shots.map(({ hit, agrees }) => {
        const title = `${hit ? "Hit" : "Miss"}${agrees ? "" : ", but counted otherwise"}`;
        return element("li", { title, className: `${hit ? "hit" : ""} ${agrees ? "" : "disputed"}` });
      }),
    );
  }
}

/** The three machines, side by side. */
export class Panes {
  readonly #cards: Card[];
  /** That of A's screen, which is the one that takes a pointer. */
  readonly brush: Brush;

  constructor(sizes: Sizes) {
    const a = new Card(machines[0], sizes);
    this.#cards = [a, ...machines.slice(1).map((machine) => new Card(machine, sizes))];
    this.brush = a.field.brush;
  }

  restart(): void {
    for (const card of this.#cards) {
      card.field.restart();
      card.showDelay(null);
    }
  }

  draw({ time, panes, samples }: Picture, settings: Settings): void {
    const sample = samples?.at(-1);
    panes.forEach((pane, i) => {
      const card = this.#cards[i];
      card?.field.draw(time, pane, panes[2], settings);
      card?.listShots(pane);
      if (sample) card?.showDelay(sample.delay[i]);
    });
  }
}
