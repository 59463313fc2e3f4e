import { type Frame, nameOf } from "sametick";
import { playerColor } from "./palette.ts";
import type { Schema } from "./schema.gen";

/** Adds an element to a parent. Its text is never read as markup. */
export function add(parent: Element, className: string, text = "", tag = "div"): HTMLElement {
  const element = parent.appendChild(document.createElement(tag));
  element.className = className;
  element.textContent = text;
  return element;
}

/** Gives an element a name by which browser tests find it. */
export function named(name: string, element: HTMLElement): HTMLElement {
  element.dataset.hud = name;
  return element;
}

/** Adds a player's name in their colour, isolated so that right-to-left text cannot reorder its line. */
export function addName(parent: Element, frame: Frame<Schema>, player: number): void {
  add(parent, "name", nameOf(frame, player), "bdi").style.setProperty(
    "--player",
    playerColor(player).getStyle(),
  );
}

// These run in every frame, so they leave the document alone unless something changed.

export function setShown(element: HTMLElement, shown: boolean): void {
  element.toggleAttribute("hidden", !shown);
}

/** Sets how full a bar or dial is, from 0 to 1. */
export function setFill(element: HTMLElement, share: number): void {
  element.style.setProperty("--fill", share.toFixed(2));
}

/** Shows an element that is otherwise transparent, and lets it fade. */
export function flash(element: HTMLElement, seconds: number): void {
  for (const earlier of element.getAnimations()) earlier.cancel();
  element.animate({ opacity: [1, 1, 0] }, seconds * 1000);
}
