import { element, nameOf, ownedBy, words } from "sametick";
import { livery } from "../palette.ts";
import type { Situation } from "../situation.ts";

export type Content = Node | string;

/** A part of the HUD. Its first class is also the name by which browser tests find it. */
export function part(classes: string, ...children: Content[]): HTMLElement {
  const made = element("div", { className: classes }, ...children);
  made.setAttribute("data-hud", made.classList[0] ?? "");
  return made;
}

export const key = (label: string) => element("kbd", {}, label);

/** A player's name, in the colour of the jet that they are in. */
export function callsign(now: Situation, player: number): HTMLElement {
  const name = words(nameOf(now, player));
  const jet = ownedBy(now.entities.jet, player);
  if (jet) name.style.setProperty("--livery", livery(jet.state.pad).getStyle());
  return name;
}

/** Sets how full a bar is, in steps coarse enough that most frames repaint nothing. */
export function fill(bar: HTMLElement, share: number): void {
  bar.style.setProperty("--full", String(Math.round(50 * share) / 50));
}

/** Shows an element that is otherwise clear, and fades it out. */
export function blink(target: HTMLElement, seconds: number): void {
  target.animate([{ opacity: 1 }, { opacity: 1, offset: 0.6 }, { opacity: 0 }], 1000 * seconds);
}
