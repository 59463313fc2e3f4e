import type { Entity } from "sametick";
import {
  CircleGeometry,
  CylinderGeometry,
  Group,
  IcosahedronGeometry,
  MathUtils,
  MeshBasicMaterial,
  Object3D,
  Vector3,
} from "three";
import { Batch, litMaterial, Model } from "./model.ts";
import { palette, playerColor } from "./palette.ts";
import type { Fighter } from "./schema.gen";
import { up, type Walls } from "./solids.ts";

const most = 16;
const hipHeight = 0.82;
const shoulderHeight = 1.38;
/** The furthest below a fighter that its shadow shows. */
const shadowReach = 8;

/** What is remembered of a fighter from frame to frame, to animate it. */
class Gait {
  readonly pos = new Vector3();
  /** In the fighter's own frame, as a share of walking speed. */
  readonly velocity = new Vector3();
  phase = 0;
  flinch = 0;

  constructor(
    readonly life: number,
    private health: number,
    public age: number,
  ) {}

  advance(state: Fighter, walkSpeed: number, dt: number): void {
    if (this.age > 0 && dt > 0) {
      const moved = new Vector3().subVectors(state.pos, this.pos).setY(0).applyAxisAngle(up, -state.yaw);
      this.velocity.lerp(moved.divideScalar(dt * walkSpeed).clampLength(0, 2), 1 - Math.exp(-14 * dt));
    }
    this.pos.copy(state.pos);
    this.phase += this.velocity.length() * dt * 13;
    this.age += dt;
    this.flinch = state.health < this.health ? 1 : this.flinch * Math.exp(-14 * dt);
    this.health = state.health;
  }
}

