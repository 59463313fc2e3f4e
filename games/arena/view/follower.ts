import { type Entity, type Frame, wrapAngle } from "sametick";
import { Vector3 } from "three";
import type { Fighter, Schema } from "./schema.gen";

/** How quickly the look and the velocity close on the fighter's. Its angles travel in steps that an eye would see. */
const stiffness = 25;

/** Stands in for the pilot of a fighter whom a watcher follows. */
export class Follower {
  yaw = 0;
  pitch = 0;
  readonly #pos = new Vector3();
  readonly #vel = new Vector3();
  #life: number | undefined;

  /** Returns the fighter with a velocity, which is its player's secret, worked out from its path. */
  follow({ life, state }: Entity<Fighter>, { dt, cut }: Frame<Schema>): Fighter {
    const afresh = cut || life !== this.#life;
    const share = afresh ? 1 : 1 - Math.exp(-stiffness * dt);
    this.yaw += wrapAngle(state.yaw - this.yaw) * share;
    this.pitch += wrapAngle(state.pitch - this.pitch) * share;
    if (afresh) this.#vel.setScalar(0);
    else if (dt > 0) this.#vel.lerp(this.#pos.sub(state.pos).divideScalar(-dt), share);
    this.#pos.copy(state.pos);
    this.#life = life;
    return { ...state, vel: this.#vel };
  }
}
