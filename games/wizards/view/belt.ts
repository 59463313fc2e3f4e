import { element, setText } from "sametick";
import { Brush } from "./art/brush.ts";
import { bindingOf } from "./hands.ts";
import { emblemOf } from "./looks.ts";
import { box, panel, setShare } from "./markup.ts";
import { type Data, manaOf, type Spell } from "./scene.ts";
import type { Wizard } from "./schema.gen";

const emblemPixels = 112;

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
