import { byId, element, setText } from "../dom.ts";
import type { Explanation } from "../engine/explanation.ts";
import type { Harm } from "../net/hindrance.ts";
import { Gauges } from "./gauges.ts";
import { describeCorrection, describeShot, RecordList } from "./records.ts";
import { section } from "./section.ts";
import { sliders } from "./sliders.ts";
import { TrafficList } from "./traffic.ts";

const refreshMs = 250;

/** What the panel needs of a match. */
export interface Explainable {
  /** Switches explanations on or off. Returns nothing while there is no engine. */
  explain(on: boolean): Explanation | undefined;
  worsen(harm: Harm): void;
}

/** The overlay that F3 opens in any game. While it is closed, the engine explains nothing. */
export class NetcodePanel {
  readonly #transport = element("span", {});
  readonly #gauges = new Gauges();
  readonly #traffic = new TrafficList();
  readonly #shots = new RecordList("Shots", "Fire, and each shot is explained here.", describeShot);
  readonly #corrections = new RecordList(
    "Corrections",
    "None yet: every prediction has held.",
    describeCorrection,
  );
  readonly #reminder = element("button", { id: "worsened", type: "button" }, "Connection worsened · F3");
  readonly #switch = byId("menu-netcode", HTMLInputElement);
  readonly #root: HTMLElement;
  #timer: ReturnType<typeof setInterval> | undefined;

  constructor(
    private readonly match: Explainable,
    signal: AbortSignal,
  ) {
    const connection = section("Connection", this.#transport, this.#gauges.root);
    const keys = element("p", { className: "keys" }, "F3 closes this · Esc frees the mouse");
    const worsen = sliders((harm) => this.#worsen(harm));
    this.#root = element(
      "aside",
      { id: "netcode", ariaLabel: "Netcode", hidden: true },
      element("div", {}, connection, worsen, this.#traffic.root, keys),
      element("div", {}, this.#shots.root, this.#corrections.root),
    );
    // A control that was clicked would otherwise keep the keys that the game needs.
    this.#root.addEventListener("pointerup", () => (document.activeElement as HTMLElement | null)?.blur());
    this.#root.addEventListener("keydown", (event) => {
      if (/^(Arrow|Tab|Space|Enter|Home|End|Page)/.test(event.code)) event.stopPropagation();
    });
    byId("stage", HTMLElement).after(this.#root, this.#reminder);

    this.#switch.checked = false;
    this.#switch.addEventListener("change", () => this.#setOpen(this.#switch.checked), { signal });
    this.#reminder.addEventListener("click", () => this.#setOpen(true));
    window.addEventListener("keydown", (event) => this.#keyDown(event), { signal });
    signal.addEventListener("abort", () => {
      clearInterval(this.#timer);
      this.#root.remove();
      this.#reminder.remove();
    });
  }

  get isOpen(): boolean {
    return !this.#root.hidden;
  }

  showTransport(name: string): void {
    setText(this.#transport, name);
  }

  #keyDown(event: KeyboardEvent): void {
    if (event.code !== "F3") return;
    event.preventDefault(); // It is the browser's key for finding text.
    if (!event.repeat) this.#setOpen(!this.isOpen);
  }

  #setOpen(open: boolean): void {
    this.#root.hidden = !open;
    this.#switch.checked = open;
    this.#traffic.restart();
    clearInterval(this.#timer);
    if (open) this.#timer = setInterval(() => this.#refresh(), refreshMs);
    this.match.explain(open);
  }

  #refresh(): void {
    const news = this.match.explain(true);
    if (!news) return;
    this.#gauges.show(news);
    this.#traffic.show(news);
    this.#shots.add(news.shots);
    this.#corrections.add(news.corrections);
  }

  #worsen(harm: Harm): void {
    this.#reminder.hidden = harm.roundTrip + harm.jitter + harm.loss === 0;
    this.match.worsen(harm);
  }
}
