import { Canvas2D, nameOf, type Page, type View } from "sametick";
import type { Schema } from "./schema.gen";

export default function start(page: Page<Schema>): View<Schema> {
  const canvas = new Canvas2D(page);
  const { rink, middle, puck } = page.data.radii;
  return {
    input: () => ({ push: page.controls.direction() }),
    draw(frame) {
      canvas.begin({ width: 2.2 * rink, height: 2.2 * rink });
      canvas.disc({ x: 0, y: 0 }, rink, "#22405c");
      canvas.disc({ x: 0, y: 0 }, middle, "#8a6d2b");
      for (const { state, owner } of frame.entities.puck) {
        const { x, y } = state.pos;
        canvas.disc(state.pos, puck, owner === frame.me ? "#6ee7b7" : "#7aa2f7");
        canvas.text(`${nameOf(frame, owner)} ${state.score}`, { x, y: y - 1.6 * puck }, 0.7);
      }
    },
  };
}
