// The view reads the player's devices and draws. The rules and the netcode are in Go.

import { Canvas2D, nameOf, type Page, type View } from "sametick";
import type { Schema } from "./schema.gen";

const colourOf = (player: number) => `hsl(${(player * 137) % 360} 75% 62%)`;

export default function start(page: Page<Schema>): View<Schema> {
  const { controls, data, settings } = page;
  const canvas = new Canvas2D(page);
  let news = { text: `Run with WASD or the arrows. ${settings.goal} coins win.`, seconds: 6 };

  return {
    input: () => ({
      move: controls.direction(),
    }),

    draw(frame) {
      canvas.begin({ width: 2.4 * data.field, height: 2.4 * data.field });
      canvas.disc({ x: 0, y: 0 }, data.field + 0.8, "#18233a");
      for (const { state } of frame.entities.coin) canvas.disc(state.pos, 0.45, "gold");
      for (const { state, owner } of frame.entities.runner) {
        if (owner === frame.me) canvas.disc(state.pos, 0.95, "white");
        canvas.disc(state.pos, 0.8, colourOf(owner));
        canvas.text(String(state.score), state.pos, 0.9, "black");
        canvas.text(nameOf(frame, owner), { x: state.pos.x, y: state.pos.y - 1.5 }, 0.7, colourOf(owner));
      }

      for (const event of frame.events) {
        if (event.name === "won") news = { text: `${nameOf(frame, event.value.by)} wins!`, seconds: 3 };
      }
      news.seconds -= frame.dt;
      if (news.seconds > 0) canvas.text(news.text, { x: 0, y: -data.field - 1.9 }, 1.1);
    },
  };
}
