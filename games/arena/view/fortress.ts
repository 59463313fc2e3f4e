import type { Quality } from "sametick";
import {
  BufferGeometry,
  type Color,
  DataTexture,
  Float32BufferAttribute,
  LessDepth,
  LinearFilter,
  LinearMipmapLinearFilter,
  Mesh,
  MeshBasicMaterial,
  Plane,
  RepeatWrapping,
  type Texture,
  Vector3,
} from "three";
import { lit, palette, sun, wingColor } from "./palette.ts";
import type { Block } from "./schema.gen";
import { behind, edges, enclosed, type Face, facesOf, type Polygon, up, type Walls } from "./solids.ts";

/** How far a shadow floats above its surface, which the depth buffer can tell across the map. */
const shadowLift = 0.012;
/** The metres after which the tiles repeat. */
const tileRepeat = 4;

interface Paint {
  top: Color;
  side: Color;
  /** The border round each face, which makes edges and drops easy to read. */
  trim: Color;
  trimWidth: number;
}

function paintOf(block: Block): Paint {
  const wing = wingColor(block.wing);
  const pale = wing.clone().lerp(palette.stone, 0.3);
  const { stone, paving, slate, timber, white } = palette;
  const paints: Record<string, Paint> = {
    court: { top: paving, side: slate, trim: pale, trimWidth: 0.22 },
    terrace: { top: stone, side: wing, trim: pale, trimWidth: 0.35 },
    tower: { top: pale, side: stone, trim: wing, trimWidth: 0.45 },
    deck: { top: slate, side: slate, trim: white, trimWidth: 0.14 },
    ramp: { top: wing, side: pale, trim: white, trimWidth: 0.1 },
    crate: { top: timber, side: timber, trim: timber.clone().multiplyScalar(0.72), trimWidth: 0.16 },
    spire: { top: slate, side: palette.sky, trim: white, trimWidth: 0.14 },
  };
  return paints[block.look] ?? { top: white, side: white, trim: pale, trimWidth: 0.12 };
}

/**
 * The whole map as one unlit mesh. The sun never moves, so its shadows are cut out once as polygons:
 * they are sharp at any distance, and cost a software renderer almost nothing.
 */
export function buildFortress(blocks: readonly Block[], walls: Walls, quality: Quality): Mesh {
  const shadows = blocks.flatMap(facesOf).filter(isSunny).map(shadowOf);
  const surface = new Surface();
  const cover = (polygon: Polygon, face: Face, color: Color) => {
    const { normal } = face.plane;
    if (walls.buries(polygon, normal)) return;
    const dark = !isSunny(face) || shadows.some((shadow) => enclosed(polygon, shadow));
    for (const patch of dark ? [] : patches(polygon, shadows)) {
      if (!walls.buries(patch, normal)) surface.add(patch, normal, lit(color, normal, true), shadowLift);
    }
    surface.add(polygon, normal, lit(color, normal, dark), 0);
  };
  // What stands highest is drawn first, so that most pixels that it hides are never painted.
  for (const block of blocks.toSorted((a, b) => b.solid.base.y - a.solid.base.y)) {
    const paint = paintOf(block);
    for (const [index, face] of facesOf(block).entries()) {
      const { middle, border } = inset(face, paint.trimWidth);
      cover(middle, face, index === 0 ? paint.top : paint.side);
      for (const strip of border) cover(strip, face, paint.trim);
    }
  }
  const material = new MeshBasicMaterial({
    vertexColors: true,
    // Reading a texture is most of what a software renderer would spend on a pixel.
    map: quality === "high" ? tiles() : null,
    fog: false,
    depthFunc: LessDepth,
  });
  return new Mesh(surface.geometry(), material);
}

/** The parts of a polygon that are in shadow, without those that another covers. */
function patches(polygon: Polygon, shadows: readonly Plane[][]): Polygon[] {
  const found = new Set(
    shadows
      .map((shadow) => ({ shadow, patch: behind(polygon, shadow) }))
      .filter(({ patch }) => patch.length > 2),
  );
  for (const one of found) {
    if ([...found].some((other) => other !== one && enclosed(one.patch, other.shadow))) found.delete(one);
  }
  return [...found].map(({ patch }) => patch);
}

function isSunny(face: Face): boolean {
  return face.plane.normal.dot(sun) > 0;
}

/** The planes that enclose the space which a face hides from the sun. */
function shadowOf(face: Face): Plane[] {
  const sides = edges(face.corners).map(([from, to]) =>
    new Plane().setFromCoplanarPoints(from, to, to.clone().add(sun)),
  );
  // Starting a little behind the face keeps it from shading itself, and its level neighbours.
  return [...sides, new Plane(face.plane.normal, face.plane.constant + shadowLift)];
}

/** Splits a face into a border and what is left. A face too small for one is all middle. */
function inset(face: Face, width: number): { middle: Polygon; border: Polygon[] } {
  const sides = edges(face.corners);
  if (sides.some(([from, to]) => from.distanceTo(to) < 2.5 * width))
    return { middle: face.corners, border: [] };
  let middle = face.corners;
  const border = sides.map(([from, to]) => {
    const line = new Plane().setFromCoplanarPoints(from, to, to.clone().add(face.plane.normal));
    line.constant += width;
    const strip = behind(middle, [line.clone().negate()]);
    middle = behind(middle, [line]);
    return strip;
  });
  return { middle, border };
}

class Surface {
  readonly #positions: number[] = [];
  readonly #colors: number[] = [];
  readonly #uvs: number[] = [];

  add(polygon: Polygon, normal: Vector3, color: Color, lift: number): void {
    const [first] = polygon;
    if (!first) return;
    const across = Math.abs(normal.y) > 0.99 ? new Vector3(1, 0, 0) : up.clone().cross(normal).normalize();
    const along = normal.clone().cross(across);
    for (const edge of edges(polygon).slice(1, -1)) {
      for (const corner of [first, ...edge]) {
        this.#positions.push(...corner.clone().addScaledVector(normal, lift));
        // Lower is darker, which sets the levels apart.
        this.#colors.push(...color.clone().multiplyScalar(0.95 + 0.01 * corner.y));
        this.#uvs.push(corner.dot(across) / tileRepeat, corner.dot(along) / tileRepeat);
      }
    }
  }

  geometry(): BufferGeometry {
    return new BufferGeometry()
      .setAttribute("position", new Float32BufferAttribute(this.#positions, 3))
      .setAttribute("color", new Float32BufferAttribute(this.#colors, 3))
      .setAttribute("uv", new Float32BufferAttribute(this.#uvs, 2));
  }
}

/** Faint chequered tiles, which give the eye speed and distance on plain faces. */
function tiles(): Texture {
  const [size, tile] = [256, 128];
  const pixels = new Uint8Array(size * size * 4);
  for (let y = 0; y < size; y++) {
    for (let x = 0; x < size; x++) {
      const joint = x % tile < 2 || y % tile < 2;
      const start = (y * size + x) * 4;
      pixels.fill(joint ? 230 : x < tile === y < tile ? 255 : 247, start, start + 4);
    }
  }
  const texture = new DataTexture(pixels, size, size);
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.magFilter = LinearFilter;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.anisotropy = 8;
  texture.generateMipmaps = true;
  texture.needsUpdate = true;
  return texture;
}
