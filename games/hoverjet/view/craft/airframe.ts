import { type Color, CylinderGeometry, type Vector3 } from "three";
import { Facets, hoop, type Point } from "../facets.ts";
import { tint } from "../palette.ts";

// A jet's shapes, in its own axes: the nose is toward -Z. A `side` is -1 for the left and 1 for the right.

export const finishes = {
  hull: tint("#e9ecf2"),
  belly: tint("#8a91a6"),
  metal: tint("#4a4f66"),
  black: tint("#1b1d2b"),
  glass: tint("#16406e"),
};
const { hull, belly, metal, black, glass } = finishes;

export const sides = [-1, 1] as const;

/** Places that smoke, glow or burn. */
export const spots = {
  nozzle: (side: number): Point => [0.8 * side, 0.1, 4.7],
  fan: (side: number): Point => [2.35 * side, -0.45, 1.75],
  wingJoint: (side: number): Point => [3.3 * side, -0.1, 2],
  wingTip: (side: number): Point => [5 * side, -0.3, 3.1],
  spine: [0, 0.7, 0.6] as Point,
  engine: [0, 0.6, 3.4] as Point,
};

/** A cut through a wing or a fin, from its leading edge to its trailing one. */
function foil(x: number, y: number, front: number, back: number, [dx, dy]: [number, number]): Point[] {
  const crest = front + 0.35 * (back - front);
  return [
    [x, y, front],
    [x + dx, y + dy, crest],
    [x, y, back],
    [x - dx, y - dy, crest],
  ];
}

export function body(colour: Color): Facets {
  const skin = ({ z }: Vector3, normal: Vector3) =>
    z < -4.5 ? metal : normal.y < -0.4 ? belly : normal.y > 0.85 || z < -3.9 ? colour : hull;
  const facets = new Facets().loft(
    skin,
    hoop([0, -0.25, -5.5], 0.03),
    hoop([0, -0.2, -4.6], 0.36, 0.24),
    hoop([0, -0.16, -3.9], 0.6, 0.38),
    hoop([0, -0.1, -2.8], 0.88, 0.52),
    hoop([0, 0.02, -0.8], 1.1, 0.7),
    hoop([0, 0.12, 1.2], 1.15, 0.72),
    hoop([0, 0.12, 3.2], 0.7, 0.5),
    hoop([0, 0.1, 4.8], 0.1),
  );
  for (const side of sides) {
    const intake = (_: Vector3, normal: Vector3) => (normal.z < -0.9 ? black : hull);
    facets
      .loft(intake, hoop([1.2 * side, -0.12, -1.6], 0.42, 0.5, 4), hoop([1.15 * side, 0, 1.4], 0.68, 0.68, 4))
      .loft(
        colour,
        foil(0.6 * side, -0.05, -3.8, -2.7, [0, 0.06]),
        foil(1.75 * side, 0.05, -2.9, -2.55, [0, 0.02]),
      )
      .loft(colour, foil(1.05 * side, 0.5, 1.9, 4, [0.09, 0]), foil(1.6 * side, 1.6, 3.4, 4.45, [0.05, 0]))
      .loft(hull, foil(1.6 * side, 1.6, 3.4, 4.45, [0.05, 0]), foil(1.78 * side, 1.95, 3.9, 4.6, [0.02, 0]));
  }
  return facets;
}

export function canopy(): Facets {
  return new Facets().loft(
    (_, normal) => glass.clone().lerp(tint("#8fdcff"), 0.75 * Math.max(0, normal.y) ** 3),
    hoop([0, 0.18, -3.9], 0.14, 0.06),
    hoop([0, 0.48, -2.9], 0.52, 0.52),
    hoop([0, 0.62, -1.8], 0.6, 0.62),
    hoop([0, 0.62, 0], 0.3, 0.22),
  );
}

export function engines(colour: Color): Facets {
  const facets = new Facets();
  for (const side of sides) {
    const [x, y, end] = spots.nozzle(side);
    const skin = (at: Vector3) => {
      if (at.z < 3.8) return at.z > 3.4 ? colour : belly;
      const off = Math.hypot(at.x - x, at.y - y);
      return off > 0.49 || off < 0.22 ? metal : off > 0.42 ? hull : black;
    };
    facets.loft(
      skin,
      hoop([x, y, 0.8], 0.45),
      hoop([x, y, 2], 0.68),
      hoop([x, y, 3.4], 0.68),
      hoop([x, y, 3.8], 0.66),
      hoop([x, y, end], 0.52),
      hoop([x, y, end], 0.44),
      hoop([x, y, end - 0.6], 0.3),
      hoop([x, y, end - 0.1], 0.04),
    );
  }
  return facets;
}

