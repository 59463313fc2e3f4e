import { type Frame, ownedBy, type Quality } from "sametick";
import { outfitOf } from "./art/wizard.ts";
import type { Camera } from "./camera.ts";
import type { Particles } from "./particles.ts";
import type { Schema, Wizard } from "./schema.gen";
import type { Sounds } from "./sounds.ts";
import type { Sprites } from "./sprites.ts";
import { above } from "./vec.ts";

export type Scene = Frame<Schema>;
export type Data = Schema["data"];
export type Spell = Data["spells"][number];

/** What wizards and spells are drawn and heard with. */
export interface Kit {
  readonly data: Data;
  readonly quality: Quality;
  readonly camera: Camera;
  readonly sprites: Sprites;
  readonly particles: Particles;
  readonly sounds: Sounds;
}

/** A player's wizard, unless it is hidden from this page. */
export const wizardOf = (scene: Scene, player: number) => ownedBy(scene.entities.wizard, player)?.state;

export const scoreOf = (scene: Scene, player: number) => ownedBy(scene.entities.score, player)?.state;

export const dressOf = (scene: Scene, player: number) => outfitOf(scoreOf(scene, player)?.colour ?? player);

export const chestOf = (wizard: Wizard, { rules }: Data) => above(wizard.pos, rules.chest);

export const manaOf = ({ purse }: Wizard, { rules }: Data) => rules.fullMana - purse.refill * rules.manaRate;
