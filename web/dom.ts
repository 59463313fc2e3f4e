// The page builds every element through these, so a user's words can only ever become text nodes.

/** Finds an element of index.html. */
export function byId<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`index.html has no ${type.name} with the id "${id}"`);
  return found;
}

/** Makes an element. Strings among the children are text. */
export function element<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<Omit<HTMLElementTagNameMap[K], "innerHTML" | "outerHTML">>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** A user's words, isolated so that right-to-left text cannot reorder what stands around it. */
export function words(text: string): HTMLElement {
  return element("bdi", {}, text);
}

/** Sets an element's text if it differs: rewriting a live region makes a screen reader repeat it. */
export function setText(target: HTMLElement, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

/** Gives an element new children unless it shows the same already, so it can be called in every frame. */
export function setChildren(target: HTMLElement, ...children: (Node | string)[]): void {
  const wanted = target.cloneNode() as HTMLElement;
  wanted.append(...children);
  if (!wanted.isEqualNode(target)) target.replaceChildren(...wanted.childNodes);
}
