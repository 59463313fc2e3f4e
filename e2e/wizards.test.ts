import assert from "node:assert/strict";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import type { Schema } from "../games/wizards/view/schema.gen.ts";
import { keepChronicle, Mage, spells, viewport, wizardOf } from "./harness/mage.ts";
import { Site } from "./harness/site.ts";
import { until } from "./harness/until.ts";
import type { Drawn, Visitor } from "./harness/visitor.ts";

const site = new Site<Schema>("./cmd/sametick");

/** One flat island, with its top at 0, Ada to the west and Bo to the east. No machine runs the clock out. */
const room = { "Room name": "Lawn", Bots: "0", Map: "lawn", "Score limit": "1", "Round time": "900" };

const islandCount = ({ shown }: Drawn<Schema>) =>
  new Set(shown.corner.filter(({ hole }) => !hole).map(({ ring }) => ring)).size;

test("two wizards cast every spell, dig and hide, a third joins late, and a push wins", async (t) => {
  const arrive = async (name: string, enter: (visitor: Visitor<Schema>) => Promise<void>) => {
    const visitor = await site.visit(t, { at: "?quality=low", viewport, prepare: keepChronicle });
    await visitor.callSelf(name);
    await enter(visitor);
    return new Mage(visitor, name, (await visitor.frame()).me);
  };
  const ada = await arrive("Ada", (visitor) => visitor.create("Wizards", room));
  const bo = await arrive("<b>Bo</b>", (visitor) => visitor.join("Lawn"));

  await Promise.all([ada.jump(), bo.jump()]);
  await Promise.all([duel(ada, bo), duel(bo, ada)]);
  await ada.photograph("spells");
  await Promise.all([digThrough(ada), hide(bo, ada)]);
  const cy = await arrive("Cy", (visitor) => visitor.join("Lawn"));
  await findTheSameGround(cy, [ada, bo]);
  await tryAGamepad(cy);
  await cy.visitor.page.keyboard.press("Escape");
  await cy.visitor.button("Leave room").click();
  await pushOff(ada, bo);

  for (const caster of [ada, bo])
    for (const witness of [ada, bo])
      assert.deepEqual(
        new Set(await witness.castsOf(caster)),
        new Set(spells),
        `${witness.name} of ${caster.name}`,
      );
});

/** Casts all but the blink, and leaves the other with health enough to die of a fall. */
async function duel(mage: Mage, other: Mage): Promise<void> {
  const [here, there] = [await mage.rests(), await other.rests()];
  await mage.aimAt({ x: there.x, y: 1 });
  await mage.cast("ice");
  await other.feels("slowed");
  await mage.cast("melee");
  await mage.cast("flash");
  await other.feels("blinded");
  await other.photograph(`sight-returns-${other.player}`);
  await mage.aimAt({ x: there.x, y: 8 });
  await mage.cast("fireball");
  await mage.cast("orb");
  await mage.aimAt({ x: here.x, y: 5 });
  await mage.cast("barrier");
}

/** Blasts a crater to the west, then fires just over its near rim until the island is in two. */
async function digThrough(digger: Mage): Promise<void> {
  const { visitor } = digger;
  assert.equal(islandCount(await visitor.frame()), 1);
  await until("the island is cut in two", async () => {
    const [{ x }, before] = [await digger.rests(), await visitor.frame()];
    const rim = before.shown.corner.filter(({ scorched }) => scorched).map(({ pos }) => pos.x);
    await digger.aimAt({ x: rim.length ? Math.max(...rim) - 0.25 : x - 3, y: 0 });
    await digger.cast("fireball");
    const after = await visitor.draws("the ground gives way", (frame) =>
      isDeepStrictEqual(frame.shown.corner, before.shown.corner) ? undefined : frame,
    );
    return islandCount(after) === 2;
  });
  await digger.photograph("dug");
}

async function hide(hider: Mage, seeker: Mage): Promise<void> {
  const tag = seeker.visitor.hud("tags").getByText(hider.name);
  await tag.waitFor();
  const bush = (await hider.visitor.frame()).shown.cover[0] ?? assert.fail("the lawn has no bush");
  await hider.aimAt(bush.pos);
  await hider.cast("blink");
  await hider.visitor.sees("Hidden", hider.visitor.hud("hint"));
  await seeker.visitor.draws(`${hider.name} is gone`, (frame) => !wizardOf(hider, frame));
  assert.equal(await tag.count(), 0, "a hidden wizard has a name tag");
  await hider.photograph("hidden");
}

async function findTheSameGround(latecomer: Mage, others: Mage[]): Promise<void> {
  const { visitor } = latecomer;
  const { shown } = await visitor.draws("the ground is in two", (frame) =>
    islandCount(frame) === 2 ? frame : undefined,
  );
  for (const other of others) assert.deepEqual((await other.visitor.frame()).shown, shown);
  await latecomer.photograph("late");
}

/** Tilts the right stick straight up and holds the right bumper, on a pad that is imitated inside the page. */
async function tryAGamepad(mage: Mage): Promise<void> {
  const { visitor } = mage;
  await visitor.page.evaluate(() => {
    const buttons = Object.assign([], { 5: { pressed: true } });
    Reflect.set(navigator, "getGamepads", () => [{ mapping: "standard", axes: [0, 0, 0, -1], buttons }]);
  });
  await visitor.sees("RB", visitor.hud("spells"));
  await until("the bumper casts", async () => (await mage.castsOf(mage)).includes("ice"));
  const aim = wizardOf(mage, await visitor.frame())?.aim ?? 0;
  assert.ok(Math.sin(aim) > 0.99, `the stick points up, and the staff at ${aim} radians`);
}

/** Blinks toward the bush, comes close enough to find who is in it, and strikes them east until they fall. */
async function pushOff(winner: Mage, loser: Mage): Promise<void> {
  const look = () => winner.visitor.frame();
  assert.equal(wizardOf(loser, await look()), undefined, "the bush no longer hides");
  await winner.aimAt({ x: 3, y: 1.2 });
  await winner.cast("blink");
  await until(`${loser.name} falls`, async () => {
    const from = await loser.rests();
    await winner.runTo(from.x - 1.7, 0.5);
    await winner.visitor.draws(`${loser.name} is found`, (frame) => wizardOf(loser, frame));
    await winner.aimAt({ x: from.x + 4, y: 1 });
    await winner.cast("melee");
    const landing = await loser.visitor.draws(`${loser.name} is thrown`, (frame) => {
      const own = wizardOf(loser, frame);
      const landed = own?.grounded && own.vel.x === 0 && own.pos.x > from.x;
      return own && (landed || own.pos.y < -3) ? own.pos : undefined;
    });
    return landing.y < -3;
  });
  await Promise.all([
    winner.visitor.sees("You win!"),
    loser.visitor.sees("Ada wins"),
    ...[winner, loser].map(({ visitor }) =>
      visitor.sees(`Ada pushed ${loser.name} off`, visitor.hud("feed")),
    ),
  ]);
  await winner.photograph("winner");
}
