import type { Brush } from "./brush.ts";
import { palette } from "./palette.ts";
import type { Mark, Pane, Point } from "./picture.ts";

const beamSeconds = 0.45;
const burstSeconds = 0.35;

const distance = ({ at, to }: Mark) => Math.hypot(to.X - at.X, to.Y - at.Y);

/** A mark lasts a second, and fades in the last quarter of it. */
const strength = ({ age }: Mark) => Math.min(4 * (1 - age), 1);

/** Draws what has lately happened, under the runners. */
export function drawMarks(brush: Brush, pane: Pane, hitboxes: boolean): void {
  const { runner } = brush.sizes;
  for (const mark of pane.marks ?? []) {
    const { kind, at, to, age } = mark;
    const alpha = strength(mark);
    if (kind === "beam") {
      const flash = Math.max(1 - age / beamSeconds, 0);
      brush.path([at, to], { colour: palette.a, width: 0.3, alpha: 0.3 * flash });
      brush.path([at, to], { colour: palette.ink, width: 0.05, alpha: Math.max(flash, 0.3 * alpha) });
    } else if (kind === "tested" && hitboxes) {
      brush.circle(at, runner, { colour: palette.b, alpha: 0.18 * alpha });
      brush.circle(at, runner, { colour: palette.b, width: 0.06, alpha });
    } else if (kind === "hit" && age < burstSeconds) {
      const spread = age / burstSeconds;
      brush.circle(pane.b?.pos ?? at, runner * (1.1 + spread), {
        colour: palette.ink,
        width: 0.12,
        alpha: 1 - spread,
      });
    } else if (kind === "corrected" || kind === "shoved") {
      // It stops short of the runner, which would hide its head.
      const share = kind === "shoved" ? 1 : Math.max(1 - runner / distance(mark), 0.5);
      const end = { X: at.X + (to.X - at.X) * share, Y: at.Y + (to.Y - at.Y) * share };
      brush.arrow(at, end, {
        colour: kind === "shoved" ? palette.server : palette.danger,
        width: 0.08,
        alpha,
      });
    }
  }
}

/** Says in words what the marks are. Each label lies toward the middle from its place. */
export function drawLabels(brush: Brush, pane: Pane, onServer: boolean, hitboxes: boolean): void {
  const marks = pane.marks ?? [];
  const last = (...kinds: Mark["kind"][]) => marks.findLast(({ kind }) => kinds.includes(kind));
  const say = (mark: Mark, text: string, colour: string, { X, Y }: Point = mark.to) =>
    brush.label(text, { X, Y: Y - Math.sign(Y || 1) * 1.1 }, colour, strength(mark));

  const [dispute, verdict, tested] = [last("robbed", "unfair"), last("hit", "miss"), last("tested")];
  if (dispute) {
    say(
      dispute,
      dispute.kind === "robbed" ? "On target, but no hit" : "Clear of it, but hit",
      palette.danger,
    );
  } else if (verdict) {
    const back = onServer && hitboxes && tested?.age === verdict.age ? distance(tested) : 0;
    const word = verdict.kind === "hit" ? "Hit" : "Miss";
    const text = back >= 0.15 ? `${word}, with B put back ${back.toFixed(1)} m` : word;
    say(verdict, text, verdict.kind === "hit" ? palette.ink : palette.dim);
  }
  const [corrected, shoved] = [last("corrected"), last("shoved")];
  if (corrected) say(corrected, `Corrected by ${distance(corrected).toFixed(1)} m`, palette.danger);
  if (shoved) say(shoved, "Shoved", palette.server, shoved.at);
}
