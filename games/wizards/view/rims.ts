import { ShapeUtils, Vector2 } from "three";
import type { Corner } from "./schema.gen";
import { bearing, cycle, length, minus, polar, type Vec } from "./vec.ts";

/** A point on the ground's edge. */
export interface RimPoint {
  readonly pos: Vector2;
  /** A unit vector out of the ground. */
  readonly out: Vec;
  readonly scorched: boolean;
}

/** The edges of one piece of ground: its outline, then its holes. The ground is on the left of each. */
export type Island = readonly (readonly RimPoint[])[];

/** An edge longer than this is split, so that what is laid along it fades over no more than this. */
const longestEdge = 1.1;

/** How far a drawn edge may lie from the true one: about a pixel. Fewer, wider triangles fill much faster. */
const tolerance = 0.02;

export function islandsOf(corners: readonly Corner[]): Island[] {
  const rings: Corner[][] = [];
  for (const corner of corners) {
    const ring = rings.at(-1);
    if (ring?.[0]?.ring === corner.ring) ring.push(corner);
    else rings.push([corner]);
  }
  const islands: RimPoint[][][] = [];
  for (const ring of rings) {
    const hole = cycle(ring, 0).hole;
    if (ShapeUtils.isClockWise(ring.map(({ pos }) => new Vector2().copy(pos))) !== hole) ring.reverse();
    if (!hole) islands.push([]);
    islands.at(-1)?.push(rimOf(simplified(ring)));
  }
  return islands;
}

/** Leaves out the corners that hardly bend, but none where scorching begins or ends. */
function simplified(ring: readonly Corner[]): Corner[] {
  let start = 0;
  return ring.filter((corner, i) => {
    const [from, next] = [cycle(ring, start), cycle(ring, i + 1)];
    const chord = bearing(minus(next.pos, from.pos));
    const strays = ({ pos }: Corner) => {
      const offset = minus(pos, from.pos);
      return Math.abs(length(offset) * Math.sin(bearing(offset) - chord)) > tolerance;
    };
    const seam = corner.scorched !== from.scorched || corner.scorched !== next.scorched;
    const kept = i === 0 || seam || ring.slice(start, i + 1).some(strays);
    if (kept) start = i;
    return kept;
  });
}

function rimOf(ring: readonly Corner[]): RimPoint[] {
  const points = ring.flatMap((from, i) => {
    const to = cycle(ring, i + 1);
    const pieces = Math.ceil(length(minus(to.pos, from.pos)) / longestEdge);
    return Array.from({ length: pieces }, (_, piece) => ({
      pos: new Vector2().lerpVectors(from.pos, to.pos, piece / pieces),
      scorched: from.scorched && (piece === 0 || to.scorched),
    }));
  });
  return points.map((point, i) => {
    const along = minus(cycle(points, i + 1).pos, cycle(points, i - 1).pos);
    return { ...point, out: polar(bearing(along) - Math.PI / 2, 1) };
  });
}

/** Every edge of every island, as its two ends. */
export function edgesOf(islands: readonly Island[]): (readonly [RimPoint, RimPoint])[] {
  return islands.flat().flatMap((rim) => rim.map((point, i) => [point, cycle(rim, i + 1)] as const));
}
