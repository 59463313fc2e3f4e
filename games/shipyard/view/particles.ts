import type { Camera } from "./camera.ts";
import type { Sprite } from "./modules.ts";
import { colours, glow, haze, picture } from "./paint.ts";
import { add, ahead, between, origin, type Vec } from "./plane.ts";

export interface Motion {
  readonly pos: Vec;
  readonly vel: Vec;
}

/** `growth` is how much larger it ends, and a `solid` one hides what is behind it where others add light. */
const plain = { angle: 0, spin: 0, seconds: 0.3, growth: 0, solid: false, age: 0 };

type Particle = typeof plain & { sprite: Sprite; pos: Vec; vel: Vec };

/** Past this many, sparks and smoke are left out, so that a large fight keeps its frame rate. */
const most = { low: 260, high: 900 };

const round = (image: Sprite["image"], size: number) => ({
  image,
  size: { x: size, y: size },
  middle: origin,
});

/** Light, smoke and wreckage, which drift until they fade. */
export class Particles {
  #all: Particle[] = [];
  readonly #glows = new Map<string, HTMLCanvasElement>();
  readonly #smoke = picture(2, 2, 16, (pen) => haze(pen, 0, 0, 1, "#6b668599", "#4a466655", "#4a466600"));
  readonly #fire = picture(2, 2, 64, (pen) => {
    for (let i = 0; i < 40; i++) {
      const [{ x, y }, hot] = [ahead(i * 2.4, 0.7 - i / 60), `hsl(${i * 1.3} 100% ${40 + i}%`];
      haze(pen, x, y, between(0.16, 0.3), `${hot})`, `${hot} / 0.7)`, `${hot} / 0)`);
    }
  });
  readonly #wave = picture(2, 2, 96, (pen) =>
    haze(pen, 0, 0, 1, ...Array(7).fill("#ffb07000"), "#ff905030", "#ffe9d0c0", "#ffe9d000"),
  );

  constructor(private readonly camera: Camera) {}

  light(colour: string, width: number, length = width): Sprite {
    const image = this.#glows.get(colour) ?? glow(colour);
    this.#glows.set(colour, image);
    return { image, size: { x: width, y: length }, middle: origin };
  }

  add(sprite: Sprite, { pos, vel }: Motion, how: Partial<typeof plain> = {}): void {
    this.#all.push({ ...plain, sprite, pos, vel, ...how });
  }

  clear(): void {
    this.#all = [];
  }

  sparks({ pos, vel }: Motion, colour: string, count: number, speed: number): void {
    for (let i = 0; i < count && this.#hasRoom; i++) {
      const angle = between(0, 7);
      const flight = { pos, vel: add(vel, ahead(angle, speed * between(0.3, 1))) };
      this.add(this.light(colour, 0.35, between(0.7, 1.8)), flight, { angle, seconds: between(0.2, 0.6) });
    }
  }

  smoke({ pos, vel }: Motion, size: number): void {
    const sprite = round(this.#smoke, size);
    const drift = { pos, vel: add(vel, ahead(between(0, 7), size)) };
    if (this.#hasRoom) this.add(sprite, drift, { seconds: between(0.6, 1.2), growth: 1.5, solid: true });
  }

  /** A fireball of about `size` metres. A large one has a shock wave. */
  explode(at: Motion, size: number, colour = colours.fire): void {
    for (let i = 0; i < Math.min(size, 6); i++) {
      const ball = { pos: at.pos, vel: add(at.vel, ahead(between(0, 7), between(0, 0.7 * size))) };
      this.smoke(ball, size / 2);
      this.add(round(this.#fire, size * between(0.25, 0.5)), ball, { seconds: 0.35 + i / 8, growth: 1.2 });
    }
    this.add(this.light(colour, 1.5 * size), at, { seconds: 0.25, growth: 0.5 });
    this.sparks(at, colour, 4 * size, 8 + 3 * size);
    if (size > 3) this.add(round(this.#wave, size / 2), at, { seconds: 0.5, growth: 5 });
  }

  draw(dt: number): void {
    const { pen } = this.camera;
    for (const particle of this.#all) {
      const { sprite, age, seconds, growth, solid } = particle;
      const size = add(sprite.size, sprite.size, growth * Math.sqrt(age / seconds));
      pen.globalAlpha = Math.min(1, (1 - age / seconds) * (growth ? 1.3 : 3));
      pen.globalCompositeOperation = solid ? "source-over" : "lighter";
      // What grows is round, and is drawn in half the time if it is not turned.
      this.camera.stamp({ ...sprite, size }, particle.pos, growth ? this.camera.angle : particle.angle);
      particle.pos = add(particle.pos, particle.vel, dt);
      particle.angle += particle.spin * dt;
      particle.age += dt;
    }
    [pen.globalAlpha, pen.globalCompositeOperation] = [1, "source-over"];
    this.#all = this.#all.filter(({ age, seconds }) => age < seconds);
  }

  get #hasRoom(): boolean {
    return this.#all.length < most[this.camera.quality];
  }
}
