import { element, Stored, setText } from "sametick";
import type { Deed } from "./hand.ts";
import { button, div } from "./panel.ts";

const finished = new Stored("localStorage", "shipyard.tutorial");

const steps: [Deed | "ready", string][] = [
  ["place", "Drag an engine or a weapon from the shelf to a lit cell beside your red core."],
  ["turn", "Point at it and press R to turn it. Engines push, and weapons fire, the way that they point."],
  ["move", "Drag it to another cell. To be rid of a module, drag it to the scrap bin."],
  ["ready", "Add all that you can, and shield the core: lose it and you are out. Then press Ready."],
];

/** A first-time player's lesson. Each step waits until they have done it. */
export class Tutorial {
  readonly #title = element("h2", {});
  readonly #text = div("");
  readonly element = div(
    "card tutorial",
    this.#title,
    this.#text,
    button("Skip tutorial", () => this.#go(steps.length)),
  );
  #step = 0;

  constructor() {
    this.#go(finished.value ? steps.length : 0);
  }

  did(deed: Deed | "ready"): void {
    const awaited = steps[this.#step]?.[0];
    if (deed === awaited || (deed === "scrap" && awaited === "move")) this.#go(this.#step + 1);
  }

  #go(step: number): void {
    this.#step = step;
    this.element.hidden = step === steps.length;
    // The last step needs no teaching, and the countdown may cut it short.
    if (step >= steps.length - 1) finished.value = "done";
    setText(this.#title, `Step ${step + 1} of ${steps.length}`);
    setText(this.#text, steps[step]?.[1] ?? "");
  }
}
