import { element } from "sametick";
import { paintShip } from "./modules.ts";
import { colours, disc, fill, penOf } from "./paint.ts";
import { div, type Studio } from "./panel.ts";
import { origin } from "./plane.ts";
import type { Garage, Schema, Ship } from "./schema.gen";
import { piecesOf } from "./ships.ts";

export type Module = Ship["cells"][number];

/** Enough for a cell of a large window. */
const pixels = Math.round(72 * Math.min(2, devicePixelRatio));

/** Shows one module in an element, or nothing for part 0. */
export function showModule(
  target: HTMLElement,
  part: number,
  livery: string,
  { parts }: Schema["data"],
): void {
  if (target.dataset.part === `${part}`) return;
  const name = parts[part]?.name ?? "";
  target.dataset.part = `${part}`;
  target.replaceChildren();
  if (part)
    target.append(paintShip([{ ...origin, name, facing: 0, wear: 0 }], livery, pixels).image, div("", name));
}

/** The garage's grid, with the ship on it, and its row of slots. */
export class Bench {
  readonly board = div("board");
  readonly bin = div("slot bin", div("", "scrap"));
  readonly shelf = div("shelf", this.bin);
  readonly cells: HTMLElement[];
  readonly slots: HTMLElement[] = [];
  readonly #canvas = element("canvas", {});
  #painted = "";

  constructor(private readonly page: Studio["page"]) {
    const { side } = page.data.rules;
    this.cells = Array.from({ length: side * side }, (_, i) => {
      const cell = div("cell");
      cell.style.gridArea = `${side - Math.floor(i / side)} / ${1 + (i % side)}`;
      return cell;
    });
    this.board.append(...this.cells, this.#canvas);
    // The canvas is a cell larger than the grid, for the barrels at its edge.
    this.#canvas.width = this.#canvas.height = (side + 1) * pixels;
  }

  draw(modules: Module[], { offers, open, stats }: Garage, livery: string, pointed: Element | null): void {
    for (const [i, cell] of this.cells.entries()) {
      cell.classList.toggle("open", open[i] && !modules[i]?.part);
      cell.classList.toggle("taken", Boolean(modules[i]?.part));
      cell.classList.toggle("pointed", cell === pointed);
    }
    this.bin.classList.toggle("pointed", this.bin === pointed);
    for (const [i, { part, next }] of offers.entries()) {
      this.slots[i] ??= this.shelf.insertBefore(div("slot"), this.bin);
      this.slots[i].classList.toggle("leaving", next < 2);
      showModule(this.slots[i], part, livery, this.page.data);
    }

    const look = JSON.stringify([modules, stats.centre]);
    if (look === this.#painted) return;
    this.#painted = look;
    const pen = penOf(this.#canvas);
    const { image, size, middle } = paintShip(piecesOf(modules, this.page.data), livery, pixels);
    pen.reset();
    pen.setTransform(pixels, 0, 0, pixels, this.#canvas.width / 2, this.#canvas.height / 2);
    pen.drawImage(image, middle.x - size.x / 2, -middle.y - size.y / 2, size.x, size.y);
    pen.transform(0.13, 0, 0, 0.13, stats.centre.x, -stats.centre.y);
    fill(pen, "#ffe14d", disc(0, 0, 1), 0.5);
    fill(pen, colours.ink, "M0-1A1 1 0 0 1 1 0H-1A1 1 0 0 0 0 1z");
  }
}
