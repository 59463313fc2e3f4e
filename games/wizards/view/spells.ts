import { magicArt as art } from "./art/magic.ts";
import { tint } from "./layer.ts";
import { lookOf } from "./looks.ts";
import { chestOf, type Kit, type Scene, wizardOf } from "./scene.ts";
import type { Bolt, Cast } from "./schema.gen";
import { bearing, cycle, length, minus, mix, plus, polar, scatter, type Vec } from "./vec.ts";

/** From the chest to the tip of the staff. */
const staffReach = 1.1;

/** How long a wall takes to rise, and for how long it flickers before it goes. */
const [wallRise, wallFlicker] = [0.12, 0.7];

/** The most of a bolt's flight, in seconds, that is traced back when it appears. */
const longestTrace = 0.25;

/** Draws casts, bolts and walls. */
export class Spells {
  constructor(private readonly kit: Kit) {}

  draw(scene: Scene, time: number): void {
    const { entities, dt } = scene;
    const { sprites, data, particles } = this.kit;
    for (const { state } of entities.barrier) {
      const { colour, length: span, size, seconds } = cycle(data.spells, state.spell);
      const risen = Math.min(1, Math.abs(seconds - state.fuse) / wallRise + 0.2);
      const alpha = state.fuse < wallFlicker ? 0.6 + 0.4 * Math.sin(40 * time) : 1;
      const pose = { angle: state.angle, wide: size / 0.3, tall: (risen * (span + 2 * size)) / 3 };
      sprites.put(art.glow, state.pos, {
        angle: state.angle,
        wide: 2.5,
        tall: 1.7 * span,
        tint: tint(colour, 0.5, 0.8),
      });
      sprites.put(art.wall, state.pos, { ...pose, tint: tint(colour, alpha) });
      sprites.put(art.wall, state.pos, { ...pose, tint: tint("#ffffff", 0.4 * alpha, 1) });
      const spot = plus(state.pos, polar(state.angle + Math.PI / 2, span * (Math.random() - 0.5)));
      particles.spray(art.twinkle, spot, 14 * dt, 1.2, { colour, size: 0.35, gravity: -2, spin: 3 });
    }
    for (const { owner, state } of scene.jumped ? [] : scene.entered.bolt) {
      const caster = wizardOf(scene, owner);
      if (caster) this.#traceBack(state, chestOf(caster, data));
    }
    for (const { id, state } of entities.bolt) {
      const spell = cycle(data.spells, state.spell);
      const [look, pose] = [lookOf(spell), { angle: bearing(state.vel), size: 2 * spell.size }];
      look.wake(this.kit, spell, state.pos, dt);
      sprites.group(state.pos, pose, () => look.body(sprites, spell.colour, time + id));
    }
  }

  cast({ spell: index, from, to }: Cast): void {
    const { particles, sounds, data } = this.kit;
    const spell = cycle(data.spells, index);
    const [colour, angle, span] = [spell.colour, bearing(minus(to, from)), length(minus(to, from))];
    const sigil = { colour, glow: 0.35, size: 0.6, endSize: 1.9, spin: 4 };
    if (spell.delivery === "bolt") {
      // The bolt comes a round trip later, and leaves through this.
      const tip = plus(from, polar(angle, staffReach));
      particles.add(art.glow, tip, { colour, glow: 0.8, size: 3, seconds: 0.35 });
      particles.add(art.sigil, tip, { ...sigil, angle, spin: 0, wide: 0.5, seconds: 0.55 });
      particles.spray(art.twinkle, tip, 5, 4, { colour, size: 0.35, drag: 4, spin: 6 });
      sounds.play(lookOf(spell).cast, from);
    } else if (spell.delivery === "blink") {
      particles.add(art.sigil, from, { ...sigil, size: 2.2, endSize: 0 });
      particles.add(art.sigil, to, { ...sigil, endSize: 2.8 });
      particles.add(art.streak, to, {
        colour,
        glow: 0.4,
        angle,
        size: 0.9,
        endSize: 0.89,
        wide: span / 0.9,
        seconds: 0.3,
      });
      for (let i = 0; i < 12; i++)
        particles.spray(art.twinkle, plus(mix(from, to, i / 11), scatter(0.5)), 1, 1, {
          size: 0.45,
          spin: 5,
        });
      sounds.play("warp", to);
    } else if (spell.delivery === "wall") {
      particles.add(art.sigil, to, { ...sigil, endSize: spell.length, seconds: 0.4 });
      sounds.play("ward", to);
    } else {
      const arc = { colour, angle, size: 1.3, endSize: 2.3, seconds: 0.22 };
      particles.add(art.slash, plus(from, polar(angle, Math.max(0, span - 1))), arc);
      particles.add(art.streak, to, { ...arc, alpha: 0.7, size: 0.5, endSize: 0.49, wide: 2 * span });
      sounds.play("swish", from);
    }
  }

  land({ pos, spell: index }: Bolt): void {
    const { particles, sounds, data } = this.kit;
    const spell = cycle(data.spells, index);
    const [look, reach] = [lookOf(spell), Math.max(spell.blast, spell.crater, 0.5)];
    particles.add(art.glow, pos, { colour: spell.colour, glow: 0.8, size: 2.6 * reach, seconds: 0.3 });
    look.burst(this.kit, spell, pos, reach);
    particles.add(art.ring, pos, {
      alpha: 0.7,
      glow: 0.6,
      size: 0.5 * reach,
      endSize: 2.1 * reach,
      seconds: 0.3,
    });
    sounds.play(look.lands, pos);
  }

  /** An opponent's bolt is first drawn some metres along its path. A streak shows where it came from. */
  #traceBack({ pos, vel, spell }: Bolt, origin: Vec): void {
    const { colour, size, speed } = cycle(this.kit.data.spells, spell);
    const flown = Math.min(length(minus(pos, origin)), longestTrace * speed);
    const streak = {
      colour,
      glow: 0.4,
      angle: bearing(vel),
      size: 2 * size,
      endSize: 1.99 * size,
      seconds: 0.35,
    };
    if (flown > staffReach) this.kit.particles.add(art.streak, pos, { ...streak, wide: flown / (2 * size) });
  }
}
