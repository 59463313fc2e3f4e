import type { Quality } from "sametick";
import { Euler, Group } from "three";
import { livery, tint } from "../palette.ts";
import { type Particles, stuffs } from "../particles.ts";
import type { Rules, Situation } from "../situation.ts";
import type { Sprites } from "../sprites.ts";
import type { Ground } from "../world/ground.ts";
import { silhouette } from "./airframe.ts";
import { Craft } from "./craft.ts";
import { Shadow } from "./shadow.ts";
import { Wake } from "./wake.ts";
import { Walker } from "./walker.ts";

const tracers = {
  light: { colour: tint("#ff9a14"), glow: 0.4, radius: 0.32, seconds: 0.06 },
  heavy: { colour: tint("#ff2fa8"), glow: 0.4, radius: 0.85, seconds: 0.1 },
};

/** A shot that ends within this height of the ground has hit it. */
const grazing = 2;

/** All that moves: jets, pilots on foot and shots, and what happens to them. */
export class Fleet extends Group {
  /** By pad, and by player's colour: neither can grow past the number of seats, so nothing need be freed. */
  readonly #jets: { craft: Craft; shadow: Shadow }[];
  readonly #walkers: Walker[];
  readonly #wake: Wake;

  constructor(
    private readonly sprites: Sprites,
    private readonly particles: Particles,
    private readonly ground: Ground,
    rules: Rules,
    quality: Quality,
  ) {
    super();
    const [{ pads }, outline] = [ground.land, silhouette().geometry()];
    this.#jets = pads.map((_, pad) => ({
      craft: new Craft(pad, rules, quality),
      shadow: new Shadow(outline),
    }));
    this.#walkers = pads.map((_, seat) => new Walker(livery(seat)));
    this.#wake = new Wake(sprites, particles, ground, rules);
    this.add(...this.#jets.flatMap(({ craft, shadow }) => [craft, shadow]), ...this.#walkers);
  }

  draw(now: Situation, inCockpit: boolean): void {
    const { entities, dt } = now;
    for (const child of this.children) child.visible = false;
    for (const { id, state } of entities.jet) {
      const { craft, shadow } = this.#jets[state.pad] ?? {};
      if (!craft || !shadow) continue;
      craft.visible = true;
      craft.pose(state, inCockpit && id === now.jet?.id, dt);
      shadow.cast(state.pos, new Euler().setFromQuaternion(craft.quaternion, "YXZ").y, this.ground);
      this.#wake.draw(craft, state, dt);
    }
    for (const [seat, { owner, state }] of entities.pilot.entries()) {
      const walker = this.#walkers[seat];
      if (!walker || owner === now.me || state.jet || state.dead) continue;
      walker.visible = true;
      walker.pose(state, this.ground, dt);
    }
    this.#drawShots(now);
    this.#react(now);
  }

  #drawShots({ entities, jet }: Situation): void {
    const own = jet?.state.vel ?? { x: 0, y: 0, z: 0 };
    for (const { state } of entities.shot) {
      const { pos, vel, heavy, ends } = state;
      const look = heavy ? tracers.heavy : tracers.light;
      // A streak is the path across the eye, so it follows the speed relative to whoever watches.
      const back = (axis: "x" | "y" | "z") => (own[axis] - vel[axis]) * look.seconds;
      this.sprites.put(pos, look.radius, look, Math.min(1, 4 * ends), {
        x: back("x"),
        y: back("y"),
        z: back("z"),
      });
    }
  }

  #react({ events, entities }: Situation): void {
    const { particles } = this;
    const find = (id: number) => {
      const jet = entities.jet.find((jet) => jet.id === id)?.state;
      return { vel: jet?.vel, craft: jet && this.#jets[jet.pad]?.craft };
    };
    for (const { name, value, denied } of events) {
      if (denied) continue;
      if (name === "fired") {
        const { craft, vel } = find(value.jet);
        for (const left of value.heavy ? [true, false] : [value.left])
          if (craft) particles.emit(value.heavy ? stuffs.flash : stuffs.muzzle, 1, craft.muzzle(left), vel);
      } else if (name === "shotEnded") {
        const { pos, heavy } = value;
        if (pos.y - this.ground.heightAt(pos.x, pos.z) > grazing) continue;
        particles.emit(stuffs.flash, 1, pos);
        particles.emit(stuffs.dirt, heavy ? 16 : 4, pos, { x: 0, y: 5, z: 0 });
      } else if (name === "struck") {
        // The jet has flown on since the server saw the hit, so the hit is shown on the jet.
        const { craft, vel } = find(value.jet);
        const at = craft?.wound(value.part) ?? value.at;
        particles.emit(stuffs.flash, 1, at, vel);
        particles.emit(stuffs.spark, value.heavy ? 36 : 14, at, vel);
        if (value.heavy) particles.emit(stuffs.flame, 12, at, vel);
      } else if (name === "bumped") {
        const { craft } = find(value.jet);
        if (craft) particles.emit(stuffs.spark, 6 + 40 * value.force, craft.position);
      } else if (name === "exploded") {
        const at = find(value.jet).craft?.position ?? value.at;
        particles.emit(stuffs.soot, 22, at, value.vel);
        particles.emit(stuffs.shard, 30, at, value.vel);
        particles.emit(stuffs.fireball, 30, at, value.vel);
        particles.emit(stuffs.ember, 60, at, value.vel);
        particles.emit(stuffs.blast, 1, at, value.vel);
      }
    }
  }
}
