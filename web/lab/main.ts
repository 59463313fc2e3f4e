// The lab's page. It draws and reads devices: the match and its measures are the program's.

import "../style/base.css";
import "./lab.css";
import "./controls.css";
import "./narrow.css";
import { byId, setText } from "../dom.ts";
import { buildControls, showNotes } from "./controls.ts";
import { Engine } from "./engine.ts";
import { listen } from "./hands.ts";
import { Panes } from "./panes.ts";
import type { Offer, Picture, Point, Settings } from "./picture.ts";
import { Plots } from "./plots.ts";

const tickMs = 1000 / 60;

class Lab {
  #offer: Offer;
  /** The settings when the plots were last marked. */
  #marked: Settings;
  #paused = false;
  #lastFrame: number | undefined;
  readonly #panes: Panes;
  readonly #plots = new Plots();
  readonly #showControls: (offer: Offer) => void;
  readonly #drive = byId("drive", HTMLButtonElement);

  constructor(private readonly engine: Engine) {
    this.#offer = engine.configure(location.search);
    this.#marked = this.#offer.settings;
    this.#panes = new Panes(this.#offer.sizes);
    this.#showControls = buildControls(this.#offer, (values, settled) => this.#change(values, settled));
    showNotes(this.#offer.notes ?? []);
    this.#change({});

    const [pause, step] = [() => this.#setPaused(!this.#paused), () => this.#step()];
    listen(this.#panes.brush, {
      steer: (move) => this.#steer(move),
      fire: (aim) => engine.fire(aim),
      pause,
      step,
    });
    byId("pause", HTMLElement).onclick = pause;
    byId("step", HTMLElement).onclick = step;
    byId("shove", HTMLElement).onclick = () => {
      engine.shove();
      this.#run(0);
    };
    this.#drive.onclick = () => this.#changeDriver();
    addEventListener("resize", () => this.#run(0));
    // No frames come while the tab is hidden, and the match is not to make up for them.
    document.addEventListener("visibilitychange", () => {
      this.#lastFrame = undefined;
    });
    requestAnimationFrame(this.#frame);
  }

  readonly #frame = (now: number) => {
    const elapsed = now - (this.#lastFrame ?? now);
    this.#lastFrame = now;
    if (!this.#paused) this.#run(elapsed * Number(this.#offer.settings.speed));
    requestAnimationFrame(this.#frame);
  };

  #run(ms: number): void {
    const picture = this.engine.run(ms);
    this.#panes.draw(picture, this.#offer.settings);
    if (picture.samples) this.#plots.add(picture.samples);
    (window as { sametickLab?: Picture }).sametickLab = picture;
  }

  #change(values: Settings, settled = true): void {
    const before = this.#offer.settings;
    this.#offer = this.engine.configure(`${new URLSearchParams({ ...before, ...values })}`);
    const { settings, query } = this.#offer;
    const differs = (from: Settings, ...names: string[]) =>
      names.some((name) => from[name] !== settings[name]);
    if (differs(before, "policy", "hits", "send")) this.#panes.restart();
    this.#showControls(this.#offer);
    this.#drive.ariaPressed = `${settings.driver === "you"}`;
    this.#panes.brush.canvas.classList.toggle("driven", settings.driver === "you");
    this.#run(0);
    if (!settled) return; // Browsers limit how often an address can be rewritten.
    history.replaceState(null, "", location.pathname + (query && `?${query}`));
    if (differs(this.#marked, "policy", "hits", "send", "rtt", "jitter", "loss")) this.#plots.mark();
    this.#marked = settings;
  }

  #changeDriver(): void {
    const taking = this.#offer.settings.driver !== "you";
    this.#change({ driver: taking ? "you" : "bot" });
    if (taking) this.#panes.brush.canvas.focus();
  }

  #steer(move: Point): void {
    if (this.#offer.settings.driver !== "you" && (move.X || move.Y)) this.#change({ driver: "you" });
    this.engine.steer(move);
  }

  #setPaused(paused: boolean): void {
    this.#paused = paused;
    setText(byId("pause", HTMLElement), paused ? "Play" : "Pause");
  }

  #step(): void {
    this.#setPaused(true);
    this.#run(tickMs);
  }
}

function showFailure(problem: unknown): void {
  console.error(problem);
  byId("loading", HTMLElement).hidden = byId("lab", HTMLElement).hidden = true;
  const details = byId("failure-details", HTMLElement);
  // The first fault is the cause of any others.
  if (!details.textContent) setText(details, problem instanceof Error ? problem.message : String(problem));
  byId("failure", HTMLElement).hidden = false;
  byId("failure-reload", HTMLElement).onclick = () => location.reload();
}

addEventListener("error", ({ error }) => error && showFailure(error));
Engine.load()
  .then((engine) => {
    byId("loading", HTMLElement).hidden = true;
    byId("lab", HTMLElement).hidden = false;
    return new Lab(engine);
  })
  .catch(showFailure);
