import { Plane, Vector3 } from "three";
import type { Block } from "./schema.gen";

/** A convex polygon, anticlockwise as seen from outside. */
export type Polygon = Vector3[];

export interface Face {
  readonly corners: Polygon;
  readonly plane: Plane;
}

export const up = new Vector3(0, 1, 0);

/** The outside of a block, its top first. */
export function facesOf({ solid: { base, size, yaw, ramp } }: Block): Face[] {
  const corner = (x: number, y: number, z: number) =>
    new Vector3((x * size.x) / 2, ramp && z > 0 ? 0 : y * size.y, (z * size.z) / 2)
      .applyAxisAngle(up, yaw)
      .add(base);
  const [a, b, c, d] = [corner(-1, 0, -1), corner(-1, 0, 1), corner(1, 0, 1), corner(1, 0, -1)];
  const [A, B, C, D] = [corner(-1, 1, -1), corner(-1, 1, 1), corner(1, 1, 1), corner(1, 1, -1)];
  const faces = [face(A, B, C, D), face(d, c, b, a), face(a, A, D, d)];
  if (ramp) return [...faces, face(a, b, A), face(c, d, D)];
  return [...faces, face(a, b, B, A), face(c, d, D, C), face(b, c, C, B)];
}

function face(a: Vector3, b: Vector3, c: Vector3, ...rest: Vector3[]): Face {
  return { corners: [a, b, c, ...rest], plane: new Plane().setFromCoplanarPoints(a, b, c) };
}

/** Each corner of a polygon, with the next. */
export function edges(polygon: Polygon): [Vector3, Vector3][] {
  return polygon.map((corner, i) => [corner, polygon[(i + 1) % polygon.length] ?? corner]);
}

/** Whether a polygon is wholly behind all the planes, or on them. */
export function enclosed(polygon: Polygon, planes: readonly Plane[]): boolean {
  return planes.every((plane) => polygon.every((corner) => plane.distanceToPoint(corner) < 1e-6));
}

/** The part of a polygon that is behind all the planes. */
export function behind(polygon: Polygon, planes: readonly Plane[]): Polygon {
  if (planes.some((plane) => polygon.every((corner) => plane.distanceToPoint(corner) > -1e-6))) return [];
  return planes.reduce((rest, plane) => {
    return edges(rest).flatMap(([from, to]) => {
      const [start, end] = [plane.distanceToPoint(from), plane.distanceToPoint(to)];
      const kept = start < 0 ? [from] : [];
      return start < 0 === end < 0 ? kept : [...kept, from.clone().lerp(to, start / (start - end))];
    });
  }, polygon);
}

/** Says what the map hides from the camera, and where shadows land. It decides nothing in the game. */
export class Walls {
  readonly #solids: Plane[][];

  constructor(blocks: readonly Block[]) {
    this.#solids = blocks.map((block) => facesOf(block).map((face) => face.plane));
  }

  /** Whether a polygon that faces one way lies against the inside of a block, where nobody can see it. */
  buries(polygon: Polygon, normal: Vector3): boolean {
    const lifted = polygon.map((corner) => corner.clone().addScaledVector(normal, 0.01));
    return this.#solids.some((planes) => enclosed(lifted, planes));
  }

  /** The share of the way between two points that comes before the first wall. */
  reach(from: Vector3, to: Vector3): number {
    return this.#solids.reduce((reach, planes) => Math.min(reach, entry(planes, from, to)), 1);
  }
}

function entry(planes: readonly Plane[], from: Vector3, to: Vector3): number {
  let [enter, leave] = [0, 1];
  for (const plane of planes) {
    const [start, end] = [plane.distanceToPoint(from), plane.distanceToPoint(to)];
    if (start > 0 && end > 0) return 1;
    if (start > 0) enter = Math.max(enter, start / (start - end));
    if (end > 0) leave = Math.min(leave, start / (start - end));
  }
  return enter <= leave ? enter : 1;
}
