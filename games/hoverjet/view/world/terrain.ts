import type { Quality } from "sametick";
import { type Color, Group, LOD, type Material, MathUtils, Mesh, Vector3 } from "three";
import { Facets, type Point } from "../facets.ts";
import { daylit, sun, tint } from "../palette.ts";
import type { Air } from "./air.ts";
import type { Ground } from "./ground.ts";
import { scatter, swell } from "./noise.ts";

/** Cells along the side of a tile, which is drawn or left out whole. */
const tileCells = 20;
/** Beyond this distance a tile is drawn from every other sample. */
const coarseFrom = { low: 460, high: 2400 };
/** A tile's hem hangs so far down, to close the cracks between a fine tile and a coarse one. */
const hemDepth = 14;
const shrubsATile = { low: 70, high: 420 };

const rocks = { red: tint("#cf6240"), pale: tint("#e6a066") };
const [sand, meadow, forest] = [tint("#ecc68c"), tint("#a9c45c"), tint("#4d9f63")];
const scrub = tint("#4f9550");
const [crag, snow, concrete] = [tint("#9c8490"), tint("#f4f4fb"), tint("#d9dde8")];

/** The ground's own colour: sand low down, grass on the hills, and layered rock wherever it is steep. */
export function soil({ x, y, z }: Vector3, normal: Vector3): Color {
  const { smoothstep } = MathUtils;
  const [patch, grain] = [swell(x, z, 140), scatter(Math.round(x), Math.round(z))];
  const range = swell(x + 300, z, 620);
  const rock = rocks.red.clone().lerp(rocks.pale, smoothstep(y + 60 * patch, 20, 170));
  return sand
    .clone()
    .lerp(meadow, smoothstep(y + 40 * patch, 22, 50))
    .lerp(forest, smoothstep(y + 110 * patch, 95, 190))
    .lerp(rock, 1 - smoothstep(normal.y, 0.72, 0.88))
    .lerp(crag, smoothstep(y + 200 * range, 290, 370))
    .lerp(snow, smoothstep(y + 200 * range + 20 * grain, 385, 410))
    .multiplyScalar(0.955 + 0.09 * grain);
}

/** The land, with the sun's light and the hills' shadows painted on. */
export function buildTerrain(ground: Ground, air: Air, quality: Quality): Group {
  const [tiles, material] = [new Group(), air.material(ground.land.airfieldRadius + ground.land.cell)];
  for (let row = 0; row < ground.cells; row += tileCells) {
    for (let column = 0; column < ground.cells; column += tileCells) {
      const tile = new LOD();
      tile.position.set(...ground.sample(column + tileCells / 2, row + tileCells / 2));
      for (const stride of [1, 2]) {
        const mesh = buildTile(
          ground,
          material,
          column,
          row,
          stride,
          stride === 1 ? shrubsATile[quality] : 0,
        );
        mesh.position.sub(tile.position);
        tile.addLevel(mesh, (stride - 1) * coarseFrom[quality], 0.05);
      }
      tiles.add(tile);
    }
  }
  return tiles;
}

function buildTile(
  ground: Ground,
  material: Material,
  column: number,
  row: number,
  stride: number,
  shrubs: number,
): Mesh {
  const facets = new Facets();
  const paint = (middle: Vector3, normal: Vector3) => {
    const built =
      middle.y > 0 && Math.hypot(middle.x, middle.z) < ground.land.airfieldRadius + ground.land.cell;
    if (built) return daylit(concrete, normal);
    // On a slope across the grid, facets lean two ways by turns, and their own normals would paint a chequerboard.
    const slope = ground
      .normalAt(middle.x, middle.z, stride * ground.land.cell * 0.7)
      .lerp(normal, 0.35)
      .normalize();
    return daylit(soil(middle, slope), slope, sunshine(ground, middle));
  };
  const at = (i: number, j: number) => ground.sample(column + i, row + j);
  const hem = (a: Point, b: Point) => {
    const colour = paint(new Vector3(...a), ground.normalAt(a[0], a[2], 1));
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
  const [left, , far] = at(0, 0);
  const spread = (seed: number, i: number) =>
    tileCells * ground.land.cell * scatter(seed + 7 * column + 1009 * row, i);
  for (let i = 0; i < shrubs; i++) plantShrub(facets, ground, left + spread(1, i), far + spread(2, i));
  return new Mesh(facets.geometry(), material);
}

/** Scrub gives a low pass its scale and its speed. It is too low for a hovering jet to touch. */
function plantShrub(facets: Facets, ground: Ground, x: number, z: number): void {
  if (Math.hypot(x, z) < ground.land.airfieldRadius + ground.land.cell || ground.normalAt(x, z, 2).y < 0.85)
    return;
  const size = 0.9 + 1.3 * scatter(Math.round(x), Math.round(z));
  const top = new Vector3(x, ground.heightAt(x, z) + 0.75 * size, z);
  const light = sunshine(ground, top);
  const foot = (i: number): Point => {
    const [px, pz] = [x + size * Math.sin(x + i * 0.4 * Math.PI), z + size * Math.cos(x + i * 0.4 * Math.PI)];
    return [px, ground.heightAt(px, pz), pz];
  };
  for (let i = 0; i < 5; i++)
    facets.face((_, normal) => daylit(scrub, normal, light), top.toArray(), foot(i), foot(i + 1));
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
