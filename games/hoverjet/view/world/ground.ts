import { MathUtils, Vector3 } from "three";
import type { Point } from "../facets.ts";
import type { Land } from "../situation.ts";

/** The published land as a surface, cut into the same triangles that jets collide with. */
export class Ground {
  /** The number of cells along a side. */
  readonly cells: number;

  constructor(readonly land: Land) {
    this.cells = land.size - 1;
  }

  sample(column: number, row: number): Point {
    const { cell } = this.land;
    return [(column - this.cells / 2) * cell, this.#height(column, row), (row - this.cells / 2) * cell];
  }

  /** Outside the land, this is the height of its nearest edge. */
  heightAt(x: number, z: number): number {
    const index = (metres: number) =>
      MathUtils.clamp(metres / this.land.cell + this.cells / 2, 0, this.cells - 1e-6);
    const [u, v] = [index(x), index(z)];
    const [column, row] = [Math.floor(u), Math.floor(v)];
    const [most, least] = [Math.max(u - column, v - row), Math.min(u - column, v - row)];
    const beside = u - column > v - row ? this.#height(column + 1, row) : this.#height(column, row + 1);
    return (
      (1 - most) * this.#height(column, row) +
      (most - least) * beside +
      least * this.#height(column + 1, row + 1)
    );
  }

  /** The slope from `reach` metres on one side of a place to as far on the other. */
  normalAt(x: number, z: number, reach: number): Vector3 {
    const fall = (dx: number, dz: number) => this.heightAt(x - dx, z - dz) - this.heightAt(x + dx, z + dz);
    return new Vector3(fall(reach, 0), 2 * reach, fall(0, reach)).normalize();
  }

  /** The samples of the edge, once round. */
  outline(): Point[] {
    const { cells } = this;
    const side = (at: (i: number) => Point) => Array.from({ length: cells }, (_, i) => at(i));
    return [
      ...side((i) => this.sample(0, i)),
      ...side((i) => this.sample(i, cells)),
      ...side((i) => this.sample(cells, cells - i)),
      ...side((i) => this.sample(cells - i, 0)),
    ];
  }

  #height(column: number, row: number): number {
    return (this.land.heights[row * this.land.size + column] ?? 0) / 10;
  }
}
