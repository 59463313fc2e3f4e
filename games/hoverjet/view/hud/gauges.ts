import { setText } from "sametick";
import type { Jet } from "../schema.gen";
import { Engine, type Rules, soundness } from "../situation.ts";
import type { SteeringMode } from "../steering.ts";
import { fill, part } from "./parts.ts";

const engineStates = ["Off", "Startup", "Idle", "Acceleration"];

/** The panel in a corner of the screen: the engine, speed, altitude, both guns, and damage by part. */
export class Gauges {
  readonly element: HTMLElement;
  readonly #engine = part("engine");
  readonly #speed = part("speed figure");
  readonly #altitude = part("altitude figure");
  readonly #steering = part("steering");
  readonly #bars = {
    throttle: part("throttle bar"),
    primary: part("primary bar"),
    secondary: part("secondary bar"),
  };
  readonly #parts = ["body", "left-wing", "right-wing", "tail"].map((name) => part(name));

  constructor(private readonly rules: Rules) {
    const { throttle, primary, secondary } = this.#bars;
    const dials = [part("dial", this.#speed, "m/s"), part("dial", this.#altitude, "m altitude")];
    this.element = part(
      "gauges",
      part("side", part("damage", ...this.#parts), ...dials),
      part(
        "side",
        part("rows", this.#engine, "Throttle", throttle, this.#steering),
        part("rows", "Guns", primary, "Cannon", secondary),
      ),
    );
  }

  draw(jet: Jet | undefined, steering: SteeringMode | undefined): void {
    this.element.hidden = !jet;
    if (!jet) return;
    const { rules } = this;
    const state = engineStates[jet.engine] ?? "";
    setText(this.#engine, jet.engine === Engine.startup ? `${state} ${jet.starting.toFixed(1)} s` : state);
    this.#engine.classList.toggle("waiting", jet.engine < Engine.idle);
    setText(this.#speed, Math.hypot(jet.vel.x, jet.vel.y, jet.vel.z).toFixed(0));
    setText(this.#altitude, jet.altitude.toFixed(0));
    setText(this.#steering, steering ? `Mouse: ${steering}` : "");
    fill(this.#bars.throttle, jet.throttle);
    for (const [bar, left] of [
      [this.#bars.primary, jet.primary / rules.primaryInterval],
      [this.#bars.secondary, jet.secondary / rules.secondaryInterval],
    ] as const) {
      fill(bar, jet.engine < Engine.idle ? 0 : 1 - left);
      bar.classList.toggle("waiting", left > 0);
    }
    for (const [index, shape] of this.#parts.entries()) fill(shape, soundness(jet, index, rules));
  }
}
