import { BoxGeometry, Group, Mesh, MeshLambertMaterial, type Object3D } from "three";
import { Facets, type Point } from "../facets.ts";
import { tint } from "../palette.ts";
import type { Jet } from "../schema.gen";
import { finishes, sides } from "./airframe.ts";

const trim = tint("#2d3145");
const switchColours = ["#5ef0c0", "#ffc857", "#ff8490", "#8a91a6"].map(tint);

/** The inside of a jet, about the pilot's eye. Its bars keep clear of the middle of the view. */
export class Cockpit extends Group {
  readonly #stick: Mesh;
  readonly #lever: Mesh;

  constructor(instruments: Object3D) {
    super();
    const { metal, black } = finishes;
    const material = new MeshLambertMaterial({ vertexColors: true });
    const shell = new Facets()
      .shape(black, new BoxGeometry(1.2, 0.04, 1.9).translate(0, -0.56, -0.2))
      .shape(trim, new BoxGeometry(0.6, 0.7, 0.12).translate(0, -0.2, 0.42))
      .loft(trim, dashboard(-0.86, 1, 0), dashboard(-1.25, 0.7, -0.16));
    for (const side of sides) {
      const at = (x: number, y: number, z: number): Point => [x * side, y, z];
      const bars = [at(0.56, -0.42, -0.86), at(0.6, 0.08, -0.62), at(0.36, 0.42, -0.42), at(0, 0.47, -0.38)];
      const hoop = [at(0.6, -0.42, 0.4), at(0.52, 0.1, 0.4), at(0.3, 0.42, 0.4), at(0, 0.47, 0.4)];
      for (const frame of [bars, hoop])
        frame.reduce((from, to) => {
          shell.rod(metal, from, to, 0.028);
          return to;
        });
      shell
        .rod(trim, at(0.56, -0.49, -0.95), at(0.62, -0.49, 0.5), 0.15)
        .rod(metal, at(0.4, -0.275, -0.85), at(0.6, -0.42, -0.85), 0.03)
        .rod(metal, at(0, -0.275, -0.85), at(0.4, -0.275, -0.85), 0.03);
      for (const [i, colour] of switchColours.entries())
        shell.shape(
          colour,
          new BoxGeometry(0.03, 0.016, 0.02).translate(
            ...at(0.42 + 0.05 * (i % 2), -0.42 - 0.02 * (i - (i % 2)), -0.855),
          ),
        );
    }
    const handle = (x: number) => {
      const shape = new Facets()
        .rod(metal, [0, 0, 0], [0, 0.1, 0], 0.02)
        .rod(black, [0, 0.08, 0], [0, 0.17, -0.015], 0.04);
      const mesh = new Mesh(shape.geometry(), material);
      mesh.position.set(x, -0.56, -0.3);
      return mesh;
    };
    [this.#stick, this.#lever] = [handle(0.3), handle(-0.3)];
    instruments.position.set(0, -0.41, -0.8);
    instruments.rotation.x = -0.35;
    this.add(new Mesh(shell.geometry(), material), this.#stick, this.#lever, instruments);
  }

  pose({ stick, throttle }: Jet): void {
    this.#stick.rotation.set(0.4 * stick.pitch, -0.4 * stick.yaw, -0.4 * stick.roll);
    this.#lever.rotation.x = 0.3 - 0.8 * throttle;
  }
}

function dashboard(z: number, width: number, drop: number): Point[] {
  const half = [
    [0.6, -0.62],
    [0.6, -0.42],
    [0.4, -0.275],
  ] as const;
  const right = half.map(([x, y]): Point => [x * width, y + drop, z]);
  return [...right, ...right.map(([x, y]): Point => [-x, y, z]).reverse()];
}
