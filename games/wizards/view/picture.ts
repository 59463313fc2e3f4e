import type { Page } from "sametick";
import { MathUtils } from "three";
import { magicArt } from "./art/magic.ts";
import { allWizardArt } from "./art/wizard.ts";
import { Atlas } from "./atlas.ts";
import type { Camera } from "./camera.ts";
import { Easel } from "./easel.ts";
import { Landscape } from "./landscape.ts";
import { Layer, tint } from "./layer.ts";
import { Particles } from "./particles.ts";
import { plantArt } from "./plants.ts";
import { chestOf, dressOf, type Kit, type Scene, wizardOf } from "./scene.ts";
import type { Schema } from "./schema.gen";
import { drawCloudSea, drawDistance, drawDusk, skyArt } from "./sky.ts";
import type { Sounds } from "./sounds.ts";
import { Spells } from "./spells.ts";
import { Sprites } from "./sprites.ts";
import { Troupe } from "./troupe.ts";
import { minus, plus, type Vec, vec } from "./vec.ts";

/** Pixels a metre in the art: about twice a usual canvas's, which shrinks cleanly without mipmaps. */
const sharpness = { low: 40, high: 88 };

/** Blindness is total until this many seconds are left. */
const blindnessFade = 0.9;

/** Everything that is drawn on the canvas. */
export class Picture {
  readonly troupe: Troupe;
  readonly spells: Spells;
  readonly #kit: Kit;
  readonly #landscape: Landscape;
  readonly #dusk = new Layer("sky");
  readonly #backdrop: Sprites;
  readonly #veil = new Layer("inFront");
  readonly #easel: Easel;

  constructor(page: Page<Schema>, camera: Camera, sounds: Sounds) {
    const { data, quality } = page;
    const atlas = new Atlas(
      [...skyArt, ...plantArt, ...allWizardArt, ...Object.values(magicArt)],
      sharpness[quality],
    );
    const sprites = new Sprites("inFront", atlas);
    this.#kit = { data, quality, camera, sounds, sprites, particles: new Particles(camera, quality) };
    this.troupe = new Troupe(this.#kit);
    this.spells = new Spells(this.#kit);
    this.#landscape = new Landscape(this.#kit, sharpness[quality]);
    this.#backdrop = new Sprites("behind", atlas);
    const { mesh, markings, fringe } = this.#landscape.ground;
    this.#easel = new Easel(page, [mesh, markings, this.#dusk, this.#backdrop, fringe, sprites, this.#veil]);
  }

  /** `aim` is drawn as a reticle, relative to the player's own chest. */
  draw(scene: Scene, time: number, aim: Vec | undefined): void {
    const { camera, sprites, particles, data, quality } = this.#kit;
    const own = wizardOf(scene, scene.me);
    const chest = own && !own.dead ? chestOf(own, data) : undefined;
    if (scene.jumped) particles.clear();
    this.#landscape.update(scene);
    this.#dusk.fill(() => drawDusk(this.#dusk, camera));
    this.#backdrop.fill(() => {
      drawDistance(this.#backdrop, camera, time, quality);
      this.#landscape.drawSprigs(this.#backdrop, time);
    });
    sprites.fill(() => {
      this.troupe.draw(scene, time);
      this.#landscape.drawCover(time);
      this.troupe.drawThroughCover(scene, time);
      drawCloudSea(sprites, camera, time, data.rules.abyss + 3, 1, "#ffffff");
      particles.draw(sprites, scene.dt);
      this.spells.draw(scene, time);
      const reticle = { size: 0.9, tint: tint(dressOf(scene, scene.me).colour) };
      if (aim && chest) sprites.put(magicArt.reticle, plus(chest, aim), reticle);
    });
    this.#veil.fill(() => this.#blind(chest && own ? own.blinded : 0));
    this.#easel.show(camera);
  }

  stop(): void {
    this.#easel.stop();
  }

  #blind(seconds: number): void {
    if (seconds <= 0) return;
    const { centre, half } = this.#kit.camera;
    const [low, high] = [minus(centre, half), plus(centre, half)];
    const white = tint("#fffdf2", MathUtils.smoothstep(seconds, 0, blindnessFade));
    this.#veil.quad([low, vec(low.x, high.y), high, vec(high.x, low.y)], [0, 0, 0, 0], white);
  }
}
