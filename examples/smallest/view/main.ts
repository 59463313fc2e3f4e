import { Canvas2D, nameOf, type Page, type View } from "sametick";
import type { Schema } from "./schema.gen";

export default function start(page: Page<Schema>): View<Schema> {
  const canvas = new Canvas2D(page);
  return {
    input: () => ({ move: page.controls.direction() }),
    draw(frame) {
      canvas.begin({ width: 22, height: 22 });
      canvas.disc({ x: 0, y: 0 }, 10, "#16233a");
      for (const { state, owner } of frame.entities.net) {
        canvas.disc(state.pos, 0.8, owner === frame.me ? "#6ee7b7" : "#7aa2f7");
        canvas.text(`${nameOf(frame, owner)} ${state.score}`, { x: state.pos.x, y: state.pos.y - 1.3 }, 0.6);
      }
      for (const { state } of frame.entities.firefly) {
        canvas.disc(state.pos, 0.6, "#ffe06640");
        canvas.disc(state.pos, 0.2, "#ffe066");
      }
    },
  };
}
