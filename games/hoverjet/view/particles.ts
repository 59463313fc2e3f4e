import type { Quality } from "sametick";
import { Vector3, type Vector3Like } from "three";
import { tint } from "./palette.ts";
import type { Look, Sprites } from "./sprites.ts";

/** Past this many, the oldest gives way. */
const mostParticles = { low: 600, high: 1600 };
const density = { low: 0.55, high: 1 };

/** A kind of particle. */
export interface Stuff extends Look {
  readonly seconds: number;
  /** At birth and at death. */
  readonly radius: readonly [number, number];
  readonly opacity: number;
  /** The speed at which it leaves its source, in any direction. */
  readonly speed: number;
  readonly drag: number;
  /** Upward acceleration. */
  readonly rise: number;
  /** The seconds of its path that show as a streak. */
  readonly streak: number;
}

function stuff(hex: string, own: Partial<Stuff>): Stuff {
  const usual = { glow: 0, seconds: 1, opacity: 1, speed: 1, drag: 2, rise: 0, streak: 0 };
  return { colour: tint(hex), radius: [1, 1], ...usual, ...own };
}

export const stuffs = {
  dust: stuff("#f0d9b8", { radius: [0.5, 2.2], opacity: 0.3, seconds: 0.9, rise: 1.5 }),
  dirt: stuff("#c99a6c", { radius: [0.6, 2.4], opacity: 0.7, speed: 5, rise: 3 }),
  fumes: stuff("#b9b6bd", { radius: [0.35, 1.6], opacity: 0.45, seconds: 1.3, rise: 2 }),
  smoke: stuff("#2b2830", { radius: [0.5, 2.3], opacity: 0.5, seconds: 1.9, speed: 1.6, rise: 5 }),
  flame: stuff("#ff6a14", { radius: [0.7, 0.15], glow: 0.5, seconds: 0.5, speed: 2.5, rise: 20 }),
  spark: stuff("#ffc75e", {
    radius: [0.12, 0.05],
    glow: 0.9,
    seconds: 0.45,
    speed: 20,
    rise: -9,
    streak: 0.05,
  }),
  muzzle: stuff("#ffb84d", { radius: [0.55, 0.8], glow: 0.6, seconds: 0.07, speed: 0, drag: 0 }),
  flash: stuff("#ffb54a", { radius: [1.3, 2.2], glow: 0.7, seconds: 0.14, speed: 0 }),
  blast: stuff("#ffe2a8", { radius: [9, 20], glow: 1, seconds: 0.35, speed: 0 }),
  fireball: stuff("#ff6a14", { radius: [2, 5], glow: 0.3, seconds: 1, speed: 17, drag: 3, rise: 4 }),
  soot: stuff("#332c33", { radius: [2, 7], opacity: 0.8, seconds: 2.8, speed: 14, rise: 3 }),
  ember: stuff("#ff9d3b", {
    radius: [0.3, 0.1],
    glow: 0.8,
    seconds: 1.7,
    speed: 42,
    drag: 0.9,
    rise: -12,
    streak: 0.09,
  }),
  shard: stuff("#23232b", { radius: [0.3, 0.25], seconds: 2, speed: 24, drag: 0.5, rise: -12, streak: 0.02 }),
};

interface Particle {
  stuff: Stuff;
  pos: Vector3;
  vel: Vector3;
  age: number;
  seconds: number;
}

/** Smoke, dust, fire and sparks. */
export class Particles {
  #alive: Particle[] = [];

  constructor(private readonly quality: Quality) {}

  /** A fraction of `count` is a chance, so a rate times a frame's length gives a steady stream. */
  emit(stuff: Stuff, count: number, at: Vector3Like, carried?: Vector3Like): void {
    const wanted = count === 1 ? 1 : Math.floor(count * density[this.quality] + Math.random());
    for (let i = 0; i < wanted; i++) {
      const vel = new Vector3().randomDirection().multiplyScalar(stuff.speed * (0.3 + 0.7 * Math.random()));
      if (carried) vel.add(carried);
      const seconds = stuff.seconds * (0.7 + 0.5 * Math.random());
      this.#alive.push({ stuff, pos: new Vector3().copy(at), vel, age: 0, seconds });
    }
  }

  clear(): void {
    this.#alive = [];
  }

  /** A particle is drawn before it ages, so that a flash is seen at any frame rate. */
  draw(sprites: Sprites, dt: number): void {
    const tail = new Vector3();
    this.#alive = this.#alive.slice(-mostParticles[this.quality]).filter((particle) => {
      const { stuff, pos, vel } = particle;
      const [spent, [young, old]] = [particle.age / particle.seconds, stuff.radius];
      tail.copy(vel).multiplyScalar(-stuff.streak);
      sprites.put(
        pos,
        young + (old - young) * Math.sqrt(spent),
        stuff,
        stuff.opacity * (1 - spent ** 1.5),
        tail,
      );
      pos.addScaledVector(vel, dt);
      vel.multiplyScalar(Math.exp(-stuff.drag * dt)).y += stuff.rise * dt;
      particle.age += dt;
      return particle.age < particle.seconds;
    });
  }
}
