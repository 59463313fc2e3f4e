import { element, type Frame, nameOf, ownedBy, type Page, words } from "sametick";
import type { Camera } from "./camera.ts";
import { colours, liveries } from "./paint.ts";
import type { Schema } from "./schema.gen";
import type { Sky } from "./sky.ts";
import type { Sounds } from "./sounds.ts";

export type Scene = Frame<Schema>;

/** What lasts from one phase to the next. */
export interface Studio {
  readonly page: Page<Schema>;
  readonly camera: Camera;
  readonly sky: Sky;
  readonly sounds: Sounds;
}

/** What one phase shows. It is made when the phase begins, and listens only to its own elements. */
export interface Panel {
  readonly element: HTMLElement;
  draw(scene: Scene): void;
}

type Content = (Node | string)[];

export const div = (className: string, ...content: Content) => element("div", { className }, ...content);
export const button = (label: string, onclick: () => void) => element("button", { onclick }, label);
export const keys = (names: string) => names.split(" ").map((name) => element("kbd", {}, name));

export const pilotOf = (scene: Scene, player: number) => ownedBy(scene.entities.pilot, player)?.state;

export const liveryOf = (scene: Scene, player: number) =>
  liveries[pilotOf(scene, player)?.livery ?? -1] ?? colours.silver;

export function badge(scene: Scene, player: number): HTMLElement {
  const name = words(nameOf(scene, player));
  name.style.color = liveryOf(scene, player);
  return name;
}

/** A labelled figure over a bar that is `share` full. */
export function gauge(share: number, figure: string, ...label: Content): HTMLElement {
  const row = div("gauge", div("", ...label), figure);
  row.style.setProperty("--fill", `${Math.round(100 * share)}%`);
  return row;
}
