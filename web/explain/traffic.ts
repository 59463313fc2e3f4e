import { element, setText } from "../dom.ts";
import type { Explanation, Traffic } from "../engine/explanation.ts";
import { section } from "./section.ts";

/** Rates are over this long, so that a rare event stays to be read. */
const spanMs = 5000;

interface Reading {
  at: number;
  vitals: Explanation;
}

/** Bytes a second, by kind and by field. */
export class TrafficList {
  readonly #totals = element("span", {});
  readonly #list = element("ul", { className: "traffic" });
  readonly root = section("Bytes a second", this.#totals, this.#list);
  #readings: Reading[] = [];

  show(vitals: Explanation): void {
    const at = performance.now();
    this.#readings = [...this.#readings.filter((reading) => at - reading.at <= spanMs), { at, vitals }];
    const first = this.#readings[0];
    if (!first || first.at === at) return;
    const seconds = (at - first.at) / 1000;
    const parts = rates(vitals.traffic, first.vitals.traffic, seconds);
    const down = parts.reduce((sum, part) => sum + part.bytes, 0);
    setText(
      this.#totals,
      `↓ ${amount(down)} · ↑ ${amount((vitals.bytesUp - first.vitals.bytesUp) / seconds)}`,
    );
    this.#list.replaceChildren(...parts.map((part) => row(part, down)));
  }

  /** The counts start again from zero when explanations are switched on. */
  restart(): void {
    this.#readings = [];
  }
}

function rates(now: Traffic[], before: Traffic[], seconds: number): Traffic[] {
  return now
    .map(({ name, bytes, fields }) => {
      const was = before.find((other) => other.name === name);
      return {
        name,
        bytes: (bytes - (was?.bytes ?? 0)) / seconds,
        fields: rates(fields, was?.fields ?? [], seconds),
      };
    })
    .filter((part) => part.bytes > 0)
    .sort((a, b) => b.bytes - a.bytes);
}

function amount(bytes: number): string {
  return bytes < 9.95 ? bytes.toFixed(1) : Math.round(bytes).toLocaleString("en");
}

/** The elements of an array count as one field, or a large one would crowd out all the rest. */
function merged(fields: Traffic[]): [string, number][] {
  const sums = new Map<string, number>();
  for (const { name, bytes } of fields) {
    const general = name.replace(/\[\d+\]/g, "[]");
    sums.set(general, (sums.get(general) ?? 0) + bytes);
  }
  return [...sums].sort((a, b) => b[1] - a[1]);
}

function row({ name, bytes, fields }: Traffic, total: number): HTMLElement {
  const bar = element("i", {});
  bar.style.width = `${(100 * bytes) / total}%`;
  const detail = merged(fields)
    .map(([field, share]) => `${field}\u00a0${amount(share)}`)
    .join(" · ");
  return element(
    "li",
    {},
    element("b", {}, name),
    element("span", { className: "bar" }, bar),
    element("span", {}, amount(bytes)),
    element("small", { title: detail }, detail),
  );
}
