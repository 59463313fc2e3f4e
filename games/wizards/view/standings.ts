import { countdown, element, Feed, setText } from "sametick";
import { badge, box, keyed, panel } from "./markup.ts";
import type { Data, Scene } from "./scene.ts";
import type { Killed } from "./schema.gen";
import { cycle } from "./vec.ts";

/** The clock, the scores and the feed of deaths. */
export class Standings {
  readonly element: HTMLElement;
  readonly #clock = element("b", {});
  readonly #feed = new Feed(panel("feed"), { lines: 4, seconds: 7 });
  readonly #showScores: ReturnType<typeof keyed>;

  constructor(
    private readonly data: Data,
    scoreLimit: string,
  ) {
    const scores = panel("scores");
    this.#showScores = keyed(scores);
    this.element = box(
      "standings",
      box("card", box("round", `First to ${scoreLimit}`, this.#clock), scores),
      this.#feed.element,
    );
  }

  draw(scene: Scene): void {
    setText(this.#clock, countdown(scene.phase.name === "fight" ? scene.phase.left : 0));
    const ranks = scene.entities.score
      .map(({ owner, state: { points } }) => ({ owner, points, name: scene.players.get(owner)?.name }))
      .sort((a, b) => b.points - a.points || a.owner - b.owner);
    this.#showScores([ranks, scene.me], () =>
      ranks.map(({ owner, points }) =>
        box(owner === scene.me ? "mine" : "", badge(scene, owner), String(points)),
      ),
    );
    const deaths = scene.events.flatMap(({ name, value }) =>
      name === "killed" ? box(value.fell ? "fell" : "", ...epitaph(value, scene, this.data)) : [],
    );
    this.#feed.update(scene, deaths);
  }
}

export function epitaph(
  { victim, killer, spell, fell }: Killed,
  scene: Scene,
  data: Data,
): (Node | string)[] {
  const [dead, slayer] = [badge(scene, victim), badge(scene, killer)];
  if (killer === 0) return [dead, fell ? " fell off" : " died"];
  if (fell) return [slayer, " pushed ", dead, " off"];
  return [slayer, " slew ", dead, ` with ${cycle(data.spells, spell).name}`];
}
