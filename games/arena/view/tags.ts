import { type Entity, type Frame, nameOf, setText } from "sametick";
import { MathUtils, Vector3 } from "three";
import { add, named, setFill, setShown } from "./elements.ts";
import { playerColor } from "./palette.ts";
import type { Fighter, Schema } from "./schema.gen";
import { up, type Walls } from "./solids.ts";
import type { Stage } from "./stage.ts";

const tagHeight = 2.1;

interface Tag {
  readonly element: HTMLElement;
  readonly name: HTMLElement;
  readonly bar: HTMLElement;
}

/** The names and health bars that float over the fighters whom the player can see. */
export class Tags {
  readonly #tags = new Map<number, Tag>();

  constructor(
    private readonly layer: HTMLElement,
    private readonly stage: Stage,
    private readonly walls: Walls,
    private readonly rules: Schema["data"]["rules"],
  ) {}

  remove(fighters: readonly Entity<Fighter>[]): void {
    for (const { owner } of fighters) this.#remove(owner);
  }

  update(frame: Frame<Schema>): void {
    for (const fighter of frame.entities.fighter) this.#place(fighter, frame);
  }

  #place({ owner, state }: Entity<Fighter>, frame: Frame<Schema>): void {
    const { camera, canvas } = this.stage;
    if (owner === frame.me) {
      this.#remove(owner);
      return;
    }
    const tag = this.#tags.get(owner) ?? this.#add(owner);
    setText(tag.name, nameOf(frame, owner));
    const head = new Vector3().copy(state.pos).addScaledVector(up, this.rules.eyeHeight);
    const { x, y, z } = new Vector3().copy(state.pos).addScaledVector(up, tagHeight).project(camera);
    // A point behind the camera projects onto the screen too, but with a depth past 1.
    const onScreen = Math.max(Math.abs(x), Math.abs(y)) < 1.1 && Math.abs(z) < 1;
    // A free camera has nobody to keep in the dark, so it names fighters through walls.
    const inSight = () => !frame.me || this.walls.reach(camera.position, head) === 1;
    const shown = !state.dead && onScreen && inSight();
    setShown(tag.element, shown);
    if (!shown) return;
    const distance = camera.position.distanceTo(head);
    const scale = MathUtils.clamp(14 / distance, 0.75, 1.15);
    tag.element.style.zIndex = String(-Math.round(distance));
    const [left, top] = [((1 + x) * canvas.width) / 2, ((1 - y) * canvas.height) / 2];
    tag.element.style.transform = `translate(${left}px, ${top}px) scale(${scale}) translate(-50%, -100%)`;
    setFill(tag.bar, state.health / this.rules.fullHealth);
  }

  #remove(player: number): void {
    this.#tags.get(player)?.element.remove();
    this.#tags.delete(player);
  }

  #add(player: number): Tag {
    const element = named("tag", add(this.layer, "tag"));
    element.style.setProperty("--player", playerColor(player).getStyle());
    const tag = { element, name: add(element, "", "", "bdi"), bar: add(element, "bar") };
    this.#tags.set(player, tag);
    return tag;
  }
}
