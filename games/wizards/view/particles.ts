import type { Quality } from "sametick";
import { MathUtils } from "three";
import type { Art } from "./art/brush.ts";
import type { Camera } from "./camera.ts";
import { tint } from "./layer.ts";
import type { Sprites } from "./sprites.ts";
import { above, bearing, plus, scatter, times, type Vec, zero } from "./vec.ts";

const defaults = {
  colour: "#ffffff",
  alpha: 1,
  /** How far it adds light rather than covering. */
  glow: 0,
  seconds: 0.5,
  /** At its birth and at its end. */
  size: 1,
  endSize: 0,
  /** Stretches it along its angle. */
  wide: 1,
  vel: zero,
  gravity: 0,
  drag: 0,
  /** Left out, it points the way that it moves. */
  angle: undefined as number | undefined,
  spin: 0,
};

export type Mote = Partial<typeof defaults>;

/** Past this many, trails and sprays are left out. What tells of a spell, such as its sigil, never is. */
const mostMotes = { low: 300, high: 1200 };

/** Sparks, smoke, debris and flourishes, which move by themselves until they fade. */
export class Particles {
  #motes: (typeof defaults & { art: Art; pos: Vec; age: number })[] = [];

  constructor(
    private readonly camera: Camera,
    private readonly quality: Quality,
  ) {}

  add(art: Art, pos: Vec, mote: Mote): void {
    this.#motes.push({ ...defaults, ...mote, art, pos, age: 0 });
  }

  clear(): void {
    this.#motes = [];
  }

  /** Throws out motes of varied size and life at up to `speed`. A fraction of a `count` is a chance of one. */
  spray(art: Art, pos: Vec, count: number, speed: number, mote: Mote): void {
    if (!this.camera.sees(pos, 5)) return;
    const { size, endSize, seconds, vel, spin } = { ...defaults, ...mote };
    for (let left = count - Math.random(); left > 0 && this.#motes.length < mostMotes[this.quality]; left--) {
      const scale = MathUtils.randFloat(0.6, 1.25);
      this.add(art, pos, {
        ...mote,
        size: size * scale,
        endSize: endSize * scale,
        seconds: seconds * MathUtils.randFloat(0.6, 1.2),
        vel: plus(vel, scatter(speed)),
        ...(spin && { angle: 7 * Math.random(), spin: MathUtils.randFloatSpread(2 * spin) }),
      });
    }
  }

  draw(sprites: Sprites, dt: number): void {
    for (const mote of this.#motes) {
      const spent = mote.age / mote.seconds;
      // What grows does so at once, as a blast does, and what shrinks holds its size for a while.
      const eased = mote.endSize > mote.size ? 1 - (1 - spent) ** 3 : spent ** 2;
      sprites.put(mote.art, mote.pos, {
        size: MathUtils.lerp(mote.size, mote.endSize, eased),
        wide: mote.wide,
        angle: (mote.angle ?? bearing(mote.vel)) + mote.spin * mote.age,
        tint: tint(mote.colour, mote.alpha * Math.min(1, 2 * (1 - spent)), mote.glow),
      });
      mote.vel = times(above(mote.vel, -mote.gravity * dt), Math.exp(-mote.drag * dt));
      mote.pos = plus(mote.pos, times(mote.vel, dt));
      mote.age += dt;
    }
    this.#motes = this.#motes.filter((mote) => mote.age < mote.seconds);
  }
}
