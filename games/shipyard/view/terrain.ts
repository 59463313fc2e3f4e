import type { Camera } from "./camera.ts";
import type { Sprite } from "./modules.ts";
import { colours, disc, fill, picture } from "./paint.ts";
import { ahead, dice, distance, origin, quarter } from "./plane.ts";

/** A faceted rock, lit from one side. */
export function paintAsteroid(seed: number, radius: number): Sprite {
  const roll = dice(seed);
  const sides = Math.round(10 + radius / 2);
  const corners = Array.from({ length: sides }, (_, i) => {
    const angle = ((i + 0.5 * roll()) * 4 * quarter) / sides;
    const [rim, top] = [ahead(angle, 0.95 + 0.1 * roll()), ahead(angle, 0.55 + 0.2 * roll())];
    return { rim: `${rim.x} ${rim.y}`, top: `${top.x - 0.08} ${top.y - 0.08}`, lit: -(rim.x + rim.y) };
  });
  const stone = (lit: number) => `hsl(${275 + 35 * lit} ${17 - 3 * lit}% ${31 + 12 * lit}%)`;
  const image = picture(2.3, 2.3, radius * 28, (pen) => {
    fill(pen, stone(0.35), `M${corners.map(({ rim }) => rim).join(" ")}z`, 0.2 / radius);
    for (const [i, { rim, top, lit }] of corners.entries()) {
      const before = corners.at(i - 1);
      fill(pen, stone(lit), `M${rim} ${top} ${before?.top} ${before?.rim}z`);
      fill(pen, stone(0.35 + 0.25 * lit), `M${top} ${before?.top}-.15-.1z`);
    }
    for (let i = 0; i < 1 + radius; i++) {
      const [{ x, y }, size] = [ahead(i * 2.4 + roll(), 0.2 + 0.06 * i), 0.03 + 0.13 * roll() ** 2];
      fill(pen, stone(-0.7), disc(x - 0.08, y - 0.08, size));
      fill(pen, stone(-0.1), disc(x - 0.08 + size / 6, y - 0.08 + size / 6, size * 0.75));
    }
  });
  return { image, size: { x: 2.3 * radius, y: 2.3 * radius }, middle: origin };
}

/** The arena's edge: a barrier of hazard stripes, with red beyond it. */
export function drawRing(camera: Camera, radius: number): void {
  const { pen } = camera;
  const far = distance(camera.pos, origin) + camera.reach / camera.zoom;
  if (far < radius || !camera.enter(origin, 0, Infinity)) return;
  const beyond = disc(0, 0, radius);
  pen.fillStyle = `${colours.core}38`;
  pen.fill(new Path2D(disc(0, 0, far + 1) + beyond), "evenodd");
  [pen.strokeStyle, pen.lineWidth] = [colours.core, 0.15];
  pen.stroke(new Path2D(beyond));
  // The stripes keep their number, so that they do not crawl as the ring closes.
  pen.setLineDash([(radius + 0.6) * (Math.PI / 180)]);
  pen.lineWidth = 0.5;
  pen.stroke(new Path2D(disc(0, 0, radius + 0.6)));
  pen.setLineDash([]);
}
