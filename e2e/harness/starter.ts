import type { Schema } from "../../internal/scaffold/starter/game/view/schema.gen.ts";
import type { Drawn, Visitor } from "./visitor.ts";

export type { Schema };

export const ownRunner = (frame: Drawn<Schema>) =>
  frame.entities.runner.find(({ owner }) => owner === frame.me)?.state;

/** Steers by keys toward the nearest coin, until the server has counted one more. */
export async function catchesACoin(player: Visitor<Schema>): Promise<void> {
  const { keyboard } = player.page;
  let least = Infinity;
  for (let caught = false; !caught; ) {
    const { runner, coins } = await player.draws("the player has a runner", (frame) => {
      const runner = ownRunner(frame);
      return runner && frame.entities.coin.length > 0 ? { runner, coins: frame.entities.coin } : undefined;
    });
    caught = runner.score > least;
    least = Math.min(least, runner.score); // A round may end meanwhile.
    const [x = 0, y = 0] =
      coins
        .map(({ state }) => [state.pos.x - runner.pos.x, state.pos.y - runner.pos.y])
        .sort((a, b) => Math.hypot(...a) - Math.hypot(...b))[0] ?? [];
    for (const [key, gap] of Object.entries({ KeyD: x, KeyA: -x, KeyS: y, KeyW: -y }))
      await (gap > 0.5 && !caught ? keyboard.down(key) : keyboard.up(key));
  }
}
