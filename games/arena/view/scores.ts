import { element, Feed, type Frame, nameOf, setText } from "sametick";
import { add, addName, named, setShown } from "./elements.ts";
import { standings } from "./roster.ts";
import type { Killed, Schema } from "./schema.gen";

/** Who is winning: the race at the top of the screen, the kill feed and the scoreboard. */
export class Scores {
  readonly #race: HTMLElement;
  readonly #feed: Feed;
  readonly #board: HTMLElement;
  readonly #title: HTMLElement;
  readonly #note: HTMLElement;
  readonly #table: HTMLElement;
  #drawn = "";

  constructor(
    layer: HTMLElement,
    private readonly limit: string,
    private readonly watched: boolean,
  ) {
    this.#race = add(layer, "race");
    this.#feed = new Feed(named("feed", add(layer, "feed")), { lines: 5, seconds: 7 });
    this.#board = named("scoreboard", add(layer, "scoreboard"));
    this.#title = add(this.#board, "title");
    this.#note = add(this.#board, "note");
    this.#table = add(this.#board, "table");
  }

  update(frame: Frame<Schema>, wanted: boolean): void {
    const deaths = frame.events.flatMap(({ name, value }) => (name === "killed" ? report(value, frame) : []));
    this.#feed.update(frame, deaths);

    const round = frame.entities.round[0]?.state;
    setShown(this.#board, wanted || round?.over === true);
    setText(this.#title, round?.over ? this.#verdict(round.winner, frame) : "Scores");
    setText(
      this.#note,
      round?.over ? `Next round in ${Math.ceil(round.break)}` : `First to ${this.limit} wins`,
    );

    const summary = JSON.stringify(
      standings(frame).map(({ owner, state }) => [
        owner,
        state.score,
        state.deaths,
        frame.players.get(owner),
      ]),
    );
    if (summary !== this.#drawn || frame.cut) {
      this.#drawn = summary;
      this.#drawRace(frame);
      this.#drawTable(frame);
    }
  }

  /** Shows the player against their best rival. A free camera gets the best two. */
  #drawRace(frame: Frame<Schema>): void {
    const ranked = standings(frame);
    const me = frame.me ? ranked.find((f) => f.owner === frame.me) : ranked[0];
    const rival = ranked.find((f) => f !== me);
    this.#race.replaceChildren();
    if (!this.watched) add(this.#race, "side", "You");
    else if (me) addName(add(this.#race, "side"), frame, me.owner);
    add(this.#race, "points mine", String(me?.state.score ?? 0));
    add(this.#race, "limit", `first\nto ${this.limit}`);
    if (!rival) return;
    add(this.#race, "points", String(rival.state.score));
    addName(add(this.#race, "side"), frame, rival.owner);
  }

  #drawTable(frame: Frame<Schema>): void {
    this.#table.replaceChildren();
    const head = add(this.#table, "row head");
    for (const label of ["", "Player", "Score", "Deaths"]) add(head, "", label);
    for (const [rank, { owner, state }] of standings(frame).entries()) {
      const row = add(this.#table, owner === frame.me ? "row mine" : "row");
      add(row, "", String(rank + 1));
      const who = add(row, "");
      addName(who, frame, owner);
      const player = frame.players.get(owner);
      if (player?.bot || !player?.connected) add(who, "badge", player?.bot ? "bot" : "away", "span");
      add(row, "", String(state.score));
      add(row, "", String(state.deaths));
    }
  }

  #verdict(winner: number, frame: Frame<Schema>): string {
    if (winner === 0) return "A draw";
    return winner === frame.me && !this.watched ? "You win" : `${nameOf(frame, winner)} wins`;
  }
}

function report({ killer, victim }: Killed, frame: Frame<Schema>): HTMLElement {
  const line = element("div", {
    className: frame.me && [killer, victim].includes(frame.me) ? "line mine" : "line",
  });
  addName(line, frame, killer || victim);
  line.append(killer ? " shot " : " fell");
  if (killer) addName(line, frame, victim);
  return line;
}
