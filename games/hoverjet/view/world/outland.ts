import type { Quality } from "sametick";
import { MathUtils, Mesh, type Vector3 } from "three";
import { around, Facets, type Point } from "../facets.ts";
import { daylit, tint } from "../palette.ts";
import { type Air, planetRadius } from "./air.ts";
import type { Ground } from "./ground.ts";
import { scatter, swell } from "./noise.ts";
import { soil } from "./terrain.ts";

/** Past the horizon, from the ceiling over a corner of the land. */
const farthest = 9000;
const detail = { low: { ringCount: 20, cornersASide: 32 }, high: { ringCount: 44, cornersASide: 80 } };
/** The width over which the land's rim gives way to the country outside it. */
const foothills = 700;
const seas = { deep: tint("#1566b8"), shallow: tint("#35cfd0") };

/** The rest of the planet, out of the jets' reach: rings of hills and seas that carry on from the land's edge. */
export function buildOutland(ground: Ground, air: Air, quality: Quality): Mesh {
  const { ringCount, cornersASide } = detail[quality];
  const facets = new Facets();
  const drop = (x: number, z: number) => (x * x + z * z) / (2 * planetRadius);
  const paint = (middle: Vector3, normal: Vector3) => {
    const height = middle.y + drop(middle.x, middle.z);
    if (height > 3) return daylit(soil(middle.clone().setY(height), normal), normal);
    return seas.shallow.clone().lerp(seas.deep, MathUtils.smoothstep(-relief(middle.x, middle.z), 0, 110));
  };
  const corner = ([x, y, z]: Point, ring: number, i: number): Point => {
    const edge = Math.hypot(x, z);
    const out = (farthest - edge) * ((ring + 0.6 * (scatter(ring, i) - 0.5)) / ringCount) ** 1.9;
    const [px, pz] = [x * (1 + out / edge), z * (1 + out / edge)];
    const wild = relief(px, pz) + 50 * (scatter(i, ring) - 0.5);
    const blend = MathUtils.smoothstep(out, 0, foothills * (0.3 + 1.4 * swell(x, z, 600)));
    return [px, Math.max(0, MathUtils.lerp(y + drop(x, z), wild, blend)) - drop(px, pz), pz];
  };

  const edge = ground.outline();
  const stride = Math.max(1, Math.floor(edge.length / 4 / cornersASide));
  const spokes = edge.filter((_, i) => i % stride === 0);
  const rings = Array.from({ length: ringCount }, (_, r) => spokes.map((foot, i) => corner(foot, r + 1, i)));
  // The first ring is sewn to every sample of the land's edge, so that no sky shows between them.
  const [hem = []] = rings;
  for (const [i, outer] of hem.entries()) {
    const end = Math.min((i + 1) * stride, edge.length);
    for (let s = i * stride; s < end; s++) facets.face(paint, around(edge, s), outer, around(edge, s + 1));
    facets.face(paint, outer, around(hem, i + 1), around(edge, end));
  }
  rings.reduce((inner, outer) => {
    for (const [i, point] of outer.entries())
      facets.face(paint, point, around(outer, i + 1), around(inner, i + 1), around(inner, i));
    return outer;
  });
  return new Mesh(facets.geometry(), air.material());
}

/** Height over the sea, or depth under it. */
function relief(x: number, z: number): number {
  // Highlands surround the land, since a sea right behind its rim would show that the rim is a square.
  const inland = 1 - MathUtils.smoothstep(Math.hypot(x, z) + 900 * swell(z, x, 700), 2100, 3600);
  const broad = MathUtils.lerp(520 * (swell(x + 900, z - 300, 1500) - 0.56), 190, inland);
  return broad + 190 * (swell(x, z, 480) - 0.5) + 90 * (swell(x, z, 210) - 0.5);
}
