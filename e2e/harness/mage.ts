import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import type { Schema, Wizard } from "../../games/wizards/view/schema.gen.ts";
import type { Frame, GameEvent } from "../../web/sametick.ts";
import { painted, paintOnDemand } from "./paint.ts";
import { until } from "./until.ts";
import type { Drawn, Visitor } from "./visitor.ts";

type Point = Wizard["pos"];

/** What has shown in any frame so far, however briefly. */
interface Chronicle {
  events: GameEvent<Schema>[];
  own: { slowed: boolean; blinded: boolean; highest: number };
}

declare const window: { chronicle: Chronicle; sametickFrame?: Frame<Schema> };

export const viewport = { width: 960, height: 540 };

/** Each spell's key or mouse button, in the order of the game's table. */
const triggers = {
  fireball: "left",
  ice: "KeyQ",
  orb: "KeyE",
  flash: "KeyR",
  blink: "ShiftLeft",
  barrier: "KeyF",
  melee: "right",
} as const;

type Spell = keyof typeof triggers;

export const spells = Object.keys(triggers) as Spell[];

// What a mage knows of the game. It steers by what it sees, so these need only be about right.
const chest = 1;
const runSpeed = 8;
const pixelsPerMetre = 26.7;
/** How far a name tag is above its wizard's feet. */
const tagHeight = 2.45;

/** The longest that a key is held, in seconds, so that a late release does not run off a cliff. */
const longestStride = 0.25;

/** Prepares a page for a mage. */
export async function keepChronicle(page: Page): Promise<void> {
  await paintOnDemand(page);
  await page.addInitScript(() => {
    const own = { slowed: false, blinded: false, highest: -Infinity };
    window.chronicle = { events: [], own };
    let latest: Frame<Schema> | undefined;
    const watch = () => {
      requestAnimationFrame(watch);
      const frame = window.sametickFrame;
      if (!frame || frame === latest) return;
      latest = frame;
      window.chronicle.events.push(...frame.events);
      const wizard = frame.entities.wizard.find(({ owner }) => owner === frame.me)?.state;
      if (!wizard) return;
      own.slowed ||= wizard.slowed > 0;
      own.blinded ||= wizard.blinded > 0;
      own.highest = Math.max(own.highest, wizard.pos.y);
    };
    watch();
  });
}

export const wizardOf = (mage: Mage, frame: Drawn<Schema>) =>
  frame.entities.wizard.find(({ owner }) => owner === mage.player)?.state;

/** Plays Wizards with the real keyboard and mouse, correcting each move by the frames that the page draws. */
export class Mage {
  constructor(
    readonly visitor: Visitor<Schema>,
    readonly name: string,
    readonly player: number,
  ) {}

  chronicle(): Promise<Chronicle> {
    return this.visitor.page.evaluate(() => window.chronicle);
  }

  /** The spells that this page has shown someone cast, once for each cast. */
  async castsOf(caster: Mage): Promise<(Spell | undefined)[]> {
    const { events } = await this.chronicle();
    return events.flatMap((e) =>
      e.name === "cast" && e.value.by === caster.player ? [spells[e.value.spell]] : [],
    );
  }

  async feels(effect: "slowed" | "blinded"): Promise<void> {
    await until(`${this.name} is ${effect}`, async () => (await this.chronicle()).own[effect]);
  }

  /** Waits until this mage stands still, and returns where. */
  rests(): Promise<Point> {
    return this.visitor.draws(`${this.name} stands still`, (frame) => {
      const own = wizardOf(this, frame);
      return own?.grounded && !own.dead && Math.abs(own.vel.x) < 0.1 ? own.pos : undefined;
    });
  }

  /** Points the mouse at a place, and waits until the staff points there too and the camera has caught up. */
  async aimAt(place: Point): Promise<void> {
    const { page } = this.visitor;
    const tag = this.visitor.hud("tags").locator(".tag", { hasText: this.name });
    const findTag = () => tag.evaluate(({ style }) => style.translate);
    await until(`${this.name} aims at ${place.x}, ${place.y}`, async () => {
      const [feet, seen] = [await this.rests(), await findTag()];
      const [left = 0, top = 0] = seen.split(" ").map(Number.parseFloat);
      const [dx, dy] = [place.x - feet.x, place.y - feet.y];
      await page.mouse.move(left + dx * pixelsPerMetre, top + (tagHeight - dy) * pixelsPerMetre);
      await this.visitor.frame();
      const { aim } = wizardOf(this, await this.visitor.frame()) ?? assert.fail(`${this.name} has no wizard`);
      return seen === (await findTag()) && Math.cos(aim - Math.atan2(dy - chest, dx)) > Math.cos(0.04);
    });
  }

  /** Taps a spell's button until it is cast, which may take mana that has yet to come back. */
  async cast(spell: Spell): Promise<void> {
    const { keyboard, mouse } = this.visitor.page;
    const [button, before] = [triggers[spell], (await this.castsOf(this)).length];
    await until(`${this.name} casts ${spell}`, async () => {
      if (button === "left" || button === "right") {
        await mouse.down({ button });
        await mouse.up({ button });
      } else await keyboard.press(button);
      await this.visitor.frame();
      return (await this.castsOf(this)).slice(before).includes(spell);
    });
  }

  async jump(): Promise<void> {
    const [{ keyboard }, { y }] = [this.visitor.page, await this.rests()];
    await keyboard.down("Space");
    await until(`${this.name} jumps`, async () => (await this.chronicle()).own.highest > y + 1.5);
    await keyboard.up("Space");
  }

  /** Runs in short strides until it stands within `slack` metres of `x`. */
  async runTo(x: number, slack: number): Promise<void> {
    await until(`${this.name} runs to ${x}`, async () => {
      const gap = x - (await this.rests()).x;
      if (Math.abs(gap) < slack) return true;
      const seconds = Math.min(longestStride, (0.6 * Math.abs(gap)) / runSpeed);
      await this.visitor.page.keyboard.press(gap < 0 ? "KeyA" : "KeyD", { delay: 1000 * seconds });
      return false;
    });
  }

  photograph(name: string): Promise<void> {
    return painted(this.visitor.page, () => this.visitor.screenshot(`wizards-${name}`));
  }
}
