import { clamp, nameOf } from "sametick";
import type { Camera } from "./camera.ts";
import { box, colours, fill } from "./paint.ts";
import { liveryOf, type Scene } from "./panel.ts";
import { distance, origin, type Vec } from "./plane.ts";
import type { Schema } from "./schema.gen";
import { coreOf, piecesOf } from "./ships.ts";

/** Writes a player's name `radius` above a ship's middle, and leaves the pen there, in the page's pixels. */
export function drawName(camera: Camera, scene: Scene, owner: number, pos: Vec, radius: number): void {
  const { pen, density, zoom } = camera;
  const { x, y } = camera.project(pos);
  pen.setTransform(density, 0, 0, density, x, y - radius * zoom);
  [pen.font, pen.textAlign] = ["600 12px Inter, system-ui, sans-serif", "center"];
  pen.fillStyle = liveryOf(scene, owner);
  pen.fillText(nameOf(scene, owner), 0, -10, 120);
}

/** Names each other ship, and points from the window's edge to those that are out of sight. */
export function drawMarkers(camera: Camera, scene: Scene, data: Schema["data"]): void {
  const { pen, density } = camera;
  const half = { x: pen.canvas.width / 2, y: pen.canvas.height / 2 };
  for (const { owner, state } of scene.entities.ship) {
    if (owner === scene.me) {
      // The camera lags a turn, so a dotted line shows where the nose points.
      camera.enter(state.pos, state.angle, Infinity);
      fill(pen, "#f4ecd840", [8, 12, 16, 20, 24, 28].map((far) => box(-0.05, -far, 0.1, 0.8)).join(""));
      continue;
    }
    const place = camera.project(state.pos);
    const [x, y] = [place.x - half.x, place.y - half.y];
    if (Math.abs(x) < half.x && Math.abs(y) < half.y) {
      const radius = 0.8 + Math.max(...piecesOf(state.cells, data).map((piece) => distance(piece, origin)));
      drawName(camera, scene, owner, state.pos, radius);
      fill(pen, colours.frame, box(-18, -5, 36, 3));
      fill(pen, colours.core, box(-18, -5, 36 * coreOf(state, data).share, 3));
    } else {
      const out = Math.max(Math.abs(x) / (half.x - 30 * density), Math.abs(y) / (half.y - 60 * density));
      const size = density * clamp(50 / distance(state.pos, camera.pos), 0.6, 1.3);
      pen.setTransform(size, 0, 0, size, half.x + x / out, half.y + y / out);
      pen.rotate(Math.atan2(y, x));
      fill(pen, liveryOf(scene, owner), "M13 0L-9 10-4 0-9-10z", 3);
    }
  }
}
