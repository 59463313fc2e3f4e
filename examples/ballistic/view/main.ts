import { Canvas2D, nameOf, type Page, type View } from "sametick";
import type { Schema } from "./schema.gen";

export default function start(page: Page<Schema>): View<Schema> {
  const canvas = new Canvas2D(page);
  const { controls } = page;
  return {
    input: () => ({ turn: controls.direction().x, fire: controls.down("Space", "PadA") }),
    draw(frame) {
      canvas.begin({ width: 36, height: 23, centre: { x: 0, y: 8 }, yUp: true }, "#1d3557");
      for (const { state } of frame.entities.balloon) canvas.disc(state.pos, 1, "#ff6257");
      for (const { state } of frame.entities.shell) canvas.disc(state.pos, 0.25, "white");
      canvas.pen.fillStyle = "#24402c";
      canvas.pen.fillRect(-100, -100, 200, 100);
      for (const { state, owner } of frame.entities.cannon) {
        const { pos, lean, score } = state;
        const colour = owner === frame.me ? "#6ee7b7" : "#7aa2f7";
        canvas.disc(pos, 0.7, colour);
        for (const out of [1.2, 1.9, 2.6])
          canvas.disc({ x: pos.x + out * Math.sin(lean), y: out * Math.cos(lean) }, 0.12, colour);
        canvas.text(`${nameOf(frame, owner)} ${score}`, { x: pos.x, y: -1.5 }, 0.7);
      }
    },
  };
}
