import type { Killed } from "../schema.gen";
import type { Situation } from "../situation.ts";
import { countdown, killsIn, ranking } from "../standings.ts";
import { type Content, callsign, part, rewrite } from "./parts.ts";

const feed = { lines: 4, seconds: 8 };

/** How the round stands: its clock, who shot whom, and the table of scores with the winner. */
export class Tally {
  readonly element: HTMLElement;
  readonly #clock = part("clock");
  readonly #feed = part("feed");
  readonly #board = part("scoreboard");
  #reports: { line: HTMLElement; until: number }[] = [];

  constructor(private readonly limit: string) {
    this.element = part("tally", this.#clock, this.#feed, this.#board);
  }

  draw(now: Situation, wantsScores: boolean): void {
    const over = now.phase.name === "over";
    const { own, best } = killsIn(now);
    rewrite(
      this.#clock,
      ...(now.watched
        ? now.me
          ? [part("followed", callsign(now, now.me), `: ${own}`)]
          : []
        : [`You ${own}`]),
      part("time", countdown(over ? 0 : now.phase.left)),
      `Best ${best} of ${this.limit}`,
    );

    if (now.jumped) this.#reports = [];
    for (const { name, value } of now.events)
      if (name === "killed") this.#reports.push({ line: report(value, now), until: now.time + feed.seconds });
    this.#reports = this.#reports.filter(({ until }) => until > now.time).slice(-feed.lines);
    rewrite(this.#feed, ...this.#reports.map(({ line }) => line.cloneNode(true)));

    if (over)
      rewrite(
        this.#board,
        part("title", ...verdict(now)),
        `Next round in ${Math.ceil(now.phase.left)}`,
        table(now),
      );
    else if (wantsScores)
      rewrite(this.#board, part("title", "Scores"), `First to ${this.limit} wins`, table(now));
    else rewrite(this.#board);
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
