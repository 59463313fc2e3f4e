import { CanvasTexture, LinearFilter, RepeatWrapping, type Texture } from "three";
import { type Art, Brush } from "./art/brush.ts";

/** Where a picture lies in a texture: left, top, right and bottom, from 0 to 1. */
export type Patch = readonly [number, number, number, number];

/** Clear pixels between pictures, so that none bleeds into the next. */
const gutter = 4;

/** Pictures painted into one texture, so that any number of them are drawn at once. */
export class Atlas {
  readonly texture: Texture;
  readonly #patches = new Map<Art, Patch>();

  /** `sharpness` is in pixels a metre. Pictures that `repeat` are each given the texture's whole width. */
  constructor(pictures: readonly Art[], sharpness: number, repeat = false) {
    const cells = [...new Set(pictures)].map((art) => {
      const [left, top, right, bottom] = art.box;
      const pixels = (centimetres: number) => Math.ceil((centimetres * art.detail * sharpness) / 100);
      return { art, x: 0, y: 0, width: pixels(right - left), height: pixels(bottom - top) };
    });
    cells.sort((a, b) => b.height - a.height);
    const width = Math.max(...cells.map((cell) => cell.width)) * (repeat ? 1 : 2);
    let [x, y, height] = [0, 0, 0];
    for (const cell of cells) {
      if (x + cell.width > width) [x, y] = [0, height + gutter];
      Object.assign(cell, { x, y });
      x += cell.width + gutter;
      height = Math.max(height, y + cell.height);
    }

    const brush = new Brush(width, height);
    for (const { art, x, y, width: across, height: down } of cells) {
      brush.place(art, x, y, across, down);
      // Half a pixel in, since a picture that fills its box would blend with the gutter.
      const inset = repeat ? 0 : 0.5;
      const [left, right] = [(x + inset) / width, (x + across - inset) / width];
      this.#patches.set(art, [left, (y + 0.5) / height, right, (y + down - 0.5) / height]);
    }
    this.texture = Object.assign(new CanvasTexture(brush.canvas), {
      flipY: false,
      premultiplyAlpha: true,
      generateMipmaps: false,
      minFilter: LinearFilter,
    });
    if (repeat) this.texture.wrapS = this.texture.wrapT = RepeatWrapping;
  }

  patch(art: Art): Patch {
    const patch = this.#patches.get(art);
    if (!patch) throw new Error("a picture is drawn that was not given to the atlas");
    return patch;
  }
}
