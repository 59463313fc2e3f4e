import { MathUtils, Vector3 } from "three";
import { livery, tint } from "../palette.ts";
import { type Particles, stuffs } from "../particles.ts";
import type { Jet } from "../schema.gen";
import { Engine, Part, type Rules, soundness } from "../situation.ts";
import type { Sprites } from "../sprites.ts";
import type { Ground } from "../world/ground.ts";
import { sides, spots } from "./airframe.ts";
import { type Craft, snapsAt, wingOn } from "./craft.ts";

const exhaust = { colour: tint("#4a90ff"), glow: 0.75 };
const lift = { colour: tint("#22c8ff"), glow: 0.6 };

/** A part fumes with less of it left than this, smokes black below half of that, and burns when it snaps. */
const fumesAt = 0.8;

/** What a jet gives off: the glow of its engine and fans, dust from the ground, and smoke from its wounds. */
export class Wake {
  constructor(
    private readonly sprites: Sprites,
    private readonly particles: Particles,
    private readonly ground: Ground,
    private readonly rules: Rules,
  ) {}

  draw(craft: Craft, jet: Jet, dt: number): void {
    if (jet.engine !== Engine.off) this.#run(craft, jet, dt);
    const drift = new Vector3().copy(jet.vel).multiplyScalar(0.55);
    const bleed = (at: Vector3, left: number) => {
      if (left > fumesAt) return;
      // A frame's puffs are spread along the frame's path, or they would come out in clumps.
      at.addScaledVector(jet.vel, -dt * Math.random());
      const rate = (14 + drift.length()) * dt;
      this.particles.emit(left > fumesAt / 2 ? stuffs.fumes : stuffs.smoke, rate, at, drift);
      if (left < fumesAt / 2) this.particles.emit(stuffs.spark, 10 * dt, at, jet.vel);
      if (left <= snapsAt) this.particles.emit(stuffs.flame, 40 * dt, at, jet.vel);
    };
    bleed(craft.at(spots.spine), jet.wrecked ? 0 : soundness(jet, Part.body, this.rules));
    bleed(craft.at(spots.engine), soundness(jet, Part.engine, this.rules));
    for (const side of sides)
      bleed(craft.at(spots.wingJoint(side)), soundness(jet, wingOn(side), this.rules));
  }

  #run(craft: Craft, jet: Jet, dt: number): void {
    const { sprites, rules } = this;
    const power = jet.engine === Engine.startup ? 1 - jet.starting / rules.startupTime : 1;
    const flicker = power * (0.85 + 0.15 * Math.random());
    const downwash = new Vector3(0, -1.4, 0).applyQuaternion(craft.quaternion);
    const trail = new Vector3().copy(jet.vel).multiplyScalar(-0.12);
    for (const side of sides) {
      sprites.put(craft.at(spots.nozzle(side)), 0.8 + 0.7 * jet.thrust, exhaust, flicker * 0.65);
      sprites.put(craft.at(spots.fan(side)), 0.8, lift, flicker * (0.15 + 0.45 * jet.hover), downwash);
      if (soundness(jet, wingOn(side), rules) > snapsAt)
        sprites.put(
          craft.at(spots.wingTip(side)),
          0.16,
          { colour: livery(jet.pad), glow: 0.7 },
          power,
          trail,
        );
    }
    const blown = power * (1 - MathUtils.smoothstep(jet.altitude, rules.hoverHeight, rules.hoverRange));
    for (let puffs = 50 * blown * dt; puffs > Math.random(); puffs--) {
      const outward = new Vector3().setFromCylindricalCoords(3, 2 * Math.PI * Math.random(), 0);
      const at = outward.clone().add(jet.pos);
      at.y = this.ground.heightAt(at.x, at.z) + 0.7;
      this.particles.emit(stuffs.dust, 1, at, outward.multiplyScalar(5));
    }
  }
}
