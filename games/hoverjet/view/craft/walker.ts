import {
  BoxGeometry,
  CircleGeometry,
  type Color,
  CylinderGeometry,
  Group,
  IcosahedronGeometry,
  Mesh,
  MeshLambertMaterial,
} from "three";
import { Facets } from "../facets.ts";
import type { Pilot } from "../schema.gen";
import type { Ground } from "../world/ground.ts";
import { finishes } from "./airframe.ts";
import { Shadow } from "./shadow.ts";

/** The radians of a stride's cycle for each metre, and the speed at which the limbs swing their widest. */
const [cadence, fullSwingAt] = [1.7, 5];

/** A pilot on foot, in a flight suit. */
export class Walker extends Group {
  readonly #figure = new Group();
  readonly #shadow = new Shadow(new CircleGeometry(0.45, 10).rotateX(-Math.PI / 2));
  readonly #limbs: { mesh: Mesh; swing: number }[] = [];
  #stride = 0;

  constructor(suit: Color) {
    super();
    const { hull, metal, glass, black } = finishes;
    const cloth = new MeshLambertMaterial({ vertexColors: true });
    const trunk = new Facets()
      .shape(suit, new CylinderGeometry(0.28, 0.19, 0.58, 6).scale(1, 1, 0.65).translate(0, 1.2, 0))
      .shape(hull, new BoxGeometry(0.2, 0.16, 0.06).translate(0, 1.3, -0.16))
      .shape(black, new BoxGeometry(0.38, 0.1, 0.26).translate(0, 0.93, 0))
      .shape(metal, new BoxGeometry(0.34, 0.42, 0.16).translate(0, 1.24, 0.2))
      .shape(hull, new IcosahedronGeometry(0.2, 1).translate(0, 1.66, 0))
      .shape(glass, new BoxGeometry(0.26, 0.14, 0.14).translate(0, 1.67, -0.14));
    this.#figure.add(new Mesh(trunk.geometry(), cloth));
    const limb = (x: number, y: number, length: number, width: number, swing: number) => {
      const shape = new Facets()
        .shape(suit, new IcosahedronGeometry(0.7 * width))
        .shape(
          hull,
          new CylinderGeometry(0.6 * width, 0.42 * width, length - 0.1, 6).translate(0, 0.05 - length / 2, 0),
        )
        .shape(suit, new IcosahedronGeometry(0.62 * width).translate(0, -length / 2, -0.01))
        .shape(metal, new BoxGeometry(0.85 * width, 0.16, 1.5 * width).translate(0, 0.08 - length, -0.02));
      const mesh = new Mesh(shape.geometry(), cloth);
      mesh.position.set(x, y, 0);
      this.#figure.add(mesh);
      this.#limbs.push({ mesh, swing });
    };
    for (const side of [-1, 1]) {
      limb(0.12 * side, 0.92, 0.92, 0.18, 0.8 * side);
      limb(0.31 * side, 1.45, 0.64, 0.13, -0.9 * side);
    }
    this.add(this.#figure, this.#shadow);
  }

  pose({ pos, vel, yaw }: Pilot, ground: Ground, dt: number): void {
    const speed = Math.hypot(vel.x, vel.z);
    const effort = Math.min(1, speed / fullSwingAt);
    this.#stride += cadence * speed * dt;
    for (const { mesh, swing } of this.#limbs) mesh.rotation.x = swing * effort * Math.sin(this.#stride);
    this.#figure.position.copy(pos).y += 0.06 * effort * Math.abs(Math.cos(this.#stride));
    this.#figure.rotation.set(-0.14 * effort, yaw, 0, "YXZ");
    this.#shadow.cast(pos, 0, ground);
  }
}
