import type { Entity } from "sametick";
import { CylinderGeometry, Group, MeshBasicMaterial, Object3D, RingGeometry } from "three";
import { Batch, litMaterial, Model } from "./model.ts";
import { palette } from "./palette.ts";
import type { Pickup } from "./schema.gen";

const most = 32;

/** Draws each pickup spinning over a ring, which stays to mark the place when it is taken. */
export class Pickups extends Group {
  readonly #crosses = new Batch(cross().geometry(), litMaterial(), most);
  readonly #rounds = new Batch(rounds().geometry(), litMaterial(), most);
  readonly #rings = new Batch(
    new RingGeometry(0.62, 0.85, 6).rotateX(-Math.PI / 2),
    new MeshBasicMaterial(),
    most,
  );
  readonly #prop = new Object3D();

  constructor() {
    super();
    this.add(this.#crosses, this.#rounds, this.#rings);
  }

  update(pickups: readonly Entity<Pickup>[], time: number): void {
    for (const batch of [this.#crosses, this.#rounds, this.#rings]) batch.begin();
    for (const { id, state } of pickups) {
      const color = state.heals ? palette.health : palette.ammo;
      this.#rings.place(this.#above(state, 0.025, 0), state.taken ? palette.slate : color);
      if (state.taken) continue;
      const bobbing = this.#above(state, 0.85 + Math.sin(time * 2.5 + id) * 0.1, time * 2 + id);
      (state.heals ? this.#crosses : this.#rounds).place(bobbing, palette.white);
    }
  }

  #above(pickup: Pickup, height: number, turn: number) {
    this.#prop.position.copy(pickup.pos).y += height;
    this.#prop.rotation.y = turn;
    this.#prop.updateMatrix();
    return this.#prop.matrix;
  }
}

function cross(): Model {
  const bright = palette.health.clone().multiplyScalar(1.1);
  return new Model().box([0.75, 0.26, 0.25], bright).box([0.26, 0.75, 0.26], bright);
}

function rounds(): Model {
  const model = new Model().box([0.72, 0.14, 0.26], palette.steel, [0, -0.12, 0]);
  for (const x of [-0.23, 0, 0.23]) {
    model.add(new CylinderGeometry(0.1, 0.1, 0.45, 6), palette.ammo, [x, -0.08, 0]);
    model.add(new CylinderGeometry(0.02, 0.09, 0.22, 6), palette.stone, [x, 0.255, 0]);
  }
  return model;
}
