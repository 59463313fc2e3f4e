import type { Art } from "./art/brush.ts";
import { type Emblem, emblems } from "./art/emblems.ts";
import { magicArt as art } from "./art/magic.ts";
import { tint } from "./layer.ts";
import type { Kit, Spell } from "./scene.ts";
import type { Noise } from "./sounds.ts";
import type { Sprites } from "./sprites.ts";
import { polar, times, type Vec, vec, zero } from "./vec.ts";

/** How a bolt looks and sounds. */
interface Look {
  readonly emblem: Emblem;
  readonly cast: Noise;
  readonly lands: Noise;
  /** Draws it at the origin, flying to the right, with a radius of half a metre. */
  body(sprites: Sprites, colour: string, time: number): void;
  /** Leaves what it sheds in `dt` seconds. */
  wake(kit: Kit, spell: Spell, at: Vec, dt: number): void;
  /** Bursts over `reach` metres. */
  burst(kit: Kit, spell: Spell, at: Vec, reach: number): void;
}

const fire: Look = {
  emblem: emblems.fire,
  cast: "flame",
  lands: "boom",
  body(sprites, colour, time) {
    sprites.put(art.glow, zero, { size: 4, tint: tint(colour, 0.8, 0.8) });
    sprites.put(art.flame, zero, { size: 1.3, tall: Math.sin(40 * time) > 0 ? 1 : -1 });
  },
  wake({ particles }, { colour, size }, at, dt) {
    particles.spray(art.puff, at, 40 * dt, 1, {
      colour,
      size: 2 * size,
      seconds: 0.35,
      gravity: -6,
      spin: 4,
    });
    particles.spray(art.twinkle, at, 20 * dt, 3, { colour: "#ffe08a", size: 0.3, gravity: 5 });
  },
  burst({ particles, camera }, { colour }, at, reach) {
    const billow = { drag: 5, gravity: -5, spin: 1.5 };
    particles.spray(art.puff, at, 7, 4.5 * reach, {
      ...billow,
      colour: "#54405e",
      size: 0.7 * reach,
      seconds: 1.1,
    });
    particles.spray(art.puff, at, 7, 4 * reach, { ...billow, colour, size: 0.75 * reach, seconds: 0.6 });
    particles.spray(art.puff, at, 4, 2.2 * reach, {
      ...billow,
      colour: "#ffe27a",
      size: 0.65 * reach,
      seconds: 0.4,
    });
    particles.add(art.rays, at, { colour: "#fff6d0", size: reach, endSize: 2 * reach, seconds: 0.14 });
    const ember = { colour: "#ffd27a", size: 0.14, wide: 6, gravity: 14, drag: 1.5, seconds: 0.8 };
    particles.spray(art.streak, at, 14, 8 * reach, ember);
    if (camera.sees(at, reach)) camera.shake(0.1 * reach);
  },
};

const ice: Look = {
  emblem: emblems.ice,
  cast: "frost",
  lands: "shatter",
  body(sprites, colour) {
    sprites.put(art.glow, zero, { size: 3, wide: 1.8, tint: tint(colour, 0.6, 0.8) });
    sprites.put(art.shard, vec(-0.6, 0), { size: 2.8 });
  },
  wake({ particles }, _, at, dt) {
    particles.spray(art.twinkle, at, 24 * dt, 0.8, { colour: "#e6fbff", size: 0.26, gravity: 3, spin: 5 });
  },
  burst({ particles }, _, at) {
    particles.spray(art.shard, at, 6, 7, { size: 0.4, gravity: 20, spin: 12, vel: vec(0, 3) });
  },
};

const orb: Look = {
  emblem: emblems.orb,
  cast: "hum",
  lands: "pop",
  body(sprites, colour, time) {
    sprites.put(art.glow, zero, { size: 3.6 + 0.4 * Math.sin(9 * time), tint: tint(colour, 0.9, 0.7) });
    sprites.put(art.ball, zero, { tint: tint(colour) });
    sprites.put(art.glow, zero, { size: 1.5, tint: tint("#ffffff", 1, 1) });
    for (const turn of [2.5 * time, 1 - 3 * time])
      sprites.put(art.ring, zero, { size: 1.7, tall: 0.4, angle: turn, tint: tint("#ffffff", 0.9, 0.5) });
  },
  wake({ particles }, { colour, size }, at, dt) {
    particles.spray(art.glow, at, 22 * dt, 1.5, { colour, glow: 0.6, size: 1.6 * size, seconds: 0.8 });
  },
  burst({ particles }, { colour }, at, reach) {
    particles.add(art.sigil, at, {
      colour,
      glow: 0.5,
      size: reach,
      endSize: 2 * reach,
      spin: 2,
      seconds: 0.7,
    });
    particles.spray(art.ball, at, 16, 4 * reach, { colour, glow: 0.5, size: 0.3, drag: 4, seconds: 0.9 });
  },
};

const flare: Look = {
  emblem: emblems.flare,
  cast: "gleam",
  lands: "dazzle",
  body(sprites, colour, time) {
    sprites.put(art.glow, zero, { size: 5, tint: tint(colour, 0.8, 0.8) });
    sprites.put(art.twinkle, zero, { size: 3, angle: 9 * time, tint: tint(colour) });
    sprites.put(art.twinkle, zero, { size: 2, angle: -7 * time });
  },
  wake({ particles }, { colour }, at, dt) {
    particles.spray(art.twinkle, at, 40 * dt, 2, { colour, size: 0.4, spin: 8 });
  },
  burst({ particles }, { colour }, at, reach) {
    particles.add(art.rays, at, {
      colour,
      glow: 0.5,
      size: reach,
      endSize: 2.2 * reach,
      spin: 1,
      seconds: 0.45,
    });
    for (let i = 0; i < 10; i++) {
      const vel = times(polar(0.63 * i, reach), 4);
      particles.add(art.twinkle, at, { size: 0.8, vel, drag: 4, spin: 5, seconds: 0.8 });
    }
  },
};

/** Chosen by what a spell does, so that a new entry in the table has a look that suits it. */
export function lookOf({ crater, blast, effects }: Spell): Look {
  const does = (kind: string) => effects?.some((effect) => effect.kind === kind);
  if (crater > 0) return fire;
  if (does("blind")) return flare;
  return does("slow") && blast === 0 ? ice : orb;
}

export function emblemOf(spell: Spell): Art {
  const byDelivery: Record<string, Emblem> = { blink: emblems.blink, wall: emblems.wall, ray: emblems.ray };
  return (byDelivery[spell.delivery] ?? lookOf(spell).emblem)(spell.colour);
}
