import { magicArt as art } from "./art/magic.ts";
import { Figure } from "./figure.ts";
import { chestOf, dressOf, type Kit, type Scene, wizardOf } from "./scene.ts";
import type { Cast, Hurt, Killed } from "./schema.gen";
import { above, cycle, length, minus, times, vec } from "./vec.ts";

/** Draws the living wizards, and what befalls them. */
export class Troupe {
  #figures = new Map<number, Figure>();
  #dead = new Set<number>();

  constructor(private readonly kit: Kit) {}

  draw(scene: Scene, time: number): void {
    const { particles, sounds, data } = this.kit;
    if (scene.jumped) [this.#figures, this.#dead] = [new Map(), new Set()];
    const [figures, dead] = [new Map<number, Figure>(), new Set<number>()];
    for (const { owner, state } of scene.entities.wizard) {
      if (state.dead) {
        dead.add(owner);
        continue;
      }
      const [figure, outfit] = [
        this.#figures.get(owner) ?? new Figure(this.kit, state),
        dressOf(scene, owner),
      ];
      if (this.#dead.has(owner)) {
        const portal = { colour: outfit.colour, glow: 0.3, endSize: 3.4, spin: 3, seconds: 0.8 };
        particles.add(art.sigil, chestOf(state, data), portal);
        sounds.play("arrive", state.pos);
      }
      figure.advance(state, scene.dt);
      figure.draw(outfit, time);
      figures.set(owner, figure);
    }
    for (const [owner, figure] of this.#figures)
      if (scene.players.has(owner) && !wizardOf(scene, owner)) figure.rustle();
    [this.#figures, this.#dead] = [figures, dead];
  }

  /** A wizard who is in the frame is no secret, so one in cover shows faintly through the leaves. */
  drawThroughCover(scene: Scene, time: number): void {
    for (const { owner, state } of scene.entities.wizard) {
      const chest = chestOf(state, this.kit.data);
      const depth = Math.max(
        0,
        ...scene.shown.cover.map(({ pos, radius }) => radius - length(minus(chest, pos))),
      );
      const alpha = Math.min(1, 2 * depth) * (state.hidden ? 0.4 : 0.8);
      if (alpha > 0) this.#figures.get(owner)?.draw(dressOf(scene, owner), time, alpha);
    }
  }

  cast({ by, spell }: Cast): void {
    this.#figures.get(by)?.cast(cycle(this.kit.data.spells, spell).colour);
  }

  hurt({ victim, by, spell, damage, at, dir }: Hurt, me: number): void {
    const { particles, sounds, camera, data } = this.kit;
    const { colour } = cycle(data.spells, spell);
    this.#figures.get(victim)?.hurt();
    particles.add(art.rays, at, { size: 0.6, endSize: 1.7, seconds: 0.15 });
    particles.spray(art.streak, at, 7, 7, {
      colour,
      vel: times(dir, 7),
      size: 0.16,
      wide: 5,
      drag: 5,
      seconds: 0.35,
    });
    if (damage > 0) sounds.play("thump", at);
    if (victim === me) camera.shake(0.1 + damage / 100);
    else if (me && by === me) sounds.play("landed");
  }

  killed({ victim, killer, fell, at }: Killed, scene: Scene): void {
    const { particles, sounds, camera } = this.kit;
    const { colour, hat } = dressOf(scene, victim);
    if (fell) {
      // The fall ends out of sight, so a geyser rises from it.
      const foot = vec(at.x, Math.max(at.y, camera.centre.y - camera.half.y));
      particles.spray(art.streak, foot, 12, 9, {
        colour,
        vel: vec(0, 22),
        size: 0.4,
        wide: 8,
        drag: 2.5,
        seconds: 0.9,
      });
      particles.spray(art.twinkle, foot, 14, 7, {
        vel: vec(0, 15),
        size: 0.6,
        gravity: 14,
        spin: 6,
        seconds: 1.4,
      });
    } else {
      particles.spray(art.puff, at, 10, 6, {
        colour,
        size: 1.2,
        drag: 4,
        gravity: -3,
        spin: 2,
        seconds: 0.9,
      });
      particles.spray(art.twinkle, at, 14, 10, { size: 0.55, drag: 3, spin: 6, seconds: 1 });
      const tossed = {
        size: 1.1,
        endSize: 1.09,
        vel: vec(1, 9),
        gravity: 16,
        angle: 0,
        spin: 7,
        seconds: 1.6,
      };
      particles.add(hat, above(at, 0.7), tossed);
    }
    sounds.play(fell ? "fall" : "perish", at);
    if (killer && killer === scene.me && victim !== killer) sounds.play("point");
  }
}
