import { element, words } from "sametick";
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

/** A player's name, in the colour of the jet that they are in. An event can name someone who has left. */
export function callsign({ players, entities }: Situation, player: number): HTMLElement {
  const name = words(players.get(player)?.name ?? "A pilot");
  const jet = entities.jet.find(({ owner }) => owner === player);
  if (jet) name.style.setProperty("--livery", livery(jet.state.pad).getStyle());
  return name;
}

/** Sets how full a bar is, in steps coarse enough that most frames repaint nothing. */
export function fill(bar: HTMLElement, share: number): void {
  bar.style.setProperty("--full", String(Math.round(50 * share) / 50));
}

/** Replaces an element's children unless they would be the same. With none, the element is hidden by CSS. */
export function rewrite(target: HTMLElement, ...children: Content[]): void {
  const draft = target.cloneNode() as HTMLElement;
  draft.append(...children);
  if (!draft.isEqualNode(target)) target.replaceChildren(...draft.childNodes);
}

/** Shows an element that is otherwise clear, and fades it out. */
export function blink(target: HTMLElement, seconds: number): void {
  target.animate([{ opacity: 1 }, { opacity: 1, offset: 0.6 }, { opacity: 0 }], 1000 * seconds);
}
