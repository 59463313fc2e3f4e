import { element, setText } from "../dom.ts";
import { rememberSound, soundIsOn } from "../match/speaker.ts";
import { clock, type Playhead, speeds } from "./playhead.ts";
import type { Kill } from "./reel.ts";
import { Timeline } from "./timeline.ts";

/** What the bar asks of the viewer. */
export interface Orders {
  follow(player: number): void;
  soundChanged(): void;
  close(): void;
}

const outlines = {
  play: "M6 4v12l10-6z",
  pause: "M5.5 4h2v12h-2zM12.5 4h2v12h-2z",
  back: "M5 5v10M15 5v10l-7-5z",
  on: "M15 5v10M5 5v10l7-5z",
  sound: "M3 8v4h3l4 3V5L6 8zM13.5 7.5v5M16.5 5.5v9",
  muted: "M3 8v4h3l4 3V5L6 8zM13.5 8l4 4M17.5 8l-4 4",
};

/** The controls along the bottom of the viewer, and their keys. */
export class Bar {
  readonly element: HTMLElement;
  readonly #timeline: Timeline;
  readonly #play = new IconButton("replay-play", () => this.head.toggle());
  readonly #sound = new IconButton("replay-sound", () => this.#toggleSound());
  readonly #time = element("b", { id: "replay-time" });
  readonly #tick = element("span", { id: "replay-tick" });
  readonly #speed = element("select", { id: "replay-speed", ariaLabel: "Speed", title: "Speed (− and +)" });

  constructor(
    private readonly head: Playhead,
    private readonly orders: Orders,
    signal: AbortSignal,
  ) {
    const { kills, ticks, tickRate } = head.contents;
    this.#timeline = new Timeline(head, (kill) => this.#watch(kill));
    const back = new IconButton("replay-back", () => this.#toKill(-1)).show("back", "Previous kill (J)");
    const on = new IconButton("replay-on", () => this.#toKill(1)).show("on", "Next kill (L)");
    back.element.disabled = on.element.disabled = kills.length === 0;
    this.#speed.append(...speeds.map((speed) => new Option(`${speed}×`, `${speed}`)));
    this.#speed.onchange = () => {
      head.speed = Number(this.#speed.value);
      this.#speed.blur();
    };
    const keys = Object.entries({
      Space: "pause",
      "← →": "5 s",
      ", .": "one tick",
      "J L": "kills",
      "− +": "speed",
    });
    const row = element(
      "div",
      { className: "row" },
      back.element,
      this.#play.element,
      on.element,
      element(
        "p",
        { className: "time" },
        this.#time,
        element("span", {}, ` / ${clock(ticks / tickRate)}`),
        this.#tick,
      ),
      element(
        "p",
        { className: "keys" },
        ...keys.map(([key, deed]) => element("span", {}, element("kbd", {}, key), deed)),
      ),
      this.#speed,
      this.#sound.element,
      element(
        "button",
        { id: "replay-close", type: "button", title: "Close (Esc)", onclick: orders.close },
        "Close",
      ),
    );
    this.element = element("section", { id: "replay-bar", ariaLabel: "Replay" }, this.#timeline.element, row);
    this.#showSound();
    window.addEventListener("keydown", (event) => this.#key(event), { signal });
  }

  /** `tick` is the room's own, as `replay verify` names it. */
  draw(me: number, tick: number): void {
    const { head } = this;
    this.#timeline.draw(me);
    this.#play.show(head.playing ? "pause" : "play", head.playing ? "Pause (Space)" : "Play (Space)");
    setText(this.#time, clock((head.tick + 1) / head.contents.tickRate));
    setText(this.#tick, head.playing ? "" : `tick ${tick}`);
    if (document.activeElement !== this.#speed) this.#speed.value = `${head.speed}`;
  }

  #key(event: KeyboardEvent): void {
    const { head } = this;
    const { target, key } = event;
    const own = target instanceof HTMLSelectElement || (target instanceof HTMLButtonElement && key === " ");
    if (own || event.ctrlKey || event.altKey || event.metaKey) return;
    const far = event.shiftKey ? 30 : 5;
    const deeds: Record<string, () => void> = {
      " ": () => event.repeat || head.toggle(),
      k: () => event.repeat || head.toggle(),
      arrowleft: () => head.skip(-far),
      arrowright: () => head.skip(far),
      ",": () => head.step(-1),
      ".": () => head.step(1),
      j: () => this.#toKill(-1),
      l: () => this.#toKill(1),
      "-": () => head.changeSpeed(-1),
      "=": () => head.changeSpeed(1),
      "+": () => head.changeSpeed(1),
      home: () => head.seek(0),
      end: () => head.seek(head.last),
      m: () => this.#toggleSound(),
      escape: this.orders.close,
    };
    const deed = /^\d$/.test(key)
      ? () => head.seek((head.last * Number(key)) / 10)
      : deeds[key.toLowerCase()];
    if (!deed) return;
    event.preventDefault();
    deed();
  }

  /** Going back passes over a kill whose lead-in has only just begun, so that pressing again goes further. */
  #toKill(way: 1 | -1): void {
    const { head } = this;
    const { kills, tickRate } = head.contents;
    const kill =
      way > 0
        ? kills.find(({ tick }) => head.before(tick) > head.tick)
        : [...kills].reverse().find(({ tick }) => head.before(tick) < head.tick - (head.pace * tickRate) / 2);
    if (kill) this.#watch(kill);
  }

  #watch(kill: Kill): void {
    this.head.seek(this.head.before(kill.tick));
    this.orders.follow(kill.killer || kill.victim);
  }

  #toggleSound(): void {
    rememberSound(!soundIsOn());
    this.#showSound();
    this.orders.soundChanged();
  }

  #showSound(): void {
    this.#sound.show(soundIsOn() ? "sound" : "muted", soundIsOn() ? "Mute (M)" : "Unmute (M)");
  }
}

class IconButton {
  readonly element: HTMLButtonElement;
  readonly #path = document.createElementNS(svg, "path");

  constructor(id: string, onclick: () => void) {
    const icon = document.createElementNS(svg, "svg");
    icon.setAttribute("viewBox", "0 0 20 20");
    icon.append(this.#path);
    // Or it would keep the focus, and Space would press it again.
    const onmousedown = (event: Event) => event.preventDefault();
    this.element = element("button", { id, type: "button", className: "icon", onclick, onmousedown }, icon);
  }

  show(outline: keyof typeof outlines, label: string): this {
    if (this.element.title !== label) {
      this.element.title = this.element.ariaLabel = label;
      this.#path.setAttribute("d", outlines[outline]);
    }
    return this;
  }
}

const svg = "http://www.w3.org/2000/svg";
