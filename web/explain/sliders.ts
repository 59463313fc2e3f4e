import { element } from "../dom.ts";
import type { Harm } from "../net/hindrance.ts";
import { section } from "./section.ts";

class Slider {
  readonly input: HTMLInputElement;
  readonly root: HTMLElement;
  readonly #figure = element("output", { ariaHidden: "true" });

  constructor(
    name: string,
    most: number,
    step: number,
    private readonly unit: string,
  ) {
    this.input = element("input", { type: "range", min: "0", max: `${most}`, step: `${step}`, value: "0" });
    this.root = element("label", { className: "slider" }, name, this.input, this.#figure);
  }

  read(): number {
    this.#figure.value = `+${this.input.value}${this.unit}`;
    return this.input.valueAsNumber;
  }
}

/** The sliders that worsen the player's own connection. `changed` is also called at once. */
export function sliders(changed: (harm: Harm) => void): HTMLElement {
  const roundTrip = new Slider("Add delay", 800, 10, " ms");
  const jitter = new Slider("Add jitter", 100, 5, " ms");
  const loss = new Slider("Add loss", 30, 1, "%");
  const all = [roundTrip, jitter, loss];
  const update = () =>
    changed({ roundTrip: roundTrip.read(), jitter: jitter.read(), loss: loss.read() / 100 });
  const reset = element("button", { type: "button" }, "Reset");
  reset.addEventListener("click", () => {
    for (const { input } of all) input.value = "0";
    update();
  });
  const root = section("Worsen this connection", reset, ...all.map((slider) => slider.root));
  root.addEventListener("input", update);
  update();
  return root;
}
