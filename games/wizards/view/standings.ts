import { element, setText } from "sametick";
import { box, keyed, nameOf, panel } from "./markup.ts";
import type { Data, Scene } from "./scene.ts";
import type { Killed } from "./schema.gen";
import { cycle } from "./vec.ts";

/** The feed keeps so many deaths, each for so many seconds. */
const [longestFeed, feedSeconds] = [4, 7];

/** The clock, the scores and the feed of deaths. */
export class Standings {
  readonly element: HTMLElement;
  readonly #clock = element("b", {});
  readonly #feed = panel("feed");
  readonly #showScores: ReturnType<typeof keyed>;
  readonly #told = new Map<Element, number>();

  constructor(
    private readonly data: Data,
    scoreLimit: string,
  ) {
    const scores = panel("scores");
    this.#showScores = keyed(scores);
    this.element = box(
      "standings",
      box("card", box("round", `First to ${scoreLimit}`, this.#clock), scores),
      this.#feed,
    );
  }

  draw(scene: Scene, time: number): void {
    const left = scene.phase.name === "fight" ? Math.ceil(scene.phase.left) : 0;
    setText(this.#clock, new Date(1000 * left).toISOString().slice(14, 19).replace(/^0/, ""));
    const ranks = scene.entities.score
      .map(({ owner, state: { points } }) => ({ owner, points, name: scene.players.get(owner)?.name }))
      .sort((a, b) => b.points - a.points || a.owner - b.owner);
    this.#showScores([ranks, scene.me], () =>
      ranks.map(({ owner, points }) =>
        box(owner === scene.me ? "mine" : "", nameOf(scene, owner), String(points)),
      ),
    );
    for (const [line, at] of this.#told) {
      if (time - at < feedSeconds && this.#told.size <= longestFeed) break;
      line.remove();
      this.#told.delete(line);
    }
  }

  /** Empties the feed, whose deaths a replay has left behind. */
  forget(): void {
    this.#feed.replaceChildren();
    this.#told.clear();
  }

  tell(death: Killed, scene: Scene, time: number): void {
    const line = box(death.fell ? "fell" : "", ...epitaph(death, scene, this.data));
    this.#told.set(this.#feed.appendChild(line), time);
  }
}

export function epitaph(
  { victim, killer, spell, fell }: Killed,
  scene: Scene,
  data: Data,
): (Node | string)[] {
  const [dead, slayer] = [nameOf(scene, victim), nameOf(scene, killer)];
  if (killer === 0) return [dead, fell ? " fell off" : " died"];
  if (fell) return [slayer, " pushed ", dead, " off"];
  return [slayer, " slew ", dead, ` with ${cycle(data.spells, spell).name}`];
}
