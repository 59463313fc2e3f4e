import { element } from "../dom.ts";
import type { Correction, Explained, Shot } from "../engine/explanation.ts";
import { sentence } from "../sentence.ts";
import { section } from "./section.ts";

/** How many records of each cause a list keeps, so that a rare one is not swept away by the common ones. */
const maxKept = 30;

/** Causes that are no fault of the network's or the engine's. */
const tones: Record<string, string> = {
  counted: "good",
  missed: "plain",
  "server changed it": "plain",
  "not deterministic": "bad",
};

/** The latest corrections or shots, under a count of each cause. A count is a button that shows that cause alone. */
export class RecordList<R extends Explained> {
  readonly #tally = element("div", { className: "tally" });
  readonly #list = element("ol", {});
  readonly #causes = new Map<string, { count: number; button: HTMLButtonElement; rows: HTMLElement[] }>();
  readonly root: HTMLElement;
  #chosen = "";

  constructor(
    title: string,
    empty: string,
    private readonly describe: (record: R) => (Node | string)[],
  ) {
    this.root = section(title, "", this.#tally, this.#list, element("p", { className: "none" }, empty));
    this.root.className = "records";
  }

  add(records: R[]): void {
    for (const record of records) {
      const cause = this.#causes.get(record.cause) ?? this.#addCause(record.cause);
      const row = this.#row(record);
      cause.button.textContent = `${record.cause} ${++cause.count}`;
      if (cause.rows.push(row) > maxKept) cause.rows.shift()?.remove();
      this.#list.prepend(row);
    }
  }

  #addCause(name: string) {
    const button = element("button", { type: "button", className: toneOf(name), ariaPressed: "false" });
    button.addEventListener("click", () => this.#choose(name === this.#chosen ? "" : name));
    const cause = { count: 0, button, rows: [] };
    this.#causes.set(name, cause);
    this.#tally.append(button);
    return cause;
  }

  #choose(chosen: string): void {
    this.#chosen = chosen;
    for (const [name, { button, rows }] of this.#causes) {
      button.ariaPressed = String(name === chosen);
      for (const row of rows) row.hidden = this.#hides(name);
    }
  }

  #hides(cause: string): boolean {
    return this.#chosen !== "" && cause !== this.#chosen;
  }

  #row(record: R): HTMLElement {
    const { tick, cause, why, kind, id } = record;
    const about = [id && `${kind} ${id}`, `tick ${tick}`].filter(Boolean).join(" · ");
    return element(
      "li",
      { className: toneOf(cause), hidden: this.#hides(cause) },
      element("header", {}, element("b", {}, cause), element("span", {}, about)),
      element("p", {}, sentence(why)),
      element("div", { className: "facts" }, ...this.describe(record)),
    );
  }
}

function toneOf(cause: string): string {
  return tones[cause] ?? "poor";
}

function fact(name: string, value: string): HTMLElement {
  return element("span", {}, element("i", {}, name), ` ${value}`);
}

/** Writes two values with three decimals, or as many as it takes to tell them apart. */
function change(from: number, to: number): string {
  let digits = 3;
  while (digits < 12 && from.toFixed(digits) === to.toFixed(digits)) digits++;
  return `${Number(from.toFixed(digits))} → ${Number(to.toFixed(digits))}`;
}

const maxFields = 4;

export function describeCorrection({ fields }: Correction): Node[] {
  const all = fields.map(({ name, predicted, actual }) => fact(name, change(predicted, actual)));
  if (all.length <= maxFields) return all;
  const more = element("summary", {}, `${all.length - maxFields} more`);
  return [...all.slice(0, maxFields), element("details", {}, more, ...all.slice(maxFields))];
}

export function describeShot({ id, rule, rewind, seen, tested }: Shot): Node[] {
  const place = (at: number[] | undefined) => at?.map((v) => v.toFixed(2)).join(", ") ?? "–";
  const [ruled, rewound] = [fact("Rule", rule), fact("Rewound", `${Math.round(rewind * 1000)} ms`)];
  return id ? [fact("Seen", place(seen)), ruled, fact("Tested", place(tested)), rewound] : [ruled, rewound];
}
