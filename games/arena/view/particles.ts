import { BoxGeometry, Color, Group, MeshBasicMaterial, Object3D, Vector3, type Vector3Like } from "three";
import { Batch, Model } from "./model.ts";
import { palette } from "./palette.ts";

/** Enough for 16 rifles firing at once. Past these the oldest is used again. */
const mostShards = 512;
const mostStreaks = 96;

/** A fixed set of things that are used again in turn, so that no firefight can outgrow it. */
class Pool<T> {
  readonly items: T[];
  #next = 0;

  constructor(size: number, make: () => T) {
    this.items = Array.from({ length: size }, make);
  }

  take(): T {
    this.#next = (this.#next + 1) % this.items.length;
    return this.items[this.#next] as T;
  }
}

/** How a burst of shards flies. */
export interface Burst {
  count: number;
  size: number;
  speed: number;
  gravity: number;
  seconds: number;
  /** How far from the centre shards start. */
  spread: number;
}

class Particle {
  readonly pos = new Vector3();
  readonly color = new Color();
  size = 0;
  seconds = 1;
  left = 0;
}

class Shard extends Particle {
  readonly velocity = new Vector3();
  gravity = 0;
}

class Streak extends Particle {
  readonly to = new Vector3();
}

/** Sparks, debris, tracers and trails, in two draw calls. */
export class Particles extends Group {
  readonly #shards = new Pool(mostShards, () => new Shard());
  readonly #streaks = new Pool(mostStreaks, () => new Streak());
  readonly #shardBatch = new Batch(
    new Model().box([1, 1, 1], palette.white.clone().multiplyScalar(1.2)).baked(),
    new MeshBasicMaterial({ vertexColors: true }),
    mostShards,
  );
  readonly #streakBatch = new Batch(new BoxGeometry(), new MeshBasicMaterial(), mostStreaks);
  readonly #prop = new Object3D();

  constructor() {
    super();
    this.add(this.#shardBatch, this.#streakBatch);
  }

  burst(at: Vector3Like, color: Color, { count, size, speed, gravity, seconds, spread }: Burst): void {
    for (let i = 0; i < count; i++) {
      const shard = this.#shards.take();
      shard.velocity.randomDirection();
      shard.pos.copy(at).addScaledVector(shard.velocity, spread);
      shard.velocity.multiplyScalar(speed * (0.4 + Math.random())).y += gravity * 0.15;
      shard.color.copy(color);
      shard.size = size * (0.6 + Math.random() * 0.8);
      shard.gravity = gravity;
      shard.left = shard.seconds = seconds * (0.7 + Math.random() * 0.6);
    }
  }

  /** A line that is whole at once, then thins as its tail runs to its end. */
  streak(from: Vector3Like, to: Vector3Like, color: Color, width: number, seconds: number): void {
    const streak = this.#streaks.take();
    streak.pos.copy(from);
    streak.to.copy(to);
    streak.color.copy(color);
    streak.size = width;
    streak.left = streak.seconds = seconds;
  }

  /** Draws before it ages, so that even at a low frame rate everything is seen once. */
  update(dt: number): void {
    this.#shardBatch.begin();
    this.#streakBatch.begin();
    for (const shard of this.#shards.items) if (shard.left > 0) this.#fly(shard, dt);
    for (const streak of this.#streaks.items) if (streak.left > 0) this.#fade(streak, dt);
  }

  #fly(shard: Shard, dt: number): void {
    const prop = this.#prop;
    prop.position.copy(shard.pos);
    prop.rotation.set(shard.left * shard.velocity.x * 3, shard.size * 500, shard.left * shard.velocity.z * 3);
    prop.scale.setScalar(shard.size * Math.min(1, (2 * shard.left) / shard.seconds));
    prop.updateMatrix();
    this.#shardBatch.place(prop.matrix, shard.color);
    shard.velocity.y -= shard.gravity * dt;
    shard.pos.addScaledVector(shard.velocity, dt);
    shard.left -= dt;
  }

  #fade(streak: Streak, dt: number): void {
    const prop = this.#prop;
    const strength = streak.left / streak.seconds;
    const share = 1 - (1 - strength) ** 2;
    prop.position.lerpVectors(streak.to, streak.pos, share / 2);
    prop.lookAt(streak.to);
    prop.scale.set(streak.size * strength, streak.size * strength, streak.pos.distanceTo(streak.to) * share);
    prop.updateMatrix();
    this.#streakBatch.place(prop.matrix, streak.color);
    streak.left -= dt;
  }
}
