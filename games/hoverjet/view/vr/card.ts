import type { Situation } from "../situation.ts";
import { ranking } from "../standings.ts";
import { inks, orders, Sign } from "./sign.ts";

const [width, height] = [1024, 460];

const controls = [
  ["Left stick", "throttle, slide; walk"],
  ["Right stick", "pitch, yaw; turn"],
  ["Grips", "roll"],
  ["B, A", "lift or jump, sink"],
  ["Right trigger", "guns"],
  ["Left trigger", "cannon"],
  ["Head", "aim"],
  ["X", "board, leave"],
] as const;

/** Everyone's score, and what the controllers do. */
export class Card extends Sign {
  constructor() {
    super(1.6, width, height);
    this.overlay(orders.words);
  }

  show(now: Situation): void {
    const { players, me } = now;
    const rows = ranking(now).map(({ owner, state }) => ({
      name: players.get(owner)?.name ?? "",
      own: owner === me,
      ...state,
    }));
    this.paint(rows, () => {
      this.box(0, 0, width, height, inks.panel, 28);
      this.box(530, 30, 2, height - 60, inks.track);
      this.#row(0, inks.dim, "PILOT", "KILLS", "LOST");
      for (const [i, { name, own, kills, deaths }] of rows.entries())
        this.#row(i + 1, own ? inks.good : inks.plain, name, String(kills), String(deaths));
      this.write("CONTROLS", 560, rowAt(0), 27, inks.dim, "left");
      for (const [i, [control, effect]] of controls.entries()) {
        this.write(control, 560, rowAt(i + 1), 26, inks.caution, "left", 175);
        this.write(effect, 750, rowAt(i + 1), 26, inks.plain, "left", 250);
      }
    });
  }

  #row(row: number, ink: string, name: string, kills: string, deaths: string): void {
    this.write(name, 36, rowAt(row), 27, ink, "left", 260);
    this.write(kills, 355, rowAt(row), 27, ink);
    this.write(deaths, 465, rowAt(row), 27, ink);
  }
}

const rowAt = (row: number) => 46 + 46 * row;
