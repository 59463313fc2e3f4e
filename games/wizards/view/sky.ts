import type { Quality } from "sametick";
import { cloudBank, cloudDepth, clouds, isles, moon } from "./art/distance.ts";
import { magicArt } from "./art/magic.ts";
import type { Camera } from "./camera.ts";
import { type Layer, tint } from "./layer.ts";
import type { Sprites } from "./sprites.ts";
import { above, cycle, hash, vec } from "./vec.ts";

/** The colours of dusk, by height over the middle of the picture. */
const dusk = [
  [60, "#161a4e"],
  [11, "#2a2f7c"],
  [5, "#5750a8"],
  [0, "#9a6bba"],
  [-4, "#e48cae"],
  [-7.5, "#ffc79a"],
  [-60, "#ffd9ae"],
] as const;

export const skyArt = [cloudBank, cloudDepth, moon, ...clouds, ...isles];

export function drawDusk(layer: Layer, camera: Camera): void {
  const [west, east] = [camera.centre.x - camera.half.x, camera.centre.x + camera.half.x];
  const bands = dusk.map(([height, colour]) => ({
    y: camera.distant(vec(0, height), 0.1).y,
    shade: tint(colour),
  }));
  for (const [i, low] of bands.slice(1).entries()) {
    const high = cycle(bands, i);
    const corners = [vec(west, high.y), vec(west, low.y), vec(east, low.y), vec(east, high.y)] as const;
    layer.quad(corners, [0, 0, 0, 0], high.shade, low.shade);
  }
}

/** Calls `put` for each slot of an endless row that is in sight, with the slot's number and its middle. */
function row(
  camera: Camera,
  nearness: number,
  gap: number,
  drift: number,
  put: (slot: number, x: number) => void,
) {
  const middle = camera.centre.x * nearness - drift;
  const reach = camera.half.x + gap / 2;
  for (let slot = Math.ceil((middle - reach) / gap); slot * gap < middle + reach; slot++)
    put(slot, slot * gap + drift);
}

/** Stars, the moon, far islands and clouds, from the furthest to the nearest. */
export function drawDistance(sprites: Sprites, camera: Camera, time: number, quality: Quality): void {
  row(camera, 0.02, 0.55, 0, (slot, x) => {
    const height = hash(slot, 1);
    const shine = height * (0.7 + 0.3 * Math.sin(2 * time + slot));
    const pose = { size: 0.1 + 0.25 * hash(slot, 2) ** 3, tint: tint("#fff3e0", shine, 1) };
    sprites.put(magicArt.twinkle, camera.distant(vec(x, 1 + height * camera.half.y), 0.02), pose);
  });
  sprites.put(moon, camera.distant(vec(-7.5, 5), 0.03));
  if (quality === "high")
    row(camera, 0.08, 13, 0.1 * time, (slot, x) => {
      const pose = { size: 0.55 + 0.25 * hash(slot, 3), tint: tint("#e8d0ff", 0.4) };
      sprites.put(cycle(clouds, slot), camera.distant(vec(x, 5 * hash(slot, 4)), 0.08), pose);
    });
  for (const [nearness, gap, size, alpha] of [
    [0.12, 9, 0.36, 0.45],
    [0.22, 19, 0.8, 0.85],
  ] as const) {
    row(camera, nearness, gap, 9, (slot, x) => {
      const height = 6 * hash(slot, gap) - 3 + 0.12 * Math.sin(0.4 * time + slot);
      const pose = { size, tint: tint("#ffffff", alpha) };
      sprites.put(cycle(isles, slot), camera.distant(vec(x, height), nearness), pose);
    });
  }
  row(camera, 0.3, 21, 0.3 * time + 12, (slot, x) => {
    const at = camera.distant(vec(x, -5.5 + 2 * hash(slot, 5)), 0.3);
    sprites.put(cycle(clouds, slot), at, { size: 0.9, tint: tint("#ffffff", 0.9) });
  });
  drawCloudSea(sprites, camera, time, camera.distant(vec(0, -8.6), 0.2).y, 0.35, "#ffd9d0");
}

/** A bank of cloud that fills the picture below a height. Its `nearness` is for sideways movement. */
export function drawCloudSea(
  sprites: Sprites,
  camera: Camera,
  time: number,
  y: number,
  nearness: number,
  colour: string,
) {
  const floor = camera.centre.y - camera.half.y;
  if (y + 2 < floor) return;
  const shade = tint(colour);
  row(camera, nearness, 15.96, nearness * time, (_, x) => {
    const at = vec(camera.distant(vec(x, 0), nearness).x, y);
    sprites.put(cloudBank, at, { tint: shade });
    const tall = y - floor;
    if (tall > 0.9) sprites.put(cloudDepth, above(at, -0.9), { tall, tint: shade });
  });
}
