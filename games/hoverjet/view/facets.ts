import { BufferGeometry, type Color, Float32BufferAttribute, Triangle, Vector3 } from "three";

export type Point = readonly [x: number, y: number, z: number];

/** A colour, or a way to choose one from where a facet is and the way that it faces. */
export type Paint = Color | ((middle: Vector3, normal: Vector3) => Color);

/** Collects triangles of one colour each into a geometry. They face the side from which they run anticlockwise. */
export class Facets {
  readonly #corners: number[] = [];
  readonly #colours: number[] = [];

  /** Adds a convex polygon. */
  face(paint: Paint, ...corners: Point[]): this {
    const points = corners.map((corner) => new Vector3(...corner));
    for (let i = 2; i < points.length; i++) {
      const facet = new Triangle(points[0], points[i - 1], points[i]);
      const { r, g, b } =
        typeof paint === "function"
          ? paint(facet.getMidpoint(new Vector3()), facet.getNormal(new Vector3()))
          : paint;
      this.#corners.push(...facet.a, ...facet.b, ...facet.c);
      this.#colours.push(r, g, b, r, g, b, r, g, b);
    }
    return this;
  }

  /** Stretches a skin over hoops with equally many corners, and closes both ends. */
  loft(paint: Paint, ...hoops: Point[][]): this {
    const [first = [], last = []] = [hoops[0], hoops.at(-1)];
    const turn = first.reduce(
      (sum, corner, i) => sum.add(new Vector3(...corner).cross(new Vector3(...around(first, i + 1)))),
      new Vector3(),
    );
    // Mirroring a shape reverses its hoops, so the outside is worked out here.
    const outward = turn.dot(new Vector3(...around(last, 0)).sub(new Vector3(...around(first, 0)))) > 0;
    const face = (...corners: Point[]) => this.face(paint, ...(outward ? corners : corners.reverse()));
    hoops.reduce((from, to) => {
      for (const [i, corner] of from.entries())
        face(corner, around(from, i + 1), around(to, i + 1), around(to, i));
      return to;
    });
    face(...first.toReversed());
    return face(...last);
  }

  /** Adds one of three.js's shapes. */
  shape(paint: Paint, shape: BufferGeometry): this {
    const points = (shape.index ? shape.toNonIndexed() : shape).getAttribute("position");
    const at = (i: number): Point => [points.getX(i), points.getY(i), points.getZ(i)];
    for (let i = 0; i < points.count; i += 3) this.face(paint, at(i), at(i + 1), at(i + 2));
    return this;
  }

  /** Adds a square rod between two points. */
  rod(paint: Paint, from: Point, to: Point, width: number): this {
    const along = new Vector3(...to).sub(new Vector3(...from)).normalize();
    const side = new Vector3(0.001, 1, 0.002).cross(along).setLength(width / Math.SQRT2);
    const hoop = (end: Point) =>
      [1, 3, 5, 7].map((eighths) =>
        side
          .clone()
          .applyAxisAngle(along, (eighths * Math.PI) / 4)
          .add(new Vector3(...end))
          .toArray(),
      );
    return this.loft(paint, hoop(from), hoop(to));
  }

  geometry(): BufferGeometry {
    const geometry = new BufferGeometry()
      .setAttribute("position", new Float32BufferAttribute(this.#corners, 3))
      .setAttribute("color", new Float32BufferAttribute(this.#colours, 3));
    geometry.computeVertexNormals();
    return geometry;
  }
}

/** A corner of a closed outline, counting on past its end. */
export function around(outline: readonly Point[], index: number): Point {
  return outline[index % outline.length] ?? [0, 0, 0];
}

/** A regular polygon across the Z axis, squashed to a width and a height. */
export function hoop([x, y, z]: Point, halfWidth: number, halfHeight = halfWidth, sides = 8): Point[] {
  return Array.from({ length: sides }, (_, i) => {
    const angle = (2 * Math.PI * (i + 0.5)) / sides;
    return [x + halfWidth * Math.cos(angle), y + halfHeight * Math.sin(angle), z];
  });
}
