import { Canvas2D, nameOf, type Page, type View } from "sametick";
import type { Schema } from "./schema.gen";

export default function start(page: Page<Schema>): View<Schema> {
  const canvas = new Canvas2D(page);
  const { radius } = page.data;
  return {
    input: () => ({ move: page.controls.direction() }),
    draw(frame) {
      canvas.begin({ width: 2.4 * radius, height: 2.4 * radius });
      canvas.disc({ x: 0, y: 0 }, radius + 0.6, "#1d3328");
      for (const { state, owner } of frame.entities.runner) {
        const { x, y } = state.pos;
        canvas.disc(state.pos, 0.6, state.it ? "#ff6257" : owner === frame.me ? "#ffe066" : "#7adcf7");
        canvas.text(owner === frame.me ? "You" : nameOf(frame, owner), { x, y: y - 1.2 }, 0.6);
      }
    },
  };
}
