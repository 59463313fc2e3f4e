import { element } from "../dom.ts";

/** One titled part of the panel. `aside` stands at the end of the title's line. */
export function section(title: string, aside: Node | string, ...content: Node[]): HTMLElement {
  const heading = element("header", {}, element("h3", {}, title), element("span", {}, aside));
  return element("section", { ariaLabel: title }, heading, ...content);
}