/** Draws the other fighters, in one call for each part of the body however many there are. */
export class Fighters extends Group {
  readonly #parts = {
    torso: new Batch(torso().geometry(), litMaterial(), most),
    top: new Batch(headAndArms().geometry(), litMaterial(), most),
    leg: new Batch(leg().geometry(), litMaterial(), most * 2),
    bubble: new Batch(
      bubble().geometry(),
      new MeshBasicMaterial({ vertexColors: true, transparent: true, opacity: 0.36, depthWrite: false }),
      most,
    ),
    shadow: new Batch(
      new CircleGeometry(0.55, 10).rotateX(-Math.PI / 2),
      new MeshBasicMaterial({ transparent: true, opacity: 0.35, depthWrite: false }),
      most,
    ),
  };
  readonly #root = new Object3D();
  readonly #joint = new Object3D();
  #gaits = new Map<number, Gait>();

  constructor(
    private readonly walls: Walls,
    private readonly walkSpeed: number,
  ) {
    super();
    this.add(...Object.values(this.#parts));
    this.#root.rotation.order = "YXZ";
    this.#root.add(this.#joint);
  }

  /** A new life grows out of nothing, unless it is new only because of a `cut`. */
  update(fighters: readonly Entity<Fighter>[], dt: number, cut: boolean): void {
    for (const part of Object.values(this.#parts)) part.begin();
    const before = this.#gaits;
    this.#gaits = new Map();
    for (const { id, life, owner, state } of fighters) {
      const known = cut ? undefined : before.get(id);
      const gait = known?.life === life ? known : new Gait(life, state.health, cut ? 1 : 0);
      this.#gaits.set(id, gait);
      if (cut) gait.pos.copy(state.pos);
      gait.advance(state, this.walkSpeed, dt);
      this.#drawBody(state, gait, owner);
      this.#drawSurroundings(state, gait);
    }
  }

  #drawBody(state: Fighter, gait: Gait, owner: number): void {
    const tint = playerColor(owner).lerp(palette.white, gait.flinch * 0.5);
    const { x, z } = gait.velocity;
    this.#root.position.copy(state.pos).y += Math.abs(Math.sin(gait.phase)) * 0.05 * gait.velocity.length();
    this.#root.rotation.set(z * 0.1, state.yaw, -x * 0.07);
    const grown = MathUtils.smoothstep(gait.age, -0.05, 0.15);
    this.#root.scale.set(grown, 1, grown);

    const place = (part: Batch, side: number, height: number, pitch: number, roll: number) => {
      this.#joint.position.set(side, height, 0);
      this.#joint.rotation.set(pitch, 0, roll);
      this.#root.updateMatrixWorld();
      part.place(this.#joint.matrixWorld, tint);
    };
    place(this.#parts.torso, 0, hipHeight, 0, 0);
    place(
      this.#parts.top,
      0,
      shoulderHeight,
      state.reloading || state.shielded ? -0.5 : state.pitch * 0.8,
      0,
    );
    for (const side of [-1, 1]) {
      const swing = state.grounded && !state.dashing ? Math.sin(gait.phase) * side : side * 0.5;
      place(this.#parts.leg, side * 0.18, hipHeight, swing * z * 0.75, swing * x * 0.35);
    }
  }

  #drawSurroundings(state: Fighter, gait: Gait): void {
    const prop = new Object3D();
    const waist = gait.pos.clone().add(up);
    if (state.shielded) {
      prop.position.copy(waist);
      prop.rotation.y = gait.age * 2;
      prop.updateMatrix();
      this.#parts.bubble.place(prop.matrix, palette.energy);
    }
    const reach = this.walls.reach(waist, waist.clone().addScaledVector(up, -shadowReach));
    if (reach < 1) {
      prop.position.copy(waist).y += 0.03 - reach * shadowReach;
      prop.updateMatrix();
      this.#parts.shadow.place(prop.matrix, palette.steel);
    }
  }
}

// White parts take the player's colour, and dark ones stay dark.
const armour = palette.white;
const suit = palette.steel;
/** Far brighter than white, so that it shines through any player's colour. */
const glow = palette.white.clone().multiplyScalar(5);

function torso(): Model {
  return new Model()
    .box([0.48, 0.2, 0.32], suit, [0, 0.06, 0])
    .add(new CylinderGeometry(0.45, 0.3, 0.5, 6).scale(1, 1, 0.7), armour, [0, 0.38, 0])
    .box([0.16, 0.08, 0.05], glow, [0, 0.48, -0.25])
    .box([0.42, 0.44, 0.2], suit, [0, 0.42, 0.32])
    .box([0.26, 0.06, 0.04], glow, [0, 0.34, 0.42]);
}

function headAndArms(): Model {
  const model = new Model()
    .add(new CylinderGeometry(0.21, 0.26, 0.36, 6), armour, [0, 0.29, 0])
    .box([0.38, 0.17, 0.2], suit, [0, 0.29, -0.14])
    .box([0.3, 0.06, 0.04], glow, [0, 0.3, -0.23])
    .box([0.06, 0.1, 0.34], suit, [0, 0.48, 0.03])
    .box([0.11, 0.17, 0.7], suit, [0.16, -0.06, -0.52])
    .box([0.05, 0.05, 0.26], suit, [0.16, -0.03, -0.98])
    .box([0.12, 0.04, 0.3], glow, [0.16, -0.02, -0.62])
    .box([0.14, 0.14, 0.42], suit, [0.34, -0.16, -0.14], -0.3)
    .add(
      new CylinderGeometry(0.07, 0.08, 0.7, 5).rotateX(Math.PI / 2).rotateY(-0.75),
      armour,
      [-0.14, -0.15, -0.34],
    );
  for (const side of [-1, 1]) model.add(new IcosahedronGeometry(0.19, 0), armour, [side * 0.39, 0.02, 0]);
  return model;
}

function leg(): Model {
  return new Model()
    .box([0.2, 0.42, 0.23], suit, [0, -0.2, 0])
    .box([0.24, 0.34, 0.27], armour, [0, -0.54, 0])
    .box([0.25, 0.12, 0.38], suit, [0, -0.76, -0.05]);
}

/** A ball of panes with gaps between them. */
function bubble(): Model {
  const ball = new IcosahedronGeometry(1.2, 1);
  const corners = ball.getAttribute("position");
  for (let i = 0; i < corners.count; i += 3) {
    const pane = [i, i + 1, i + 2].map((corner) => new Vector3().fromBufferAttribute(corners, corner));
    const middle = pane.reduce((sum, corner) => sum.addScaledVector(corner, 1 / 3), new Vector3());
    for (const [k, corner] of pane.entries()) corners.setXYZ(i + k, ...corner.lerp(middle, 0.16).toArray());
  }
  return new Model().add(new IcosahedronGeometry(1.17, 1), glow).add(ball, armour);
}
