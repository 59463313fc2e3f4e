import {
  type BufferGeometry,
  type Color,
  ConeGeometry,
  CylinderGeometry,
  Group,
  MathUtils,
  Mesh,
  MeshBasicMaterial,
  OctahedronGeometry,
  Vector3,
} from "three";
import { litMaterial, Model } from "./model.ts";
import { palette } from "./palette.ts";
import type { Fighter, Input, Schema } from "./schema.gen";

/** The rifle is drawn this small and near, so that it stays inside its owner and never enters a wall. */
const shrink = 0.24;
const muzzle = [0, 0.02, -0.82] as const;

/** The player's own rifle and hands. It is a child of the camera. */
export class Rifle extends Group {
  readonly #gun = new Group();
  readonly #magazine: Mesh;
  readonly #gauge = new Mesh(
    new Model().box([0.012, 0.022, 0.26], palette.energy, [0, 0, -0.13]).geometry(),
    new MeshBasicMaterial({ vertexColors: true }),
  );
  readonly #flash = new Mesh(flash().geometry(), new MeshBasicMaterial({ vertexColors: true }));
  readonly #paint = litMaterial();
  #recoil = 0;
  #lowered = 1;
  #stride = 0;
  #lag = { x: 0, y: 0, lift: 0, yaw: 0, pitch: 0 };

  constructor(
    private readonly rules: Schema["data"]["rules"],
    knowsAmmo: boolean,
  ) {
    super();
    this.#gauge.visible = knowsAmmo;
    const material = litMaterial();
    const magazine = new Model()
      .box([0.055, 0.22, 0.1], palette.steel, [0, -0.15, -0.13], 0.2)
      .box([0.065, 0.035, 0.115], palette.ammo, [0, -0.26, -0.152], 0.2);
    this.#magazine = new Mesh(magazine.geometry(), material);
    this.#gauge.position.set(-0.048, 0.025, 0.04);
    this.#flash.position.set(...muzzle);
    this.#gun.add(new Mesh(body().geometry(), material), new Mesh(livery().geometry(), this.#paint));
    this.#gun.add(this.#magazine, this.#gauge, this.#flash);
    this.add(this.#gun);
    this.scale.setScalar(shrink);
  }

  paint(color: Color): void {
    this.#paint.color.copy(color);
  }

  fire(): void {
    this.#recoil = 1;
    this.#flash.rotation.z = Math.random() * Math.PI;
    this.#flash.scale.setScalar(0.8 + Math.random() * 0.5);
  }

  /** Where the muzzle would be in the world if the rifle were its full size. */
  muzzle(): Vector3 {
    const held = new Vector3(...muzzle).applyMatrix4(this.#gun.matrix);
    return this.localToWorld(held.divideScalar(shrink));
  }

  update(me: Fighter, look: Pick<Input, "yaw" | "pitch">, dt: number): void {
    this.visible = !me.dead;
    this.#lowered = me.dead ? 2 : MathUtils.damp(this.#lowered, me.shielded ? 1 : 0, 12, dt);
    this.#trail(me, look, dt);
    const pace = me.grounded ? Math.min(1, Math.hypot(me.vel.x, me.vel.z) / this.rules.walkSpeed) : 0;
    this.#stride += pace * dt * 9;
    const progress = me.reloading ? 1 - me.reload / this.rules.reloadTime : 0;
    const tilt = hump(progress, 0, 0.15);
    const [kick, lag] = [this.#recoil, this.#lag];

    this.#gun.position.set(
      0.3 + Math.sin(this.#stride) * 0.012 * pace + tilt * 0.06,
      -0.31 + Math.cos(this.#stride * 2) * 0.008 * pace + lag.lift - this.#lowered * 0.1,
      -0.8 + kick * 0.05,
    );
    this.#gun.rotation.set(
      0.02 + kick * 0.035 + lag.y + tilt * 0.22 - this.#lowered * 0.35,
      0.07 + lag.x + tilt * 0.4 + this.#lowered * 0.4,
      -tilt * 0.6,
    );
    this.#magazine.position.y = -0.5 * hump(progress, 0.18, 0.22);
    this.#gauge.scale.z = Math.max(me.ammo / this.rules.magazine, 0.01);
    this.#flash.visible = kick > 0.6;
    this.#recoil *= Math.exp(-16 * dt);
  }

  /** Lets the rifle trail a little behind turns and jumps, which gives it weight. */
  #trail(me: Fighter, look: Pick<Input, "yaw" | "pitch">, dt: number): void {
    const lag = this.#lag;
    const follow = (now: number, turned: number) =>
      MathUtils.clamp(now - Math.sin(turned) * 0.25, -0.07, 0.07) * Math.exp(-10 * dt);
    this.#lag = {
      x: follow(lag.x, look.yaw - lag.yaw),
      y: follow(lag.y, look.pitch - lag.pitch),
      lift: MathUtils.damp(lag.lift, MathUtils.clamp(me.vel.y * -0.004, -0.05, 0.05), 14, dt),
      yaw: look.yaw,
      pitch: look.pitch,
    };
  }
}

