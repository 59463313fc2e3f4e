import type { Art } from "./art/brush.ts";
import { foliages, hanging, standing, strands } from "./art/plants.ts";
import type { Camera } from "./camera.ts";
import { edgesOf, type Island } from "./rims.ts";
import type { Cover } from "./schema.gen";
import type { Sprites } from "./sprites.ts";
import { cycle, hash, mix, plus, polar, type Vec, vec } from "./vec.ts";

export const plantArt = [...strands, ...foliages, ...standing, ...hanging];

export interface Sprig {
  readonly art: Art;
  readonly pos: Vec;
  readonly size: number;
}

/** Metres between the places where something may grow. */
const spacing = 0.55;

/** Small plants, which hide nothing. Each depends only on its own spot, so a crater moves no other. */
export function sow(islands: readonly Island[]): Sprig[] {
  const sprigs: Sprig[] = [];
  for (const [from, to] of edgesOf(islands)) {
    if (from.scorched || to.scorched || Math.abs(from.out.y) < 0.6) continue;
    const [kinds, share] = from.out.y > 0 ? [standing, 0.6] : [hanging, 0.3];
    const [west, east] = [Math.min(from.pos.x, to.pos.x), Math.max(from.pos.x, to.pos.x)];
    for (let slot = Math.ceil(west / spacing); slot * spacing < east; slot++) {
      const pos = mix(from.pos, to.pos, (slot * spacing - from.pos.x) / (to.pos.x - from.pos.x));
      const roll = (salt: number) => hash(slot, Math.round(pos.y / 3), salt);
      if (roll(0) < share)
        sprigs.push({ art: cycle(kinds, roll(1) * kinds.length), pos, size: 0.8 + 0.4 * roll(2) });
    }
  }
  return sprigs;
}

const wind = (x: number, time: number) => Math.sin(1.7 * time + 0.5 * x) + 0.4 * Math.sin(3.1 * time + x);

export function drawSprigs(sprites: Sprites, camera: Camera, sprigs: readonly Sprig[], time: number): void {
  for (const { art, pos, size } of sprigs)
    if (camera.sees(pos, 2.5)) sprites.put(art, pos, { size, skew: 0.06 * wind(pos.x, time) });
}

/** Draws a hiding place, which is opaque. */
export function drawCover(sprites: Sprites, { pos, radius, kind }: Cover, time: number) {
  const seed = Math.round(pos.x);
  sprites.group(pos, { size: radius }, () => {
    if (kind === 1) {
      for (const i of [-3, 3, -2, 2, -1, 1, 0]) {
        const tall = 0.95 - 0.02 * i * i + 0.22 * hash(seed, i);
        sprites.put(cycle(strands, seed + i), vec(0.3 * i, 1.04), {
          skew: 0.03 * wind(pos.x + i, time),
          tall,
        });
      }
      return;
    }
    for (const [i, angle] of [1.6, 2.6, 0.55, 3.6, -0.45].entries()) {
      const sway = vec(0.012 * wind(pos.x + 2 * i, time), 0);
      const clump = { size: i < 3 ? 0.56 : 0.48, wide: hash(seed, i) < 0.5 ? 1 : 1.08 };
      sprites.put(cycle(foliages, seed + i), plus(polar(angle, i < 3 ? 0.5 : 0.66), sway), clump);
    }
    sprites.put(cycle(foliages, seed), vec(0, -0.2), { size: 0.56, wide: 1.15 });
  });
}
