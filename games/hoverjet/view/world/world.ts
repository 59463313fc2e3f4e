import type { Quality } from "sametick";
import { Group, type Vector3 } from "three";
import type { Rules } from "../situation.ts";
import type { Sprites } from "../sprites.ts";
import { Air } from "./air.ts";
import { Airfield } from "./airfield.ts";
import { drawBorder, drawMotes } from "./bearings.ts";
import { buildClouds } from "./clouds.ts";
import type { Ground } from "./ground.ts";
import { buildOutland } from "./outland.ts";
import { Sky } from "./sky.ts";
import { buildTerrain } from "./terrain.ts";

/** All that is there before anyone plays. */
export class World extends Group {
  readonly #air: Air;
  readonly #sky: Sky;
  readonly #airfield: Airfield;

  constructor(
    ground: Ground,
    private readonly rules: Rules,
    quality: Quality,
  ) {
    super();
    const air = new Air(rules);
    [this.#air, this.#sky, this.#airfield] = [air, new Sky(air), new Airfield(ground, air)];
    this.add(
      buildTerrain(ground, air, quality),
      buildOutland(ground, air, quality),
      buildClouds(air, rules.spaceFrom, quality),
    );
    this.add(this.#airfield, this.#sky);
  }

  draw(sprites: Sprites, eye: Vector3, velocity: Vector3, time: number): void {
    this.#air.update(eye);
    this.#sky.update(eye);
    this.#airfield.light(sprites, time);
    drawMotes(sprites, eye, velocity);
    drawBorder(sprites, eye, this.rules);
  }
}
