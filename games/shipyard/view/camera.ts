import { Canvas2D, type Quality, wrapAngle } from "sametick";
import type { Sprite } from "./modules.ts";
import type { Pen } from "./paint.ts";
import { add, ahead, between, origin, turn, type Vec } from "./plane.ts";

/** A critically damped spring. It is solved exactly for a goal in steady motion, so frame rate does not matter. */
class Spring {
  value = 0;
  #speed = 0;
  #goal = 0;

  constructor(readonly stiffness: number) {}

  jump(goal: number): void {
    [this.value, this.#goal, this.#speed] = [goal, goal, 0];
  }

  pull(goal: number, dt: number): void {
    const pace = (goal - this.#goal) / dt;
    const lag = (2 * pace) / this.stiffness;
    const [gap, closing] = [this.value - this.#goal + lag, this.#speed - pace];
    const [swing, decay] = [(closing + this.stiffness * gap) * dt, Math.exp(-this.stiffness * dt)];
    this.value = goal - lag + (gap + swing) * decay;
    this.#speed = pace + (closing - this.stiffness * swing) * decay;
    this.#goal = goal;
  }
}

/** The canvas, and the part of space that it shows. */
export class Camera {
  readonly pen: Pen;
  readonly canvas: HTMLCanvasElement;
  readonly quality: Quality;
  pos = origin;
  /** The canvas's pixels in a metre. */
  zoom = 1;
  /** In metres. It dies away by itself. */
  shake = 0;
  readonly #springs = { x: new Spring(5), y: new Spring(5), angle: new Spring(7), span: new Spring(1.5) };
  readonly #surface: Canvas2D;

  constructor(page: { root: HTMLElement; quality: Quality }) {
    this.#surface = new Canvas2D(page);
    [this.pen, this.canvas, this.quality] = [this.#surface.pen, this.#surface.element, page.quality];
  }

  /** The canvas's pixels in one of the page's. */
  get density(): number {
    return this.#surface.density;
  }

  get angle(): number {
    return this.#springs.angle.value;
  }

  /** The distance from the middle to a corner, in the canvas's pixels. */
  get reach(): number {
    return Math.hypot(this.canvas.width, this.canvas.height) / 2;
  }

  /** Moves toward a pose, or with `cut` goes straight there. `span` is about how many metres are in sight. */
  follow(pos: Vec, angle: number, span: number, dt: number, cut: boolean): void {
    const springs = this.#springs;
    const goals = { ...pos, span, angle: this.angle + wrapAngle(angle - this.angle) };
    for (const key of ["x", "y", "angle", "span"] as const) {
      if (cut) springs[key].jump(goals[key]);
      else if (dt > 0) springs[key].pull(goals[key], dt);
    }
    this.shake *= Math.exp(-7 * dt);
    this.pos = add({ x: springs.x.value, y: springs.y.value }, ahead(between(0, 7), this.shake));

    this.#surface.fit();
    this.zoom = Math.sqrt(this.canvas.width * this.canvas.height) / springs.span.value;
  }

  /** Where a place is on the canvas. */
  project(place: Vec): Vec {
    const { x, y } = turn(add(place, this.pos, -1), -this.angle);
    return { x: this.canvas.width / 2 + x * this.zoom, y: this.canvas.height / 2 - y * this.zoom };
  }

  /** Puts the pen on a body, in metres with its nose up. Returns whether any of `radius` is in sight. */
  enter(place: Vec, angle: number, radius: number): boolean {
    const { x, y } = this.project(place);
    const [across, margin] = [turn({ x: this.zoom, y: 0 }, this.angle - angle), radius * this.zoom];
    if (Math.min(x, y, this.canvas.width - x, this.canvas.height - y) < -margin) return false;
    this.pen.setTransform(across.x, across.y, -across.y, across.x, x, y);
    return true;
  }

  stamp({ image, size, middle }: Sprite, place: Vec, angle: number): void {
    if (this.enter(add(place, turn(middle, angle)), angle, Math.hypot(size.x, size.y) / 2))
      this.pen.drawImage(image, -size.x / 2, -size.y / 2, size.x, size.y);
  }
}
