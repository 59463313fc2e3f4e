import { MathUtils } from "three";
import { minus, mix, plus, scatter, times, type Vec, vec, zero } from "./vec.ts";

/** A player sees the square of this many metres, whatever the window's shape: 36 m by 20 m on a wide screen. */
export const usualSpan = 27;

/** The furthest that a shake moves the picture, in metres. */
const hardestShake = 0.45;

/** How far past a map's bounds the picture reaches, in metres, unless the wizard goes further. */
const overlook = 4;

/** The furthest that the wizard is from the picture's middle, as a share of the way to its edge. */
const longestLeash = 0.6;

/** The part of the world that the window shows. */
export class Camera {
  /** The middle of the picture, shake included. */
  centre = zero;
  /** From the middle to the top right corner, in metres. */
  half = vec(1, 1);
  /** The page's pixels in a metre. */
  zoom = 1;
  #rest: Vec | undefined;
  #shake = 0;
  readonly #calm = matchMedia("(prefers-reduced-motion: reduce)");

  fit(root: HTMLElement, span: number): void {
    const [width, height] = [root.clientWidth || 1, root.clientHeight || 1];
    this.zoom = Math.sqrt(width * height) / span;
    this.half = times(vec(width, height), 0.5 / this.zoom);
  }

  /** Where to look: ahead of the wizard, but not at empty sky beyond the map, nor into the abyss. */
  framing(chest: Vec, lead: Vec, map: { min: Vec; max: Vec }, abyss: number): Vec {
    const { clamp } = MathUtils;
    const [wish, middle] = [plus(chest, lead), mix(map.min, map.max, 0.5)];
    const play = Math.max(0, map.max.x - middle.x + overlook - this.half.x);
    const x = clamp(wish.x, middle.x - play, middle.x + play);
    const y = Math.min(wish.y, map.max.y + overlook - this.half.y);
    const leash = times(this.half, longestLeash);
    return vec(
      clamp(x, chest.x - leash.x, chest.x + leash.x),
      Math.max(y, chest.y - leash.y, abyss + this.half.y),
    );
  }

  /** Keeps a free camera over the map, and out of the abyss. */
  confine({ x, y }: Vec, map: { min: Vec; max: Vec }, abyss: number): Vec {
    return vec(
      MathUtils.clamp(x, map.min.x, map.max.x),
      Math.max(Math.min(y, map.max.y), abyss + this.half.y),
    );
  }

  /** Eases toward a goal, and more gently up and down, so that a jump does not jog the picture. */
  follow(goal: Vec, dt: number): void {
    const { x, y } = this.#rest ?? goal;
    this.#rest = vec(MathUtils.damp(x, goal.x, 6, dt), MathUtils.damp(y, goal.y, 4, dt));
    this.#shake = MathUtils.damp(this.#shake, 0, 9, dt);
    this.centre = plus(this.#rest, scatter(this.#shake));
  }

  shake(metres: number): void {
    if (!this.#calm.matches) this.#shake = Math.min(hardestShake, this.#shake + metres);
  }

  /** Whether anything within `margin` metres of a place is in sight. */
  sees(place: Vec, margin = 0): boolean {
    const { x, y } = minus(place, this.centre);
    return Math.abs(x) < this.half.x + margin && Math.abs(y) < this.half.y + margin;
  }

  /** Where to draw something far away, which moves only `nearness` times as much as the ground does. */
  distant(place: Vec, nearness: number): Vec {
    return plus(place, mix(this.centre, zero, nearness));
  }

  toPage(place: Vec): Vec {
    const { x, y } = minus(place, this.centre);
    return times(vec(this.half.x + x, this.half.y - y), this.zoom);
  }

  /** Leaves out the shake, which would otherwise spoil the player's aim. */
  toWorld({ x, y }: Vec): Vec {
    return plus(this.#rest ?? zero, vec(x / this.zoom - this.half.x, this.half.y - y / this.zoom));
  }
}
