import assert from "node:assert/strict";
import type { Locator } from "playwright-core";
import type { Schema, Ship } from "../../games/shipyard/view/schema.gen.ts";
import { until } from "./until.ts";
import type { Drawn, Visitor } from "./visitor.ts";

type Point = Ship["pos"];

export const parts = { core: 1, hull: 2, armour: 3, engine: 4, cannon: 5, gun: 6, torpedo: 7 };

// What a captain knows of flying. It steers by what it sees, so these need only be about right.
const drag = 0.4;
const cruisingSpeed = 5;

/** A tap that shows no effect in so many frames had none, as when a cannon is reloading. */
const answerFrames = 10;

/** The index of the cell that lies so far to the right of the core, and so far ahead of it. */
export const cellAt = ({ x, y }: Point) => (y + 4) * 9 + x + 4;

export function shipOf(name: string, frame: Drawn<Schema>): Ship | undefined {
  const owner = frame.players.find((player) => player.name === name)?.id;
  return frame.entities.ship.find((ship) => ship.owner === owner)?.state;
}

/** Plays Shipyard with the real keyboard and mouse, correcting each move by the frames that the page draws. */
export class Captain {
  constructor(
    readonly visitor: Visitor<Schema>,
    readonly name: string,
  ) {}

  /** Waits until this captain's page draws someone's ship having done something, and returns the ship. */
  sees(name: string, deed: string, done: (ship: Ship) => unknown): Promise<Ship> {
    return this.visitor.draws(`${this.name} sees ${name} ${deed}`, (frame) => {
      const ship = shipOf(name, frame);
      return ship && done(ship) ? ship : undefined;
    });
  }

  self(): Promise<Ship> {
    return this.sees(this.name, "at all", () => true);
  }

  async reaches(phase: Schema["phase"]): Promise<void> {
    await this.visitor.draws(`${this.name} is in ${phase}`, (frame) => frame.phase.name === phase);
  }

  cell(place: Point): Locator {
    return this.visitor.page.locator(".cell").nth(cellAt(place));
  }

  async point(target: Locator): Promise<void> {
    const box = (await target.boundingBox()) ?? assert.fail(`${target} is not shown`);
    await this.visitor.page.mouse.move(box.x + box.width / 2, box.y + box.height / 2);
  }

  /** Picks up what is at `from` and carries it to `to`, without letting go. */
  async carry(from: Locator, to: Locator): Promise<void> {
    await this.point(from);
    await this.visitor.page.mouse.down();
    await this.point(to);
  }

  async drag(from: Locator, to: Locator): Promise<void> {
    await this.carry(from, to);
    await this.visitor.page.mouse.up();
  }

  /** Drags the first of the `wanted` parts that is on offer to a cell. It tries again if the offer changes. */
  async add(place: Point, wanted: number[]): Promise<void> {
    const { page } = this.visitor;
    await until(`${this.name} adds a module`, async () => {
      const frame = await this.visitor.frame();
      if (shipOf(this.name, frame)?.cells[cellAt(place)]?.part) return true;
      const offers = frame.entities.garage.find(({ owner }) => owner === frame.me)?.state.offers ?? [];
      const slot = wanted.map((part) => offers.findIndex((offer) => offer.part === part)).find((i) => i >= 0);
      if (slot === undefined || (await page.locator(".taken").and(this.cell(place)).count())) return false;
      await this.carry(page.locator(".slot").nth(slot), this.cell(place));
      await this.visitor.frame();
      const held = Number(await page.locator(".ghost").getAttribute("data-part"));
      if (!wanted.includes(held)) await this.point(page.locator(".message"));
      await page.mouse.up();
      return false;
    });
  }

  /** Holds a key for some seconds, or for as little longer as the page's frames allow. */
  async hold(key: string, seconds: number): Promise<void> {
    await this.visitor.page.keyboard.press(key, { delay: 1000 * seconds });
  }

  /** Steers until the nose points at a cell of another ship, give or take `slack` metres, and returns the range. */
  async aim(enemy: string, cell: Point, slack: number): Promise<number> {
    return until(`${this.name} aims at ${enemy}`, async () => {
      const frame = await this.visitor.frame();
      const [own, other] = [shipOf(this.name, frame), shipOf(enemy, frame)];
      assert.ok(own && other, "a ship is gone");
      if (Math.abs(own.spin) > 0.03) return undefined;
      const [cos, sin] = [Math.cos(other.angle), Math.sin(other.angle)];
      const dx = other.pos.x + cell.x * cos - cell.y * sin - own.pos.x;
      const dy = other.pos.y + cell.x * sin + cell.y * cos - own.pos.y;
      const bearing = Math.atan2(-dx, dy) - own.angle;
      const [error, range] = [Math.atan2(Math.sin(bearing), Math.cos(bearing)), Math.hypot(dx, dy)];
      if (Math.abs(error) * range < slack) return range;
      await this.hold(error > 0 ? "KeyA" : "KeyD", Math.abs(error) / 3);
      // Until the server has heard of the tap, the ship looks as if it needed another.
      for (let frames = 0; frames < answerFrames && (await this.self()).angle === own.angle; frames++);
      return undefined;
    });
  }

  /** Taps the trigger, and waits until any shot that came of it has landed or burnt out. */
  async shoot(): Promise<void> {
    const flying = async () => (await this.visitor.frame()).entities.shot.length > 0;
    await this.hold("Space", 0.05);
    for (let frames = 0; frames < answerFrames && !(await flying()); frames++);
    await until(`${this.name}'s shot ends`, async () => !(await flying()));
  }

  /** Flies at another ship in short bursts, until coasting would end within `range` of it. */
  async approach(enemy: string, range: number): Promise<void> {
    await until(`${this.name} nears ${enemy}`, async () => {
      const gap = await this.aim(enemy, { x: 0, y: 0 }, 3);
      const { vel } = await this.self();
      const speed = Math.hypot(vel.x, vel.y);
      if (gap - speed / drag < range) return true;
      if (speed < cruisingSpeed) await this.hold("KeyW", 0.03);
      return false;
    });
  }
}
