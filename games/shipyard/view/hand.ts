import { Bench, type Module, showModule } from "./bench.ts";
import { div, type Studio } from "./panel.ts";
import type { Garage } from "./schema.gen";

export type Deed = "place" | "turn" | "move" | "scrap";

/** A module that is being dragged or pointed at. It comes from a slot or from a cell; the other is -1. */
type Grip = Module & { slot: number; cell: number };

const nothing: Module = { part: 0, facing: 0, health: 0 };

/** A trackpad sends a stream of wheel events for one stroke. */
const wheelPauseMs = 160;

/** Turns what the pointer does at the bench into requests, and shows each as done until its answer comes. */
export class Hand {
  readonly bench: Bench;
  readonly ghost = div("ghost");
  held: Grip | undefined;
  #pointer = { clientX: -1, clientY: -1 };
  #pointed: Element | null = null;
  #modules: Module[] = [];
  #offers: Garage["offers"] = [];
  #wheeledAt = 0;
  readonly #pending = new Set<{ slot: number; changes: [cell: number, Module][] }>();

  constructor(
    private readonly page: Studio["page"],
    private readonly answered: (deed: Deed, refusal: string) => void,
  ) {
    this.bench = new Bench(page);
  }

  listen(area: HTMLElement): void {
    area.onpointermove = (event) => this.#point(event);
    area.onpointerdown = (event) => {
      this.#point(event);
      if (event.button === 0) this.held = this.target;
      if (this.held) area.setPointerCapture(event.pointerId);
    };
    area.onpointerup = (event) => {
      this.#point(event);
      if (this.held) this.#drop(this.held);
    };
    area.onlostpointercapture = () => {
      this.held = undefined;
    };
    area.onwheel = ({ deltaY, timeStamp }) => {
      if (!deltaY || timeStamp - this.#wheeledAt < wheelPauseMs) return;
      this.#wheeledAt = timeStamp;
      this.#turn(deltaY > 0 ? 1 : 3);
    };
  }

  /** The module in the hand, or else under it. */
  get target(): Grip | undefined {
    const [slot, cell] = [this.#indexIn(this.bench.slots), this.#indexIn(this.bench.cells)];
    const { part = 0 } = this.#modules[cell] ?? this.#offers[slot] ?? {};
    const { health = 0 } = this.page.data.parts[part] ?? {};
    const facing = this.#modules[cell]?.facing ?? 0;
    return this.held ?? (part ? { part, facing, health, slot, cell } : undefined);
  }

  draw(modules: Module[], garage: Garage, livery: string): void {
    const { controls, data } = this.page;
    if (controls.pressed("KeyR", "MouseRight")) this.#turn(1);
    if (controls.pressed("KeyX", "Delete", "Backspace") && this.target) this.#scrap(this.target);

    const pending = [...this.#pending];
    this.#modules = [...modules];
    for (const [cell, module] of pending.flatMap(({ changes }) => changes)) this.#modules[cell] = module;
    this.#offers = garage.offers.map((offer, i) =>
      pending.some(({ slot }) => slot === i) ? { ...offer, part: 0 } : offer,
    );
    const { held } = this;
    const offers = this.#offers.map((offer, i) => (i === held?.slot ? { ...offer, part: 0 } : offer));
    const placed = this.#modules.map((module, i) => (i === held?.cell ? nothing : module));
    this.bench.draw(placed, { ...garage, offers }, livery, this.#pointed);
    showModule(this.ghost, held?.part ?? 0, livery, data);
    this.ghost.style.translate = `${this.#pointer.clientX}px ${this.#pointer.clientY}px`;
    this.ghost.style.rotate = `${90 * (held?.facing ?? 0)}deg`;
  }

  #point({ clientX, clientY }: PointerEvent): void {
    this.#pointer = { clientX, clientY };
    this.#pointed = document.elementFromPoint(clientX, clientY)?.closest(".cell, .slot") ?? null;
  }

  #indexIn(places: (Element | null)[]): number {
    return places.indexOf(this.#pointed);
  }

  #turn(quarters: number): void {
    const { target } = this;
    if (!target) return;
    const facing = (target.facing + quarters) % 4;
    const { cell } = target;
    if (this.held) {
      this.held = { ...target, facing };
      this.answered("turn", "");
    } else if (cell >= 0) {
      const answer = this.page.request("move", { from: cell, to: cell, facing });
      this.#await("turn", answer, [[cell, { ...target, facing }]]);
    }
  }

  #drop(grip: Grip): void {
    const { slot, part, facing, cell: from } = grip;
    const to = this.#indexIn(this.bench.cells);
    this.held = undefined;
    if (this.#pointed === this.bench.bin) this.#scrap(grip);
    if (to < 0 || (to === from && facing === this.#modules[to]?.facing)) return;
    // A drop on another module is sent too, for the server to say what is wrong with it.
    const shown: [number, Module][] = to === from || !this.#modules[to]?.part ? [[to, grip]] : [];
    const { page } = this;
    if (from < 0) this.#await("place", page.request("place", { slot, part, cell: to, facing }), shown, slot);
    else this.#await("move", page.request("move", { from, to, facing }), [[from, nothing], ...shown]);
  }

  #scrap({ cell }: Grip): void {
    this.held = undefined;
    if (cell >= 0) this.#await("scrap", this.page.request("scrap", { cell }), [[cell, nothing]]);
  }

  #await(deed: Deed, answer: Promise<string>, changes: [number, Module][], slot = -1): void {
    const edit = { slot, changes };
    this.#pending.add(edit);
    void answer.then((refusal) => {
      this.#pending.delete(edit);
      this.answered(deed, refusal);
    });
  }
}
