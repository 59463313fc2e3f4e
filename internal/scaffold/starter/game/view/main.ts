// The view reads the player's devices and draws. The rules and the netcode are in Go.

import { type Axes, Canvas2D, type Host, type View } from "sametick";
import type { Schema } from "./schema.gen";

const colourOf = (player: number) => `hsl(${(player * 137) % 360} 75% 62%)`;

export default function start(host: Host<Schema>): View<Schema> {
  const { controls, data, settings } = host;
  const canvas = new Canvas2D(host);
  const { pen } = canvas;
  const disc = ({ x, y }: Axes, radius: number, colour: string) => {
    pen.fillStyle = colour;
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.fill();
  };
  let news = { text: `Run with WASD or the arrows. ${settings.goal} coins win.`, seconds: 6 };

  return {
    input: () => ({ move: controls.direction() }),

    draw({ entities, events, players, me, dt }) {
      canvas.begin({ width: 2.4 * data.field, height: 2.4 * data.field });
      disc({ x: 0, y: 0 }, data.field + 0.8, "#18233a");
      for (const { state } of entities.coin) disc(state.pos, 0.45, "gold");
      for (const { state, owner } of entities.runner) {
        const { x, y } = state.pos;
        if (owner === me) disc(state.pos, 0.95, "white");
        disc(state.pos, 0.8, colourOf(owner));
        canvas.text(players.get(owner)?.name ?? "", { x, y: y - 1.5 }, 0.7);
        pen.fillStyle = "black";
        canvas.text(String(state.score), state.pos, 0.9);
      }

      for (const event of events) {
        if (event.name === "won") news = { text: `${players.get(event.value.by)?.name} wins!`, seconds: 3 };
      }
      news.seconds -= dt;
      pen.fillStyle = "white";
      if (news.seconds > 0) canvas.text(news.text, { x: 0, y: -data.field - 1.9 }, 1.1);
    },
  };
}
