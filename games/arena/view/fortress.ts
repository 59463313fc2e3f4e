import type { Quality } from "sametick";
import {
  BufferGeometry,
  type Color,
  DataTexture,
  Float32BufferAttribute,
  LinearFilter,
  LinearMipmapLinearFilter,
  LinearMipmapNearestFilter,
  Mesh,
  MeshBasicMaterial,
  Plane,
  RepeatWrapping,
  type Texture,
  Vector3,
} from "three";
import { lighting, palette, sun, wingColor } from "./palette.ts";
import type { Block } from "./schema.gen";
import { behind, edges, type Face, facesOf, type Polygon, up } from "./solids.ts";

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
  const { stone, paving, slate, timber, white, steel } = palette;
  const paints: Record<string, Paint> = {
    court: { top: paving, side: slate, trim: pale, trimWidth: 0.22 },
    terrace: { top: stone, side: wing, trim: white, trimWidth: 0.3 },
    tower: { top: pale, side: stone, trim: wing, trimWidth: 0.45 },
    deck: { top: slate, side: slate, trim: white, trimWidth: 0.16 },
    ramp: { top: wing, side: pale, trim: white, trimWidth: 0.1 },
    crate: { top: timber, side: timber, trim: timber.clone().multiplyScalar(0.5), trimWidth: 0.16 },
    spire: { top: steel, side: steel, trim: palette.energy, trimWidth: 0.1 },
  };
  return paints[block.look] ?? { top: white, side: stone, trim: paving, trimWidth: 0.12 };
}

/**
 * The whole map as one unlit mesh. The sun never moves, so its shadows are cut out once as polygons:
 * they are sharp at any distance, and cost a software renderer almost nothing.
 */
export function buildFortress(blocks: readonly Block[], quality: Quality): Mesh {
  const shadows = blocks.flatMap(facesOf).filter(isSunny).map(shadowOf);
  const surface = new Surface();
  for (const block of blocks) {
    const paint = paintOf(block);
    for (const [index, face] of facesOf(block).entries()) {
      const { middle, border } = inset(face, paint.trimWidth);
      const cover = (polygon: Polygon, color: Color) => {
        surface.add(polygon, face.plane.normal, color, false);
        for (const shadow of isSunny(face) ? shadows : []) {
          surface.add(behind(polygon, shadow), face.plane.normal, color, true);
        }
      };
      cover(middle, index === 0 ? paint.top : paint.side);
      for (const strip of border) cover(strip, paint.trim);
    }
  }
  return new Mesh(surface.geometry(), new MeshBasicMaterial({ vertexColors: true, map: tiles(quality) }));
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

  add(polygon: Polygon, normal: Vector3, color: Color, shadowed: boolean): void {
    const [first] = polygon;
    if (!first) return;
    const lit = lighting(normal, shadowed).multiply(color);
    const across = Math.abs(normal.y) > 0.99 ? new Vector3(1, 0, 0) : up.clone().cross(normal).normalize();
    const along = normal.clone().cross(across);
    for (const edge of edges(polygon).slice(1, -1)) {
      for (const corner of [first, ...edge]) {
        this.#positions.push(...corner.clone().addScaledVector(normal, shadowed ? shadowLift : 0));
        // Lower is darker, which sets the levels apart.
        this.#colors.push(...lit.clone().multiplyScalar(0.86 + 0.028 * corner.y));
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
function tiles(quality: Quality): Texture {
  const [size, tile] = [256, 128];
  const pixels = new Uint8Array(size * size * 4);
  for (let y = 0; y < size; y++) {
    for (let x = 0; x < size; x++) {
      const joint = x % tile < 2 || y % tile < 2;
      const start = (y * size + x) * 4;
      pixels.fill(joint ? 205 : x < tile === y < tile ? 255 : 238, start, start + 4);
    }
  }
  const texture = new DataTexture(pixels, size, size);
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.magFilter = LinearFilter;
  texture.minFilter = quality === "high" ? LinearMipmapLinearFilter : LinearMipmapNearestFilter;
  texture.anisotropy = quality === "high" ? 8 : 1;
  texture.generateMipmaps = true;
  texture.needsUpdate = true;
  return texture;
}
