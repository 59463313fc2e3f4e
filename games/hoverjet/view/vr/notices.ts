import { countdown, nameOf, wrapAngle } from "sametick";
import { Euler, Group, type Object3D } from "three";
import { Engine, type Rules, type Situation } from "../situation.ts";
import { killsIn } from "../standings.ts";
import { nearBorder } from "../world/bearings.ts";
import { Card } from "./card.ts";
import { inks, orders, Sign } from "./sign.ts";

const [width, lineHeight] = [1024, 64];

/** In seconds, how long a refusal or a kill is shown. */
const newsTime = 4;

/** How quickly the notices swing round after the head. Text that is fixed to the head is hard to read. */
const followRate = 2.5;

/** What the page's HUD says in words, hung in front of the player. */
export class Notices extends Group {
  readonly #banner = new Sign(1.6, width, 3 * lineHeight).overlay(orders.words);
  readonly #card = new Card();
  #news = { text: "", left: 0 };

  /** It shares a parent with `head`. */
  constructor(
    private readonly head: Object3D,
    private readonly rules: Rules,
  ) {
    super();
    this.#banner.position.set(0, 0.56, -1.5);
    this.#card.position.set(0, 0.02, -1.5);
    this.add(this.#banner, this.#card);
  }

  announce(text: string): void {
    this.#news = { text, left: newsTime };
  }

  update(now: Situation, wantsCard: boolean): void {
    const turn = new Euler().setFromQuaternion(this.head.quaternion, "YXZ").y - this.rotation.y;
    this.rotation.y += wrapAngle(turn) * (1 - Math.exp(-followRate * now.dt));
    this.position.copy(this.head.position);

    for (const { name, value } of now.events) {
      if (name !== "killed" || ![value.victim, value.killer].includes(now.me)) continue;
      const victim = isolatedName(now, value.victim);
      this.announce(
        value.killer ? `${isolatedName(now, value.killer)} shot down ${victim}` : `${victim} crashed`,
      );
    }
    this.#news.left -= now.dt;
    const lines = [
      { text: standing(now), size: 28, ink: inks.plain },
      { text: this.#prompt(now), size: 40, ink: inks.good },
      { text: this.#news.left > 0 ? this.#news.text : "", size: 32, ink: inks.caution },
    ].filter(({ text }) => text);
    this.#banner.paint(lines, () => {
      for (const [i, { text, size, ink }] of lines.entries())
        this.#banner.caption(text, width / 2, (i + 0.5) * lineHeight, size, ink, width - 60);
    });

    this.#card.visible = wantsCard || now.phase.name === "over";
    if (this.#card.visible) this.#card.show(now);
  }

  #prompt(now: Situation): string {
    const { pilot, jet, vacancy } = now;
    if (now.phase.name === "over") {
      const winner = now.entities.round[0]?.state.winner;
      return winner ? `${isolatedName(now, winner)} wins` : "A draw";
    }
    if (pilot?.state.respawn) return `Back at the airfield in ${Math.ceil(pilot.state.respawn)}`;
    if (vacancy)
      return vacancy.distance <= this.rules.reach
        ? "Press X to board"
        : "Walk to a jet. Hold Y for the controls";
    if (jet?.state.engine === Engine.startup) return `Starting up: ${Math.ceil(jet.state.starting)}`;
    return jet && nearBorder(jet.state.pos, this.rules) ? "Turn back" : "";
  }
}

/** Isolated, so that a right-to-left name cannot reorder its line. */
function isolatedName(now: Situation, player: number): string {
  return `\u2068${nameOf(now, player)}\u2069`;
}

function standing(now: Situation): string {
  const { own, best } = killsIn(now);
  return `Kills ${own}  ·  Best ${best}  ·  ${countdown(now.phase.left)}`;
}
