import type { Brush } from "./brush.ts";
import { drawLabels, drawMarks } from "./marks.ts";
import { palette } from "./palette.ts";
import type { Body, Pane, Point, Settings } from "./picture.ts";

/** How much of a runner's path is drawn behind it. */
const trailSeconds = 0.45;

/** Draws what one machine shows, with the ghosts that the settings ask for. */
export class Field {
  #trail: { time: number; a: Point; b: Point }[] = [];

  constructor(readonly brush: Brush) {}

  /** Forgets the runners' paths, for a match that starts afresh. */
  restart(): void {
    this.#trail = [];
  }

  draw(time: number, pane: Pane, truth: Pane, settings: Settings): void {
    const { brush } = this;
    brush.clear();
    this.#drawGrid();
    if (!pane.a || !pane.b) {
      brush.label("Waiting for the server", { X: 0, Y: 0 }, palette.dim, 1);
      return;
    }
    this.#drawTrails(time, pane.a.pos, pane.b.pos);
    for (const ball of pane.balls ?? []) this.#drawBall(ball);
    drawMarks(brush, pane, settings.hitboxes === "on");
    const { runner } = brush.sizes;
    brush.circle(pane.a.pos, runner, { colour: palette.a });
    brush.circle(pane.b.pos, runner, { colour: palette.b });
    for (const bolt of pane.bolts ?? []) this.#drawBolt(bolt);
    if (settings.received === "on") this.#drawReceived(pane);
    if (settings.truth === "on" && truth !== pane) this.#drawTruth(pane, truth);
    brush.letter("A", pane.a.pos, runner * 1.15, palette.ground);
    brush.letter("B", pane.b.pos, runner * 1.15, palette.ground);
    drawLabels(brush, pane, truth === pane, settings.hitboxes === "on");
  }

  #drawGrid(): void {
    const { halfWidth: w, halfHeight: h } = this.brush.sizes;
    const line = (from: Point, to: Point, middle: boolean) =>
      this.brush.path([from, to], { colour: palette.line, width: 0.03, alpha: middle ? 0.9 : 0.35 });
    for (let X = 1 - w; X < w; X++) line({ X, Y: -h }, { X, Y: h }, X === 0);
    for (let Y = 1 - h; Y < h; Y++) line({ X: -w, Y }, { X: w, Y }, Y === 0);
  }

  #drawTrails(time: number, a: Point, b: Point): void {
    if (this.#trail.at(-1)?.time !== time) this.#trail.push({ time, a, b });
    this.#trail = this.#trail.filter((step) => time - step.time < trailSeconds);
    // Strokes that start ever later pile up toward the runner, so the trail fades behind it.
    for (const who of ["a", "b"] as const)
      for (const share of [1, 0.66, 0.33]) {
        const steps = this.#trail.filter((step) => time - step.time < trailSeconds * share);
        const paint = {
          colour: palette[who],
          width: 2 * this.brush.sizes.runner * (1.1 - share / 2),
          alpha: 0.06,
        };
        this.brush.path(
          steps.map((step) => step[who]),
          paint,
        );
      }
  }

  #drawBall({ pos }: Body): void {
    const { ball } = this.brush.sizes;
    this.brush.circle(pos, ball, { colour: palette.ball });
    for (const third of [0, 1, 2]) {
      const angle = (third * 2 * Math.PI) / 3 - pos.X / ball;
      const hole = { X: pos.X + 0.45 * ball * Math.cos(angle), Y: pos.Y + 0.45 * ball * Math.sin(angle) };
      this.brush.circle(hole, 0.15 * ball, { colour: palette.ground, alpha: 0.55 });
    }
  }

  #drawBolt({ pos, vel }: Body): void {
    const tail = { X: pos.X - vel.X * 0.05, Y: pos.Y - vel.Y * 0.05 };
    this.brush.path([tail, pos], { colour: palette.a, width: 0.24, alpha: 0.35 });
    this.brush.circle(pos, 0.11, { colour: palette.ink });
  }

  #drawReceived(pane: Pane): void {
    for (const states of pane.received)
      for (const state of states ?? []) {
        const newest = state === states?.at(-1);
        if (newest) this.brush.circle(state.at, 0.15, { colour: palette.ground, alpha: 0.3 });
        this.brush.circle(state.at, newest ? 0.11 : 0.06, {
          colour: palette.ink,
          alpha: newest ? 1 : 0.75 - state.age,
        });
      }
  }

  #drawTruth(pane: Pane, truth: Pane): void {
    const { runner, ball } = this.brush.sizes;
    const paint = { colour: palette.server, width: 0.06, dashed: true };
    for (const who of ["a", "b"] as const)
      if (truth[who] && pane[who]) this.brush.circle(truth[who].pos, runner, paint);
    for (const { pos } of truth.balls ?? []) this.brush.circle(pos, ball, paint);
  }
}
