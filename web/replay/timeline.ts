import { element, words } from "../dom.ts";
import { clamp } from "../view/numbers.ts";
import { clock, type Playhead } from "./playhead.ts";
import type { Kill } from "./reel.ts";

/** How near a mark the pointer must be to mean it, in pixels. */
const reach = 5;

/** The share of the timeline's height, from the top, in which the pointer means a mark and not a time. */
const markBand = 0.5;

/** A slider over the whole replay, with a mark above it for each kill. */
export class Timeline {
  readonly element: HTMLElement;
  // A long match has thousands of kills, which is too many for an element each.
  readonly #marks = element("canvas", { id: "replay-kills" });
  readonly #played = element("div", { className: "played" });
  readonly #tip = element("div", { id: "replay-tip", hidden: true });
  #painted = "";

  constructor(
    private readonly head: Playhead,
    private readonly watchKill: (kill: Kill) => void,
  ) {
    const track = element("div", { className: "track" }, this.#played);
    this.element = element(
      "div",
      {
        id: "replay-timeline",
        role: "slider",
        tabIndex: 0,
        ariaLabel: "Time",
        ariaValueMin: "0",
        ariaValueMax: `${Math.floor(head.last / head.contents.tickRate)}`,
        onpointerdown: (event) => this.#press(event),
        onpointermove: (event) => this.#move(event),
        onlostpointercapture: () => {
          head.held = false;
        },
        onpointerleave: () => {
          this.#tip.hidden = true;
        },
      },
      this.#marks,
      track,
      this.#tip,
    );
  }

  draw(me: number): void {
    const { tick, last, contents } = this.head;
    this.#played.style.width = `${(100 * tick) / Math.max(last, 1)}%`;
    const second = `${Math.floor(tick / contents.tickRate)}`;
    if (this.element.ariaValueNow !== second) {
      this.element.ariaValueNow = second;
      this.element.ariaValueText = clock(Number(second));
    }
    const painted = `${me} ${window.innerWidth} ${window.devicePixelRatio}`;
    if (painted !== this.#painted) this.#paint(me);
    this.#painted = painted;
  }

  /** The followed player's kills and deaths stand out from the rest. */
  #paint(me: number): void {
    const canvas = this.#marks;
    const scale = window.devicePixelRatio;
    [canvas.width, canvas.height] = [canvas.clientWidth * scale, canvas.clientHeight * scale];
    const pen = canvas.getContext("2d");
    if (!pen) return;
    const { kills } = this.head.contents;
    const width = Math.round(scale * (kills.length * 4 > canvas.clientWidth ? 1 : 3));
    const style = getComputedStyle(canvas);
    const layers: [string, number, (kill: Kill) => boolean][] = [
      ["--dim", 0.55, () => true],
      ["--accent", 1, (kill) => me !== 0 && kill.killer === me],
      ["--danger", 1, (kill) => me !== 0 && kill.victim === me],
    ];
    for (const [colour, height, counts] of layers) {
      pen.fillStyle = style.getPropertyValue(colour);
      for (const kill of kills.filter(counts)) {
        const x = Math.round(((canvas.width - width) * kill.tick) / Math.max(this.head.last, 1));
        pen.fillRect(x, canvas.height * (1 - height), width, canvas.height);
      }
    }
  }

  #press(event: PointerEvent): void {
    if (event.button !== 0) return;
    const { tick, kill } = this.#under(event);
    if (kill) {
      this.watchKill(kill);
    } else {
      this.element.setPointerCapture(event.pointerId);
      this.head.held = true;
      this.head.seek(tick);
    }
  }

  #move(event: PointerEvent): void {
    const { tick, kill, share } = this.#under(event);
    if (this.head.held) this.head.seek(tick);
    const time = element("b", {}, clock((kill?.tick ?? tick) / this.head.contents.tickRate));
    this.#tip.replaceChildren(time, ...(kill ? this.#describe(kill) : []));
    this.#tip.hidden = false;
    // Shifting it by its own share keeps it within both ends.
    this.#tip.style.left = `${100 * share}%`;
    this.#tip.style.translate = `${-100 * share}%`;
  }

  #under(event: PointerEvent): { share: number; tick: number; kill?: Kill } {
    const box = this.element.getBoundingClientRect();
    const share = clamp((event.clientX - box.left) / box.width, 0, 1);
    const tick = share * this.head.last;
    if (this.head.held || event.clientY - box.top > box.height * markBand) return { share, tick };
    let [kill, gap]: [Kill | undefined, number] = [undefined, (reach * this.head.last) / box.width];
    for (const other of this.head.contents.kills) {
      if (Math.abs(other.tick - tick) < gap) [kill, gap] = [other, Math.abs(other.tick - tick)];
    }
    return { share, tick, kill };
  }

  #describe({ killer, victim }: Kill): (Node | string)[] {
    const name = (player: number) => words(this.head.contents.cast.get(player)?.name ?? "Someone");
    return killer && killer !== victim ? [name(killer), " killed ", name(victim)] : [name(victim), " died"];
  }
}
