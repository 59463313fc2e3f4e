import { element, setText } from "sametick";
import { Brush } from "./art/brush.ts";
import type { Camera } from "./camera.ts";
import { bindingOf } from "./hands.ts";
import { emblemOf } from "./looks.ts";
import { box, panel, setShare } from "./markup.ts";
import { type Data, manaOf, type Scene, type Spell } from "./scene.ts";
import type { Wizard } from "./schema.gen";
import { above, minus, vec } from "./vec.ts";

const emblemPixels = 112;

/** About how far the belt reaches from the middle of the window's bottom edge, in metres. */
const covered = vec(7.5, 3);

function slotOf(spell: Spell, index: number) {
  const brush = new Brush(emblemPixels, emblemPixels);
  brush.place(emblemOf(spell), 0, 0, emblemPixels, emblemPixels);
  const [key, face] = [element("kbd", {}), box("face", brush.canvas, box("cost", String(spell.mana)))];
  const root = box("slot", key, face, box("name", spell.name));
  return { spell, binding: bindingOf(spell, index), root, face, key };
}

/** Health, mana and the spell bar. */
export class Belt {
  readonly element: HTMLElement;
  readonly #health = panel("health");
  readonly #mana = panel("mana");
  readonly #slots: ReturnType<typeof slotOf>[];

  constructor(private readonly data: Data) {
    this.#slots = data.spells.map(slotOf);
    const slots = panel("spells", ...this.#slots.map(({ root }) => root));
    this.element = box("belt", box("gauges", this.#health, this.#mana), slots);
  }

  /** Lets the picture show through while any wizard is behind the belt. */
  makeWay(scene: Scene, camera: Camera): void {
    const foot = above(camera.centre, -camera.half.y);
    const behind = scene.entities.wizard.some(({ state }) => {
      const { x, y } = minus(state.pos, foot);
      return !state.dead && Math.abs(x) < covered.x && y < covered.y && y > -this.data.rules.height;
    });
    this.element.classList.toggle("faint", behind);
  }

  draw(wizard: Wizard, usingPad: boolean): void {
    const [health, mana] = [wizard.dead ? 0 : wizard.health, manaOf(wizard, this.data)];
    setText(this.#health, String(Math.ceil(health)));
    setShare(this.#health, health / this.data.rules.fullHealth);
    setText(this.#mana, String(Math.floor(mana)));
    setShare(this.#mana, Math.floor(mana) / this.data.rules.fullMana);
    for (const [i, { spell, binding, root, face, key }] of this.#slots.entries()) {
      setText(key, usingPad ? binding.pad : binding.key);
      setShare(face, (wizard.purse.cooldowns[i] ?? 0) / spell.cooldown);
      root.classList.toggle("dear", spell.mana > mana);
    }
  }
}