/** Rises from 0 to 1 after `margin` of the way, and falls again as far before the end. */
function hump(progress: number, margin: number, slope: number): number {
  return MathUtils.smoothstep(Math.min(progress, 1 - progress), margin, margin + slope);
}

function body(): Model {
  const { steel, slate, stone, energy } = palette;
  const tube = (radius: number, length: number) =>
    new CylinderGeometry(radius, radius, length, 6).rotateX(Math.PI / 2);
  const model = new Model()
    .box([0.09, 0.12, 0.46], steel, [0, 0, -0.05])
    .box([0.1, 0.1, 0.3], stone, [0, 0.01, -0.42])
    .box([0.07, 0.03, 0.4], stone, [0, 0.072, -0.06])
    .box([0.05, 0.17, 0.07], steel, [0, -0.12, 0.1], -0.35)
    .add(tube(0.02, 0.2), slate, [0, 0.02, -0.66])
    .add(tube(0.032, 0.08), steel, [0, 0.02, -0.77])
    .box([0.012, 0.05, 0.03], steel, [0, 0.085, -0.54])
    .box([0.014, 0.014, 0.014], energy, [0, 0.115, -0.54]);
  for (const side of [-1, 1]) model.box([0.012, 0.045, 0.04], steel, [side * 0.027, 0.105, 0.06]);
  for (let rib = 0; rib < 5; rib++) model.box([0.045, 0.012, 0.02], slate, [0, 0.092, -0.04 - rib * 0.045]);
  return model
    .box([0.06, 0.08, 0.22], steel, [0, -0.02, 0.28])
    .box([0.125, 0.08, 0.13], steel, [0, -0.06, -0.42])
    .add(arm(0.045, 0, 0.9), slate);
}

/** The parts that take the player's colour: stripes and a cuff. */
function livery(): Model {
  return new Model()
    .box([0.104, 0.03, 0.22], palette.white, [0, 0.015, -0.42])
    .box([0.096, 0.126, 0.04], palette.white, [0, 0, 0.15])
    .add(arm(0.06, 0.05, 0.17), palette.white);
}

/** A part of the left arm, between two distances from the wrist. */
function arm(radius: number, from: number, to: number): BufferGeometry {
  const part = new CylinderGeometry(radius, radius + (to - from) * 0.06, to - from, 6);
  return part
    .translate(0, -(from + to) / 2, 0)
    .rotateX(-0.7)
    .rotateY(-0.6)
    .translate(-0.02, -0.07, -0.41);
}

function flash(): Model {
  const model = new Model().add(new OctahedronGeometry(0.055).scale(1, 1, 2), palette.white, [0, 0, -0.02]);
  for (let i = 0; i < 5; i++) {
    const petal = new ConeGeometry(0.035, 0.2, 3)
      .translate(0, 0.1, 0)
      .rotateX(-0.6)
      .rotateZ((i * 2 * Math.PI) / 5);
    model.add(petal, palette.fire, [0, 0, -0.03]);
  }
  return model;
}
