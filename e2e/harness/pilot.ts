import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";
import type { Fighter, Schema } from "../../games/arena/view/schema.gen.ts";
import { painted } from "./paint.ts";
import { until } from "./until.ts";
import type { Drawn, Visitor } from "./visitor.ts";

type Point = Fighter["pos"];
type Waypoints = Schema["data"]["map"]["waypoints"];

// What a pilot knows of Arena. It steers by what it sees, so these need only be about right.
const radiansPerPixel = 0.0022;
const walkSpeed = 8;
const eyeHeight = 1.6;

/** How near counts as there. Paths keep about a metre from walls and edges. */
const nearEnough = 0.9;

export function fighterOf(name: string, frame: Drawn<Schema>): Fighter | undefined {
  const owner = frame.players.find((player) => player.name === name)?.id;
  return frame.entities.fighter.find((fighter) => fighter.owner === owner)?.state;
}

/** Plays Arena with the real keyboard and mouse, correcting each move by the frames that the page draws. */
export class Pilot {
  readonly #mouse = { x: 320, y: 100 };

  private constructor(
    readonly visitor: Visitor<Schema>,
    readonly name: string,
    private readonly waypoints: Waypoints,
  ) {}

  /** Clicks to capture the mouse. */
  static async takeOver(visitor: Visitor<Schema>, name: string): Promise<Pilot> {
    const { page } = visitor;
    await visitor.sees("Click to play");
    const definition = await page.evaluate(async () => {
      const file = performance.getEntriesByType("resource").find(({ name }) => /arena-\w+\.json$/.test(name));
      return (await fetch(file?.name ?? "")).json();
    });
    const pilot = new Pilot(visitor, name, definition.data.map.waypoints);
    await page.mouse.click(pilot.#mouse.x, pilot.#mouse.y);
    await until("the mouse is captured", () => page.evaluate(() => document.pointerLockElement !== null));
    return pilot;
  }

  /** The pilot's own fighter, as its page draws it. */
  self(): Promise<Fighter> {
    return this.visitor.draws(`${this.name} is drawn`, (frame) => fighterOf(this.name, frame));
  }

  /** Waits until this pilot's page draws someone's fighter having done something. */
  async sees(name: string, deed: string, done: (fighter: Fighter) => boolean): Promise<void> {
    await this.visitor.draws(`${this.name} sees ${name} ${deed}`, (frame) => {
      const fighter = fighterOf(name, frame);
      return fighter && done(fighter);
    });
  }

  photograph(name: string): Promise<void> {
    return painted(this.visitor.page, () => this.visitor.screenshot(name));
  }

  /** Turns until the crosshair is on a point. */
  async face(target: Point): Promise<void> {
    await until(`${this.name} faces the target`, async () => {
      const { pos, yaw, pitch } = await this.#settled();
      const [dx, dy, dz] = [target.x - pos.x, target.y - pos.y - eyeHeight, target.z - pos.z];
      const turn = shortWay(Math.atan2(-dx, -dz) - yaw);
      const tilt = Math.atan2(dy, Math.hypot(dx, dz)) - pitch;
      if (Math.abs(turn) < 0.01 && Math.abs(tilt) < 0.025) return true;
      this.#mouse.x -= Math.round(turn / radiansPerPixel);
      this.#mouse.y -= Math.round(tilt / radiansPerPixel);
      await this.visitor.page.mouse.move(this.#mouse.x, this.#mouse.y);
      return false;
    });
  }

  /** Walks along the map's paths. After a slip or a fall it finds its way from wherever it is. */
  async goTo(goal: Point): Promise<void> {
    const end = this.#nearest(goal);
    await until(`${this.name} arrives`, async () => {
      const { pos, dead } = await this.#settled();
      if (dead) return false;
      const here = this.#nearest(pos);
      const arrived = distance(pos, this.#place(here)) < nearEnough;
      if (arrived && here === end) return true;
      await this.#stride(pos, this.#place(arrived ? this.#nextToward(here, end) : here));
      return false;
    });
  }

  async #stride(from: Point, to: Point): Promise<void> {
    const { keyboard } = this.visitor.page;
    await this.face({ ...to, y: from.y + eyeHeight });
    const released = pause((1000 * Math.hypot(to.x - from.x, to.z - from.z)) / walkSpeed);
    await Promise.all([keyboard.down("KeyW"), released.then(() => keyboard.up("KeyW"))]);
  }

  /** The fighter once it has stopped moving and turning. */
  async #settled(): Promise<Fighter> {
    let last = await this.self();
    return until(`${this.name} stands still`, async () => {
      const [before, now] = [last, await this.self()];
      last = now;
      const still =
        distance(before.pos, now.pos) < 0.01 && before.yaw === now.yaw && before.pitch === now.pitch;
      return still ? now : undefined;
    });
  }

  #place(waypoint: number): Point {
    return this.waypoints[waypoint]?.pos ?? assert.fail(`the map has no waypoint ${waypoint}`);
  }

  #nearest(point: Point): number {
    const distances = this.waypoints.map(({ pos }) => distance(pos, point));
    return distances.indexOf(Math.min(...distances));
  }

  /** Searches breadth first, back from the end. */
  #nextToward(start: number, end: number): number {
    const reached = new Set([end]);
    for (const waypoint of reached) {
      for (const neighbour of this.waypoints[waypoint]?.next ?? []) {
        if (neighbour === start) return waypoint;
        reached.add(neighbour);
      }
    }
    return assert.fail(`no path joins waypoints ${start} and ${end}`);
  }
}

/** Height counts thrice, so that a place on another level is never taken for the nearest. */
export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, 3 * (a.y - b.y), a.z - b.z);
}

function shortWay(angle: number): number {
  return Math.atan2(Math.sin(angle), Math.cos(angle));
}
