import { byId, element, words } from "../dom.ts";
import type { GameFiles } from "../download.ts";
import { Devices } from "../input/devices.ts";
import { Frames } from "../match/frames.ts";
import { initialQuality } from "../match/quality.ts";
import { applyStyle, Stage, stageElement } from "../match/stage.ts";
import type { Frame, GameSchema } from "../sametick.ts";
import { sentence } from "../sentence.ts";
import { lentToWatch } from "../watch/lent.ts";
import { CameraPicker } from "../watch/picker.ts";
import { Bar } from "./bar.ts";
import { Playhead } from "./playhead.ts";
import type { Contents, Reel } from "./reel.ts";

const screen = byId("match", HTMLElement);

// `sametickReplay` shows the console, and browser tests, what was last drawn.
let drawn: { tick: number; frame: Frame<GameSchema> } | undefined;
Object.defineProperty(window, "sametickReplay", { get: () => drawn });

/** Shows a replay in its game's own view until `running` is aborted, by the one who watches or by the caller. */
export async function view(
  reel: Reel,
  game: GameFiles,
  name: string,
  running: AbortController,
): Promise<void> {
  const { signal } = running;
  await applyStyle(game.style, signal);
  if (signal.aborted) return;
  const ended = new Promise<void>((resolve, reject) => {
    signal.addEventListener("abort", () => resolve());
    new Viewer(reel, game, name, running, reject);
  });
  await ended.finally(() => running.abort());
}

class Viewer {
  readonly #head: Playhead;
  readonly #devices: Devices;
  readonly #picker: CameraPicker;
  readonly #bar: Bar;
  readonly #frames: Frames;
  #stage: Stage | undefined;
  #me = 0;
  #shown = {};

  constructor(
    private readonly reel: Reel,
    private readonly game: GameFiles,
    name: string,
    running: AbortController,
    fail: (problem: unknown) => void,
  ) {
    const { signal } = running;
    this.#head = new Playhead(reel.contents);
    this.#bar = new Bar(
      this.#head,
      {
        // A free camera stays free.
        follow: (player) => this.#me && player && this.#picker.follow(player),
        soundChanged: () => this.#stage?.speaker.refresh(),
        close: () => running.abort(),
      },
      signal,
    );
    // The game gets no keys while they are working one of the page's own controls.
    const busy = () => document.activeElement?.matches("select, button") ?? false;
    this.#devices = new Devices(stageElement, busy, signal);
    this.#devices.watching = true;
    this.#picker = new CameraPicker(this.#devices);
    const parts = [
      label(reel.contents, name),
      this.#picker.element,
      warning(reel.contents),
      this.#bar.element,
    ];
    const overlay = element("div", { id: "replay" }, ...parts);
    screen.append(overlay);
    screen.hidden = false;
    document.body.classList.add("replaying");
    signal.addEventListener("abort", () => {
      document.body.classList.remove("replaying");
      screen.hidden = true;
      overlay.remove();
      drawn = undefined;
      this.#stage?.stop();
    });
    this.#frames = new Frames((dt) => this.#frame(dt), fail, signal);
    this.#frames.runFrom();
  }

  #frame(dt: number): void {
    const [head, reel, game] = [this.#head, this.reel, this.game];
    this.#devices.beginFrame();
    this.#stage ??= new Stage(game, this.#frames, {
      settings: reel.contents.settings,
      quality: initialQuality(),
      controls: this.#devices,
      ...lentToWatch(true),
    });
    this.#stage.input(dt);
    const speed = head.pace;
    const jumped = head.advance(dt);
    const { tick, scene } = reel.show(head.tick, this.#me, jumped, game.definition);
    const camera = this.#picker.choose(reel.players, jumped);
    this.#me = camera.me;
    this.#shown = { ...this.#shown, ...scene.shown };
    const seen = { ...scene, shown: this.#shown };
    const frame = this.#stage.nextFrame(seen, { realDt: dt, speed, players: reel.players, ...camera });
    drawn = { tick: head.tick, frame };
    this.#stage.draw(frame);
    this.#bar.draw(camera.me, tick);
  }
}

function label({ room, began }: Contents, file: string): HTMLElement {
  const when = began
    ? new Date(began * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })
    : "";
  const title = [file, when].filter(Boolean).join(" · ");
  return element("p", { id: "replay-label", title }, element("b", {}, "Replay"), words(room || file));
}

function warning({ flaw }: Contents): HTMLElement {
  const dismiss: HTMLElement = element("button", { type: "button", onclick: () => note.remove() }, "OK");
  const note = element("p", { id: "replay-warning", role: "alert", hidden: !flaw }, sentence(flaw), dismiss);
  return note;
}
