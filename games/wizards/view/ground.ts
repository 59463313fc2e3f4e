import { MathUtils, ShapeUtils } from "three";
import type { Art } from "./art/brush.ts";
import { rock, rockTile, stripLength, strips } from "./art/soil.ts";
import { Atlas } from "./atlas.ts";
import { faded, Layer, untinted } from "./layer.ts";
import { edgesOf, type Island, type RimPoint } from "./rims.ts";
import { cycle, plus, times, type Vec, vec } from "./vec.ts";

type Edge = readonly [RimPoint, RimPoint];

/** How a strip lies: how strongly it shows at a point of the rim, and which way is up for it there. */
interface Lie {
  strength(point: RimPoint): number;
  /** Without one it follows the rim. With one, its neighbouring parts cannot overlap at a corner. */
  readonly up?: Vec;
}

const grassy: Lie = {
  strength: ({ out, scorched }) => (scorched ? 0 : MathUtils.smoothstep(out.y, 0.1, 0.5)),
  up: vec(0, 1),
};
const overhanging: Lie = {
  strength: ({ out, scorched }) => (scorched ? 0 : MathUtils.smoothstep(-out.y, 0.15, 0.75)),
  up: vec(0, -1),
};
const burnt: Lie = { strength: ({ scorched }) => Number(scorched) };
const everywhere: Lie = { strength: () => 1 };

/** The terrain, as a mesh of rock with grass, shade and scorching laid along its edges. */
export class Ground {
  readonly mesh: Layer;
  /** Clipped to the mesh. */
  readonly markings: Layer;
  readonly fringe: Layer;
  readonly #strips: Atlas;

  constructor(sharpness: number) {
    this.#strips = new Atlas(Object.values(strips), sharpness, true);
    this.mesh = new Layer("ground", new Atlas([rock], sharpness, true).texture);
    this.markings = new Layer("onGround", this.#strips.texture);
    this.fringe = new Layer("inFront", this.#strips.texture);
  }

  build(islands: readonly Island[]): void {
    this.mesh.fill(() => {
      for (const island of islands) this.#triangulate(island);
    });
    const edges = edgesOf(islands);
    this.markings.fill(() => {
      this.#lay(this.markings, edges, strips.shade, overhanging);
      this.#lay(this.markings, edges, strips.turf, grassy);
      this.#lay(this.markings, edges, strips.scorch, burnt);
    });
    this.fringe.fill(() => {
      this.#lay(this.fringe, edges, strips.outline, everywhere);
      this.#lay(this.fringe, edges, strips.blades, grassy);
    });
  }

  #triangulate(island: Island): void {
    const [outline = [], ...holes] = island.map((rim) => rim.map(({ pos }) => pos));
    const triangles = ShapeUtils.triangulateShape(outline, holes);
    const [points, scale] = [outline.concat(...holes), 100 / rockTile];
    for (const index of triangles.flat()) {
      const point = cycle(points, index);
      this.mesh.corner(point, point.x * scale, -point.y * scale, untinted);
    }
  }

  #lay(layer: Layer, edges: readonly Edge[], strip: Art, { strength, up }: Lie): void {
    const [, top, , bottom] = this.#strips.patch(strip);
    const [rise, drop] = [strip.box[1] / -100, strip.box[3] / -100];
    const lift = (point: RimPoint, height: number) => plus(point.pos, times(up ?? point.out, height));
    // Measured by place and not along the rim, so that a crater does not shift the pattern elsewhere.
    const along = ({ pos }: RimPoint) => ((up ? pos.x : pos.x + 0.6 * pos.y) * 100) / stripLength;
    for (const [from, to] of edges) {
      const [near, far] = [strength(from), strength(to)];
      if (near + far === 0) continue;
      layer.quad(
        [lift(from, rise), lift(to, rise), lift(to, drop), lift(from, drop)],
        [along(from), top, along(to), bottom],
        faded(untinted, near),
        faded(untinted, far),
      );
    }
  }
}
