import { countdown, Feed, setChildren } from "sametick";
import type { Killed } from "../schema.gen";
import type { Situation } from "../situation.ts";
import { killsIn, ranking } from "../standings.ts";
import { type Content, callsign, part } from "./parts.ts";

/** How the round stands: its clock, who shot whom, and the table of scores with the winner. */
export class Tally {
  readonly element: HTMLElement;
  readonly #clock = part("clock");
  readonly #feed = new Feed(part("feed"), { lines: 4, seconds: 8 });
  readonly #board = part("scoreboard");

  constructor(private readonly limit: string) {
    this.element = part("tally", this.#clock, this.#feed.element, this.#board);
  }

  draw(now: Situation, wantsScores: boolean): void {
    const over = now.phase.name === "over";
    const { own, best } = killsIn(now);
    setChildren(
      this.#clock,
      ...(now.watched
        ? now.me
          ? [part("followed", callsign(now, now.me), `: ${own}`)]
          : []
        : [`You ${own}`]),
      part("time", countdown(over ? 0 : now.phase.left)),
      `Best ${best} of ${this.limit}`,
    );

    const deaths = now.events.flatMap(({ name, value }) => (name === "killed" ? report(value, now) : []));
    this.#feed.update(now, deaths);

    if (over)
      setChildren(
        this.#board,
        part("title", ...verdict(now)),
        `Next round in ${Math.ceil(now.phase.left)}`,
        table(now),
      );
    else if (wantsScores)
      setChildren(this.#board, part("title", "Scores"), `First to ${this.limit} wins`, table(now));
    else setChildren(this.#board);
  }
}

function report({ victim, killer }: Killed, now: Situation): HTMLElement {
  const fallen = callsign(now, victim);
  return killer
    ? part("line", callsign(now, killer), " shot down ", fallen)
    : part("line", fallen, " crashed");
}

function verdict(now: Situation): Content[] {
  const winner = now.entities.round[0]?.state.winner;
  if (winner === now.me && !now.watched) return ["You win"];
  return winner ? [callsign(now, winner), " wins"] : ["A draw"];
}

function table(now: Situation): HTMLElement {
  const row = (classes: string, ...cells: Content[]) =>
    part(classes, ...cells.map((cell) => part("cell", cell)));
  const rows = ranking(now).map(({ owner, state }) =>
    row(owner === now.me ? "row own" : "row", callsign(now, owner), `${state.kills}`, `${state.deaths}`),
  );
  return part("table", row("row heads", "Pilot", "Kills", "Deaths"), ...rows);
}
