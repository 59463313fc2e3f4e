import { element, nameOf, words } from "sametick";
import { dressOf, type Scene } from "./scene.ts";

export const box = (className: string, ...children: (Node | string)[]) =>
  element("div", { className }, ...children);

/** A part of the HUD, named so that browser tests can find it. */
export function panel(name: string, ...children: (Node | string)[]): HTMLElement {
  const made = box(name, ...children);
  made.dataset.hud = name;
  return made;
}

/** A player's name in the colour of their robe. */
export function badge(scene: Scene, player: number): HTMLElement {
  const name = words(nameOf(scene, player));
  name.style.setProperty("color", dressOf(scene, player).colour);
  return name;
}

/** Sets `--share`, coarsely, so that most frames give the page nothing to repaint. */
export function setShare(target: HTMLElement, share: number): void {
  target.style.setProperty("--share", Math.max(0, share).toFixed(2));
}

/** Returns a function that rebuilds an element's children whenever it is given another key. */
export function keyed(target: HTMLElement): (key: unknown, children: () => (Node | string)[]) => void {
  let shown = "";
  return (key, children) => {
    const wanted = JSON.stringify(key);
    if (wanted !== shown) target.replaceChildren(...children());
    shown = wanted;
  };
}
