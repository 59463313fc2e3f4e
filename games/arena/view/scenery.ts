import {
  BackSide,
  CircleGeometry,
  ConeGeometry,
  CylinderGeometry,
  Float32BufferAttribute,
  Group,
  IcosahedronGeometry,
  MathUtils,
  Mesh,
  MeshBasicMaterial,
  OctahedronGeometry,
  SphereGeometry,
  Vector3,
} from "three";
import { litMaterial, Model } from "./model.ts";
import { palette, sun, wingColor } from "./palette.ts";
import type { Block } from "./schema.gen";

export const skyRadius = 420;

/** All that is out of reach: the sky, clouds, far islands, the rock under the map and its beacons. */
export class Scenery extends Group {
  readonly #clouds = new Mesh(clouds().baked(), new MeshBasicMaterial({ vertexColors: true }));
  readonly #beacons: Mesh[];

  constructor(blocks: readonly Block[]) {
    super();
    const land = islands();
    for (const block of blocks) if (block.solid.base.y < 0) addRoots(land, block);
    this.#beacons = blocks.filter((block) => block.look === "spire").map(beacon);
    this.add(new Mesh(land.baked(), new MeshBasicMaterial({ vertexColors: true })));
    this.add(dome(), sunDisc(), this.#clouds, ...this.#beacons);
    // Drawn after the map, scenery fills only the pixels that are left.
    for (const child of this.children) child.renderOrder ||= 1;
  }

  update(dt: number): void {
    this.#clouds.rotation.y += dt * 0.004;
    for (const crystal of this.#beacons) crystal.rotation.y += dt * 0.7;
  }
}

/** A number between two others that looks random, and is the same for every player. */
function scatter(seed: number, low: number, high: number): number {
  return MathUtils.lerp(low, high, MathUtils.euclideanModulo(Math.sin(seed * 91.7) * 4375.85, 1));
}

function dome(): Mesh {
  const geometry = new SphereGeometry(skyRadius, 10, 24);
  const points = geometry.getAttribute("position");
  const colors = Array.from({ length: points.count }, (_, i) => {
    const height = points.getY(i) / skyRadius;
    return palette.horizon
      .clone()
      .lerp(palette.sky, MathUtils.smoothstep(height, -0.05, 0.3))
      .lerp(palette.zenith, MathUtils.smoothstep(height, 0.15, 0.85))
      .lerp(palette.depths, MathUtils.smoothstep(-height, 0.02, 0.6))
      .toArray();
  });
  geometry.setAttribute("color", new Float32BufferAttribute(colors.flat(), 3));
  const mesh = new Mesh(geometry, new MeshBasicMaterial({ vertexColors: true, side: BackSide, fog: false }));
  mesh.renderOrder = 2;
  return mesh;
}

function sunDisc(): Mesh {
  const disc = new Mesh(
    new CircleGeometry(20, 24),
    new MeshBasicMaterial({ color: palette.sunlight, fog: false }),
  );
  disc.position.copy(sun).multiplyScalar(skyRadius * 0.9);
  disc.lookAt(0, 0, 0);
  return disc;
}

function clouds(): Model {
  const model = new Model();
  const bright = palette.white.clone().multiplyScalar(1.15);
  for (let i = 1; i <= 40; i++) {
    const high = i % 4 === 0;
    const [angle, distance] = [i * 2.4, high ? scatter(i, 170, 260) : scatter(i, 45, 230)];
    const y = high ? scatter(i + 0.1, 35, 85) : scatter(i + 0.1, -62, -42);
    for (let puff = -1; puff <= 2; puff++) {
      const radius = scatter(i + puff / 7, 8, 13) * (puff === 0 ? 1.5 : 1);
      const round = angle + (puff * 13) / distance;
      const shape = new IcosahedronGeometry(radius, 0).rotateY(i + puff).scale(1.25, 0.5, 1.25);
      model.add(shape, bright, [Math.sin(round) * distance, y, Math.cos(round) * distance]);
    }
  }
  return model;
}

function islands(): Model {
  const model = new Model();
  for (let i = 1; i <= 13; i++) {
    const [distance, y, radius] = [scatter(i, 75, 170), scatter(i + 0.2, -14, 26), scatter(i + 0.4, 5, 13)];
    const [x, z] = [Math.sin(i * 2.4 + 1) * distance, Math.cos(i * 2.4 + 1) * distance];
    const rock = new CylinderGeometry(radius, radius * 0.12, radius * 1.4, 6).rotateY(i);
    model.add(rock, palette.rock, [x, y - radius * 0.7, z]);
    model.add(new CylinderGeometry(radius, radius * 1.06, 1.2, 6).rotateY(i), palette.grass, [x, y + 0.6, z]);
    for (let tree = 0; tree < 3; tree++) {
      const [height, angle] = [scatter(i + tree / 5, 4, 8), i + tree * 2.1];
      const out = radius * 0.5;
      model.add(new ConeGeometry(height / 3, height, 5), wingColor(i % 3 === 0 ? 0 : 1), [
        x + Math.sin(angle) * out,
        y + 1.2 + height / 2,
        z + Math.cos(angle) * out,
      ]);
    }
  }
  return model;
}

/** Hangs rock under a block that is part of the map's foundations. */
function addRoots(model: Model, { solid: { base, size, yaw } }: Block): void {
  const depth = Math.min(size.x, size.z) * 1.15;
  const rock = new CylinderGeometry(Math.SQRT1_2, 0.12, depth, 4).rotateY(Math.PI / 4);
  model.add(rock.scale(size.x, 1, size.z).rotateY(yaw), palette.rock, [base.x, base.y - depth / 2, base.z]);
}

/** A crystal over a spire: on a tower in its wing's colour, and larger in the middle of the map. */
function beacon({ solid: { base, size }, wing }: Block): Mesh {
  const central = new Vector3(base.x, 0, base.z).length() < 1;
  const radius = central ? 1.5 : 1;
  const color = (central ? palette.energy : wingColor(wing)).clone().multiplyScalar(1.15);
  const shape = new Model().add(new OctahedronGeometry(radius).scale(1, 1.8, 1), color);
  const mesh = new Mesh(shape.geometry(), litMaterial());
  mesh.position.set(base.x, base.y + size.y + radius * 2.3, base.z);
  return mesh;
}
