import type { Object3D } from "three";
import type { Jet } from "../schema.gen";
import { Engine, type Rules, soundness } from "../situation.ts";
import { inks, Sign } from "./sign.ts";

const [width, height] = [840, 300];

/** A bar is repainted when it has moved by one of this many steps. */
const barSteps = 40;

const engines = [
  ["ENGINE OFF", inks.dim],
  ["STARTUP", inks.caution],
  ["IDLE", inks.good],
  ["ACCELERATION", inks.good],
] as const;

/** A jet from above, nose up, in the order of its health: body, left wing, right wing, engine. */
const outlines = [
  "M0-78L15-38L18 38H-18L-15-38Z",
  "M-22-26L-82 30V46L-24 34Z",
  "M22-26L82 30V46L24 34Z",
  "M-18 44H18L13 72H-13Z",
];

/** The cockpit's panel: 0.7 m by 0.25 m, facing +Z. */
export class Instruments {
  readonly #sign = new Sign(0.7, width, height);
  readonly object: Object3D = this.#sign;

  constructor(private readonly rules: Rules) {}

  show(jet: Jet): void {
    const { rules } = this;
    const stepped = (share: number) => Math.floor(barSteps * Math.min(Math.max(share, 0), 1)) / barSteps;
    const started =
      jet.engine === Engine.startup ? 1 - jet.starting / rules.startupTime : Math.sign(jet.engine);
    const loaded = (wait: number, interval: number) =>
      jet.engine >= Engine.idle ? stepped(1 - wait / interval) : 0;
    const readings = {
      engine: jet.engine,
      started: stepped(started),
      speed: Math.round(Math.hypot(jet.vel.x, jet.vel.y, jet.vel.z)),
      altitude: Math.round(jet.altitude),
      throttle: stepped(jet.throttle),
      thrust: stepped(jet.thrust),
      primary: loaded(jet.primary, rules.primaryInterval),
      secondary: loaded(jet.secondary, rules.secondaryInterval),
      health: jet.health.map((_, part) => Math.ceil(barSteps * soundness(jet, part, rules)) / barSteps),
    };
    this.#sign.paint(readings, () => {
      this.#sign.box(0, 0, width, height, inks.track, 26);
      this.#sign.box(4, 4, width - 8, height - 8, inks.panel, 22);
      this.#figure(30, "SPEED m/s", readings.speed);
      this.#bar(30, 176, "THROTTLE", readings.throttle, inks.plain);
      this.#bar(30, 236, "THRUST", readings.thrust, inks.caution);
      this.#figure(580, "ALTITUDE m", readings.altitude);
      this.#gun(176, "GUNS", readings.primary);
      this.#gun(236, "CANNON", readings.secondary);
      this.#engine(readings.engine, readings.started);
      this.#damage(readings.health);
    });
  }

  #figure(x: number, label: string, value: number): void {
    this.#sign.write(label, x + 115, 38, 26, inks.dim);
    this.#sign.write(String(value), x + 115, 104, 88, inks.plain, "center", 230);
  }

  #bar(x: number, y: number, label: string, share: number, ink: string): void {
    this.#sign.write(label, x, y, 24, inks.dim, "left");
    this.#sign.box(x, y + 17, 230, 18, inks.track);
    this.#sign.box(x, y + 17, 230 * share, 18, ink);
  }

  #gun(y: number, label: string, loaded: number): void {
    this.#bar(580, y, label, loaded, loaded < 1 ? inks.caution : inks.good);
    if (loaded === 1) this.#sign.write("READY", 810, y, 24, inks.good, "right");
  }

  #engine(engine: number, started: number): void {
    const [name, ink] = engines[engine] ?? engines[0];
    this.#sign.write(name, width / 2, 40, 32, ink, "center", 260);
    this.#sign.box(300, 66, 240, 10, inks.track);
    this.#sign.box(300, 66, 240 * started, 10, ink);
  }

  #damage(health: number[]): void {
    const { pen } = this.#sign;
    pen.setTransform(1.2, 0, 0, 1.2, width / 2, 190);
    for (const [part, outline] of outlines.entries()) {
      const share = health[part] ?? 0;
      pen.fillStyle = share > 0 ? `hsl(${160 * share ** 1.5} 85% 62%)` : inks.track;
      pen.fill(new Path2D(outline));
    }
    pen.resetTransform();
  }
}
