import { Canvas2D, nameOf, type Page, type View } from "sametick";
import type { Schema } from "./schema.gen";

export default function start(page: Page<Schema>): View<Schema> {
  const canvas = new Canvas2D(page);
  return {
    input: () => ({ move: page.controls.direction() }),
    draw(frame) {
      canvas.begin({ width: 24, height: 24 });
      canvas.disc({ x: 0, y: 0 }, 11, "#2a2233");
      for (const { state } of frame.entities.rock) canvas.disc(state.pos, 1, "#9a8c7d");
      for (const { state, owner } of frame.entities.dodger) {
        const { x, y } = state.pos;
        const seconds = state.streak / Number(page.settings.tick);
        canvas.disc(state.pos, 0.5, seconds < 0.3 ? "#ff6257" : owner === frame.me ? "#6ee7b7" : "#7aa2f7");
        canvas.text(`${nameOf(frame, owner)} ${Math.floor(seconds)} s`, { x, y: y - 1.1 }, 0.6);
      }
    },
  };
}
