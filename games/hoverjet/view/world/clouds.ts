import type { Quality } from "sametick";
import { IcosahedronGeometry, Mesh, type Vector3 } from "three";
import { Facets } from "../facets.ts";
import { sun, tint, white } from "../palette.ts";
import { type Air, planetRadius } from "./air.ts";
import { scatter } from "./noise.ts";

const cloudCount = { low: 46, high: 110 };
const widestSpread = 6000;
const underside = tint("#c5c0e6");

/** Flat-bottomed heaps of cloud, from over the land to the horizon, just under where space begins. */
export function buildClouds(air: Air, height: number, quality: Quality): Mesh {
  const facets = new Facets();
  const count = cloudCount[quality];
  const paint = (_: Vector3, normal: Vector3) =>
    underside.clone().lerp(white, Math.min(1, 0.55 + 0.4 * normal.dot(sun) + 0.35 * normal.y));
  for (let i = 0; i < count; i++) {
    const far = 330 + widestSpread * (i / count) ** 2;
    const [x, z] = [far * Math.cos(i * 2.4), far * Math.sin(i * 2.4)];
    const base = height * (0.8 + 0.25 * scatter(i, 1)) - far ** 2 / (2 * planetRadius);
    const size = (16 + 14 * scatter(i, 2)) * (1 + far / 2200);
    for (const step of [-1.5, -0.6, 0.4, 1.3]) {
      const radius = size * (1.15 - 0.36 * Math.abs(step)) * (0.8 + 0.4 * scatter(i, step * 10));
      const puff = new IcosahedronGeometry(radius, quality === "high" ? 1 : 0)
        .rotateY(i + step)
        .rotateX(step);
      const corners = puff.getAttribute("position");
      for (let c = 0; c < corners.count; c++) corners.setY(c, Math.max(0.62 * corners.getY(c), -0.16 * size));
      puff.translate(step * size, 0, size * (scatter(i, step * 20) - 0.5));
      facets.shape(paint, puff.rotateY(scatter(i, 3)).translate(x, base, z));
    }
  }
  return new Mesh(facets.geometry(), air.material());
}
