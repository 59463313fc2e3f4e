import assert from "node:assert/strict";
import { test } from "node:test";
import type { Schema, Ship } from "../games/shipyard/view/schema.gen.ts";
import { Captain, cellAt, parts, shipOf } from "./harness/captain.ts";
import { Site } from "./harness/site.ts";
import { until } from "./harness/until.ts";

const site = new Site<Schema>("./cmd/sametick");

const viewport = { width: 960, height: 540 };

/** An empty arena, and clocks so long that no machine runs them out. */
const room = {
  "Room name": "Dock",
  Bots: "0",
  "Seconds to build": "300",
  "Seconds until": "600",
  "Arena radius": "36",
  Asteroids: "0",
};

const core = { x: 0, y: 0 };
const nose = { x: 0, y: 1 };
const tail = { x: 0, y: -1 };
const flank = { x: -1, y: 0 };
const wing = [1, 2, 3, 4].map((x) => ({ x, y: 0 }));

const flimsy = [parts.gun, parts.engine, parts.cannon, parts.torpedo, parts.hull];

const moduleCount = ({ cells }: Ship) => cells.filter(({ part }) => part).length;

test("two players build ships and fight, a third watches, and all return to the lobby", async (t) => {
  const arrive = async (name: string) => {
    const visitor = await site.visit(t, { at: "?quality=low", viewport });
    await visitor.callSelf(name);
    return new Captain(visitor, name);
  };
  const [ada, bo] = await Promise.all([arrive("Ada"), arrive("<b>Bo</b>")]);
  await ada.visitor.create("Shipyard", room);
  await bo.visitor.join("Dock");

  await chatAndStart(ada, bo);
  await Promise.all([followTheTutorial(ada), buildAWing(bo)]);
  await launch(ada, bo);
  await ada.approach(bo.name, 18);
  await bo.sees(ada.name, "fly", ({ pos }) => Math.hypot(pos.x, pos.y) < 15);
  await shootTheWingOff(ada, bo);
  await watch(await arrive("Cy"), [ada, bo]);
  await destroyTheCore(ada, bo);

  for (const { visitor } of [ada, bo]) await visitor.sees(/^Ada.*last winner1 win$/);
  await ada.visitor.screenshot("shipyard-lobby-after");
  await ada.visitor.button("Start").click();
  await ada.visitor.button("Ready").waitFor();
  assert.ok(await ada.visitor.button("Skip tutorial").isHidden(), "the tutorial is given again");
});

async function chatAndStart(owner: Captain, guest: Captain): Promise<void> {
  await guest.visitor.sees("Waiting for Ada to start.");
  assert.ok(await guest.visitor.button("Start").isHidden(), "a guest is offered Start");
  await guest.visitor.say("ready when you are");
  await owner.visitor.sees("ready when you are");
  await owner.visitor.sees(guest.name, owner.visitor.page.locator(".crew"));
  await owner.visitor.screenshot("shipyard-lobby");
  await owner.visitor.button("Start").click();
  await Promise.all([owner.reaches("garage"), guest.reaches("garage")]);
}

/** Ends with a cannon at the nose and an engine at the tail, both facing forward. */
async function followTheTutorial(builder: Captain): Promise<void> {
  const { visitor, name } = builder;
  const { keyboard, mouse } = visitor.page;
  const holds = (place: typeof core, part: number, facing: number) =>
    builder.sees(name, `have part ${part} facing ${facing}`, ({ cells }) => {
      return cells[cellAt(place)]?.part === part && cells[cellAt(place)]?.facing === facing;
    });
  await visitor.sees("Step 1 of 4");
  await builder.add(flank, [parts.cannon]);
  await builder.add(tail, [parts.engine]);

  await visitor.sees("Step 2 of 4");
  await builder.point(builder.cell(flank));
  await keyboard.press("KeyR");
  await holds(flank, parts.cannon, 1);
  await mouse.wheel(0, 100);
  await holds(flank, parts.cannon, 2);
  await mouse.down({ button: "right" });
  await mouse.up({ button: "right" });
  await holds(flank, parts.cannon, 3);

  await visitor.sees("Step 3 of 4");
  await builder.carry(builder.cell(flank), builder.cell(nose));
  await keyboard.press("KeyR");
  await visitor.screenshot("shipyard-garage");
  await visitor.frame();
  await mouse.up();
  await holds(nose, parts.cannon, 0);
  await visitor.sees("Step 4 of 4");

  await builder.drag(builder.cell(tail), builder.cell({ x: 3, y: 3 }));
  await visitor.sees("A module must share a side with the ship.");
  await holds(tail, parts.engine, 0);

  await builder.add(flank, [parts.armour, ...flimsy]);
  await builder.drag(builder.cell(flank), visitor.page.locator(".bin"));
  await builder.sees(name, "scrap a module", (ship) => moduleCount(ship) === 3);
  await visitor.sees("Mass5.5 t");
  await visitor.sees("W Forward150 kN");
}

async function buildAWing(builder: Captain): Promise<void> {
  await builder.visitor.button("Skip tutorial").click();
  await builder.visitor.page.getByText("Step 1 of 4").waitFor({ state: "hidden" });
  for (const place of wing) await builder.add(place, flimsy);
}

async function launch(first: Captain, last: Captain): Promise<void> {
  await first.visitor.button("Ready").click();
  await last.visitor.sees(`${first.name}ready`);
  await last.visitor.button("Ready").click();
  await Promise.all([first.reaches("space"), last.reaches("space")]);
}

/** Fires one cannon shot at a time. It harms one module, so any others that go with it broke off. */
async function shootTheWingOff(gunner: Captain, victim: Captain): Promise<void> {
  const look = () => gunner.sees(victim.name, "at all", () => true);
  const left = await until("one shot takes several modules", async () => {
    const before = await look();
    await gunner.aim(victim.name, { x: 1.7, y: 0 }, 0.7);
    await gunner.shoot();
    const after = await look();
    return moduleCount(after) < moduleCount(before) - 1 ? moduleCount(after) : undefined;
  });
  await gunner.visitor.screenshot("shipyard-space");
  const { cells } = await victim.sees(victim.name, "lose the wing", (ship) => moduleCount(ship) === left);
  assert.equal(cells[cellAt({ x: 4, y: 0 })]?.part, 0, "the wing's tip is still there");
}

async function watch(latecomer: Captain, fighters: Captain[]): Promise<void> {
  const { visitor } = latecomer;
  await visitor.join("Dock");
  const watched = visitor.page.getByText(/^Watching /).locator("bdi");
  const first = await watched.textContent();
  await visitor.button("Next").click();
  await until("another ship is watched", async () => (await watched.textContent()) !== first);
  assert.deepEqual([first, await watched.textContent()].sort(), fighters.map(({ name }) => name).sort());
  await visitor.screenshot("shipyard-watching");
  await visitor.page.keyboard.press("Escape");
  await visitor.button("Leave room").click();
}

async function destroyTheCore(gunner: Captain, victim: Captain): Promise<void> {
  const results = [
    gunner.visitor.sees("You win"),
    victim.visitor.sees(`Ada’s cannon destroyed ${victim.name}`),
  ];
  await until("the core is destroyed", async () => {
    await gunner.aim(victim.name, core, 0.4);
    await gunner.shoot();
    return !shipOf(victim.name, await gunner.visitor.frame());
  });
  await Promise.all(results);
  await gunner.visitor.screenshot("shipyard-winner");
}
