import { magicArt } from "./art/magic.ts";
import { Ground } from "./ground.ts";
import { drawCover, drawSprigs, type Sprig, sow } from "./plants.ts";
import { islandsOf } from "./rims.ts";
import type { Kit, Scene } from "./scene.ts";
import type { Sprites } from "./sprites.ts";
import { type Vec, vec } from "./vec.ts";

const key = ({ pos }: { pos: Vec }) => `${pos.x},${pos.y}`;

/** More corners than this lost at once are a new round's ground, or a hidden tab catching up, and not a crater. */
const mostCrumbling = 150;

/** The ground and what grows on it, rebuilt whenever the frame holds another. */
export class Landscape {
  readonly ground: Ground;
  #shown: Scene["shown"] = { corner: [], cover: [] };
  #sprigs: Sprig[] = [];

  constructor(
    private readonly kit: Kit,
    sharpness: number,
  ) {
    this.ground = new Ground(sharpness);
  }

  update({ shown, jumped }: Scene): void {
    const before = this.#shown;
    this.#shown = { ...shown };
    if (shown.corner === before.corner) return;
    const islands = islandsOf(shown.corner);
    this.ground.build(islands);
    this.#sprigs = sow(islands);

    const left = new Set([...shown.corner, ...shown.cover].map(key));
    const lost = before.corner.filter((corner) => !left.has(key(corner)));
    if (jumped || lost.length > mostCrumbling) return;
    const { particles } = this.kit;
    const rubble = { vel: vec(0, 6), gravity: 24, spin: 9, size: 0.4, endSize: 0.2, seconds: 1.3 };
    for (const { pos } of lost)
      particles.spray(magicArt.rock, pos, 14 / lost.length, 8, { ...rubble, colour: "#d39a6c" });
    const leaves = { colour: "#4fb457", size: 0.5, gravity: 5, drag: 2.5, spin: 6, seconds: 1.8 };
    for (const cover of before.cover)
      if (!left.has(key(cover))) particles.spray(magicArt.leaf, cover.pos, 40, 11, leaves);
  }

  drawSprigs(behind: Sprites, time: number): void {
    drawSprigs(behind, this.kit.camera, this.#sprigs, time);
  }

  drawCover(time: number): void {
    const { camera, sprites } = this.kit;
    for (const cover of this.#shown.cover)
      if (camera.sees(cover.pos, 1.3 * cover.radius)) drawCover(sprites, cover, time);
  }
}