/** The inner wing, with its lift fan and the boom that carries a gun. */
export function wing(colour: Color, side: number, gun: Point): Facets {
  const [x, , z] = spots.fan(side);
  const drum = (radius: number, height: number) =>
    new CylinderGeometry(radius, radius, height, 10).translate(x, -0.08, z);
  return new Facets()
    .loft(
      (_, normal) => (normal.y < 0 ? belly : hull),
      foil(side, 0, -1.5, 3.3, [0, 0.24]),
      foil(3.3 * side, -0.1, 0.7, 3.1, [0, 0.13]),
    )
    .shape(colour, drum(0.86, 0.5))
    .shape(black, drum(0.7, 0.54))
    .shape(belly, drum(0.2, 0.64))
    .loft(belly, hoop(gun, 0.15), hoop([gun[0], gun[1], 0.9], 0.26));
}

/** The outer wing, which breaks off. */
export function wingEnd(colour: Color, side: number): Facets {
  const section = (x: number) =>
    foil(x * side, 0.29 - 0.118 * x, x - 2.6, 2.15 + 0.29 * x, [0, 0.3 - 0.052 * x]);
  return new Facets()
    .loft(colour, section(3.3), section(4.1))
    .loft(hull, section(4.1), section(4.35))
    .loft(colour, section(4.35), section(5))
    .loft(
      metal,
      hoop([5 * side, -0.3, 1.5], 0.02),
      hoop([5 * side, -0.3, 2.3], 0.13),
      hoop([5 * side, -0.3, 3.8], 0.11),
    );
}

export const barrelLength = 1.7;

/** A gun, about the point on which it turns. */
export function gun(colour: Color): Facets {
  return new Facets()
    .loft(
      colour,
      hoop([0, 0, -0.55], 0.17),
      hoop([0, 0, -0.2], 0.3),
      hoop([0, 0, 0.2], 0.3),
      hoop([0, 0, 0.45], 0.15),
    )
    .rod(metal, [0, 0, 0], [0, 0, -barrelLength], 0.13)
    .rod(black, [0, 0, 0.35 - barrelLength], [0, 0, -barrelLength - 0.02], 0.2);
}

export function skids(): Facets {
  const facets = new Facets();
  for (const [x, z] of [
    [0, -3],
    [-1.5, 1.8],
    [1.5, 1.8],
  ] as const)
    facets
      .rod(metal, [0.6 * x, -0.3, z], [x, -1.3, z], 0.14)
      .rod(black, [x, -1.3, z - 0.6], [x, -1.3, z + 0.6], 0.2);
  return facets;
}

/** A flame of unit length, from the origin backward: a pale core, seen through a sheath that reddens. */
export function flame(): Facets {
  const facets = new Facets();
  const plume = (radius: number, length: number, root: string, tip: string) =>
    facets.loft(
      ({ z }) => tint(root).lerp(tint(tip), Math.min(1, (1.6 * z) / length)),
      ...[0.9, 1, 0.85, 0.6, 0.32, 0.02].map((width, i) => hoop([0, 0, (length * i) / 5], radius * width)),
    );
  plume(0.28, 0.6, "#ffffff", "#fff3b0");
  plume(0.44, 1, "#4aa8ff", "#ff7a2a");
  return facets;
}

/** The outline from above, for a shadow. */
export function silhouette(): Facets {
  const half: Point[] = [
    [0, 0, -5.5],
    [1.2, 0, -1.6],
    [5, 0, 2.4],
    [5, 0, 3.6],
    [1.5, 0, 3.3],
    [1.3, 0, 4.7],
    [0, 0, 4.7],
  ];
  const mirrored = half.map(([x, y, z]): Point => [-x, y, z]);
  return new Facets().face(black, [0, 0, 0], ...half.toReversed()).face(black, [0, 0, 0], ...mirrored);
}
