import type { Quality } from "sametick";
import { Color, Group, LOD, type Material, MathUtils, Mesh, Vector3 } from "three";
import { Facets, type Point } from "../facets.ts";
import { daylit, sun } from "../palette.ts";
import type { Air } from "./air.ts";
import type { Ground } from "./ground.ts";
import { scatter, swell } from "./noise.ts";

/** Cells along the side of a tile, which is drawn or left out whole. */
const tileCells = 20;
/** Beyond this distance a tile is drawn from every other sample. */
const coarseFrom = { low: 620, high: 2400 };
/** A tile's hem hangs so far down, to close the cracks between a fine tile and a coarse one. */
const hemDepth = 14;

const strata = ["#c4553a", "#e2874f", "#d16a42", "#f0b27a", "#b9503f", "#e69a62"].map(
  (hex) => new Color(hex),
);
const [sand, meadow, forest] = [new Color("#ecc68c"), new Color("#a9c45c"), new Color("#4d9f63")];
const [crag, snow, concrete] = [new Color("#9c8490"), new Color("#f4f4fb"), new Color("#c9cdd6")];

/** The ground's own colour: sand low down, grass on the hills, and layered rock wherever it is steep. */
export function soil({ x, y, z }: Vector3, normal: Vector3): Color {
  const { smoothstep } = MathUtils;
  const [patch, grain] = [swell(x, z, 140), scatter(Math.round(x), Math.round(z))];
  const rock = strata[MathUtils.euclideanModulo(Math.floor(y / 15), strata.length)] ?? sand;
  return sand
    .clone()
    .lerp(meadow, smoothstep(y + 40 * patch, 22, 50))
    .lerp(forest, smoothstep(y + 110 * patch, 95, 190))
    .lerp(rock, 1 - smoothstep(normal.y, 0.78, 0.92))
    .lerp(crag, smoothstep(y, 150, 200))
    .lerp(snow, smoothstep(y + 40 * grain, 235, 250))
    .multiplyScalar(0.97 + 0.06 * grain);
}

/** The land, with the sun's light and the hills' shadows painted on. */
export function buildTerrain(ground: Ground, air: Air, quality: Quality): Group {
  const [tiles, material] = [new Group(), air.material()];
  for (let row = 0; row < ground.cells; row += tileCells) {
    for (let column = 0; column < ground.cells; column += tileCells) {
      const tile = new LOD();
      tile.position.set(...ground.sample(column + tileCells / 2, row + tileCells / 2));
      for (const stride of [1, 2]) {
        const mesh = buildTile(ground, material, column, row, stride);
        mesh.position.sub(tile.position);
        tile.addLevel(mesh, (stride - 1) * coarseFrom[quality], 0.05);
      }
      tiles.add(tile);
    }
  }
  return tiles;
}

function buildTile(ground: Ground, material: Material, column: number, row: number, stride: number): Mesh {
  const facets = new Facets();
  const paint = (middle: Vector3, normal: Vector3) => {
    const built =
      middle.y > 0 && Math.hypot(middle.x, middle.z) < ground.land.airfieldRadius + ground.land.cell;
    return daylit(built ? concrete : soil(middle, normal), normal, sunshine(ground, middle));
  };
  const at = (i: number, j: number) => ground.sample(column + i, row + j);
  const hem = (a: Point, b: Point) => {
    const colour = paint(new Vector3(...a), ground.normalAt(a[0], a[2]));
    facets.face(colour, a, b, [b[0], b[1] - hemDepth, b[2]], [a[0], a[1] - hemDepth, a[2]]);
  };
  for (let i = 0; i < tileCells; i += stride) {
    const next = i + stride;
    for (let j = 0; j < tileCells; j += stride)
      facets.face(paint, at(i, j), at(i, j + stride), at(next, j + stride), at(next, j));
    hem(at(i, 0), at(next, 0));
    hem(at(0, next), at(0, i));
    hem(at(next, tileCells), at(i, tileCells));
    hem(at(tileCells, i), at(tileCells, next));
  }
  return new Mesh(facets.geometry(), material);
}

/** The share of the sun that clears the hills, seen from a place. */
function sunshine(ground: Ground, from: Vector3): number {
  let clearance = 1;
  for (let far = 24; far < 450; far *= 1.35) {
    const gap = from.y + sun.y * far - ground.heightAt(from.x + sun.x * far, from.z + sun.z * far);
    clearance = Math.min(clearance, gap / far);
  }
  return MathUtils.smoothstep(clearance, -0.1, 0.08);
}
