import {
  BoxGeometry,
  BufferGeometry,
  Color,
  Float32BufferAttribute,
  InstancedBufferAttribute,
  InstancedMesh,
  type Material,
  type Matrix4,
  MeshLambertMaterial,
  Vector3,
} from "three";
import { lit } from "./palette.ts";

export type Triple = readonly [x: number, y: number, z: number];

/** Joins flat-shaded, coloured shapes into one geometry, which costs one draw call. */
export class Model {
  readonly #positions: number[] = [];
  readonly #colors: number[] = [];

  add(shape: BufferGeometry, color: Color, at: Triple = [0, 0, 0]): this {
    const points = (shape.index ? shape.toNonIndexed() : shape).getAttribute("position");
    for (let i = 0; i < points.count; i++) {
      this.#positions.push(points.getX(i) + at[0], points.getY(i) + at[1], points.getZ(i) + at[2]);
      this.#colors.push(color.r, color.g, color.b);
    }
    return this;
  }

  /** Adds a box, tipped about its own x axis. */
  box(size: Triple, color: Color, at?: Triple, tip = 0): this {
    return this.add(new BoxGeometry(...size).rotateX(tip), color, at);
  }

  geometry(): BufferGeometry {
    const geometry = new BufferGeometry();
    geometry.setAttribute("position", new Float32BufferAttribute(this.#positions, 3));
    geometry.setAttribute("color", new Float32BufferAttribute(this.#colors, 3));
    geometry.computeVertexNormals();
    return geometry;
  }

  /** The geometry with the light painted on, for scenery that never turns. */
  baked(): BufferGeometry {
    const geometry = this.geometry();
    const [normals, colors] = [geometry.getAttribute("normal"), geometry.getAttribute("color")];
    for (let i = 0; i < colors.count; i++) {
      const color = new Color().fromBufferAttribute(colors, i);
      const { r, g, b } = lit(color, new Vector3().fromBufferAttribute(normals, i));
      colors.setXYZ(i, r, g, b);
    }
    return geometry;
  }
}

/** The material of things that move. */
export function litMaterial(): MeshLambertMaterial {
  return new MeshLambertMaterial({ vertexColors: true });
}

/** Copies of one shape, placed anew in each frame and drawn in one call. */
export class Batch extends InstancedMesh {
  constructor(geometry: BufferGeometry, material: Material, most: number) {
    super(geometry, material, most);
    this.frustumCulled = false;
    this.instanceColor = new InstancedBufferAttribute(new Float32Array(most * 3), 3);
    this.begin();
  }

  /** Removes the last frame's copies. */
  begin(): void {
    this.count = 0;
    this.visible = false;
  }

  place(matrix: Matrix4, tint: Color): void {
    if (this.count === this.instanceMatrix.count) return;
    const index = this.count++;
    this.setMatrixAt(index, matrix);
    this.setColorAt(index, tint);
    this.visible = true;
    this.instanceMatrix.needsUpdate = true;
    if (this.instanceColor) this.instanceColor.needsUpdate = true;
  }
}
