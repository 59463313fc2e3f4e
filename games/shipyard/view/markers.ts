import type { Camera } from "./camera.ts";
import { box, colours, fill } from "./paint.ts";
import { liveryOf, nameOf, type Scene } from "./panel.ts";
import { clamp, distance, type Vec } from "./plane.ts";
import { coreHealth } from "./ships.ts";

/** Names each other ship, and points from the window's edge to those that are out of sight. */
export function drawMarkers(camera: Camera, scene: Scene, fullCore: number, from: Vec): void {
  const { pen, density, zoom } = camera;
  const half = { x: pen.canvas.width / 2, y: pen.canvas.height / 2 };
  [pen.font, pen.textAlign] = ["600 12px Inter, system-ui, sans-serif", "center"];
  for (const { owner, state } of scene.entities.ship) {
    if (owner === scene.me) {
      // The camera lags a turn, so a dotted line shows where the nose points.
      camera.enter(state.pos, state.angle, Infinity);
      fill(pen, "#f4ecd840", [8, 12, 16, 20, 24, 28].map((far) => box(-0.05, -far, 0.1, 0.8)).join(""));
      continue;
    }
    const place = camera.project(state.pos);
    const [x, y] = [place.x - half.x, place.y - half.y];
    const out = Math.max(Math.abs(x) / (half.x - 55 * density), Math.abs(y) / (half.y - 90 * density));
    const inSight = Math.abs(x) < half.x && Math.abs(y) < half.y;
    const [shrink, lift] = inSight ? [1, 4.5 * zoom] : [out, 0];
    pen.setTransform(density, 0, 0, density, half.x + x / shrink, half.y + y / shrink - lift);
    pen.fillStyle = liveryOf(scene, owner);
    pen.fillText(nameOf(scene, owner), 0, inSight ? 0 : y > 0 ? -20 : 28, 100);
    if (inSight) {
      fill(pen, colours.frame, "M-18 5h36v3h-36z");
      fill(pen, colours.core, `M-18 5h${(36 * coreHealth(state)) / fullCore}v3H-18z`);
    } else {
      const size = clamp(50 / distance(state.pos, from), 0.6, 1.3);
      pen.rotate(Math.atan2(y, x));
      pen.scale(size, size);
      fill(pen, liveryOf(scene, owner), "M13 0L-9 10-4 0-9-10z", 3);
    }
  }
}
