import assert from "node:assert/strict";
import { test } from "node:test";
import type { Jet, Schema } from "../games/hoverjet/view/schema.gen.ts";
import { Aviator } from "./harness/aviator.ts";
import { paintOnDemand } from "./harness/paint.ts";
import { rough } from "./harness/proxy.ts";
import { Site, type Visit } from "./harness/site.ts";
import { until } from "./harness/until.ts";

const site = new Site<Schema>("./cmd/sametick");

const viewport = { width: 960, height: 540 };
const room = { "Room name": "Canyons", Bots: "0", "Round time": "900" };
const [off, startup, idle] = [0, 1, 2];

/** Space begins in earnest at this height. The two jets make for places above it that are within gunshot. */
const spaceAt = 600;
const [adasPost, bosPost] = [
  { x: 0, y: spaceAt + 60, z: -200 },
  { x: -35, y: spaceAt + 50, z: -235 },
];
/** About as far as a jet coasts from full speed. */
const coasting = 70;

test("a pilot boards, hovers, climbs to space, shoots down a jet on a bad network, and leaves", async (t) => {
  const proxy = await site.proxy(t, rough);
  const arrive = async (name: string, through?: Visit["through"]) => {
    const visitor = await site.visit(t, { at: "?quality=low", viewport, through, prepare: paintOnDemand });
    await visitor.callSelf(name);
    return visitor;
  };
  const [first, second] = await Promise.all([arrive("Ada"), arrive("<b>Bo</b>", proxy)]);
  await first.create("Hoverjet", room);
  const ada = await Aviator.takeOver(first, "Ada");
  const [bo] = await Promise.all([
    second.join("Canyons").then(() => Aviator.takeOver(second, "<b>Bo</b>")),
    ada.photograph("airfield"),
  ]);

  const [jet] = await Promise.all([startUp(ada), bo.board().then(() => tryAbsoluteSteering(bo))]);
  await Promise.all([hover(ada), tryOtherControls(bo)]);
  await Promise.all([climb(ada, adasPost), climb(bo, bosPost)]);
  await shootDown(ada, bo);
  await leave(ada, jet, bo);

  for (const { visitor, name } of [ada, bo]) {
    const { checksums, desyncs } = await visitor.page.evaluate(() => Reflect.get(window, "sametickStats"));
    t.diagnostic(`${name} compared ${checksums} checksums`);
    assert.ok(checksums >= 50, `${name} compared only ${checksums} checksums`);
    assert.equal(desyncs, 0, `${name}'s desyncs`);
  }
  assert.ok(proxy.counts.datagramsLost + proxy.counts.segmentsResent > 0, "the proxy did no harm");
});

/** Boards, and is refused leaving. A machine so slow that the engine starts first gets out, and tries again. */
async function startUp(pilot: Aviator): Promise<number> {
  const { visitor } = pilot;
  const jet = await until("leaving is refused", async () => {
    const jet = await pilot.board();
    await pilot.press("KeyF");
    const outcome = await until("the server answers", async () => {
      if (await visitor.hud("news").getByText("Wait for the engine to start").count()) return "refused";
      return pilot.jetIn(await visitor.frame()) ? undefined : "left";
    });
    return outcome === "refused" ? jet : undefined;
  });
  await pilot.photograph("startup");
  await pilot.flies("has started", ({ engine }) => engine === idle);
  await visitor.sees("Idle", visitor.hud("engine"));
  return jet;
}

/** With absolute steering, one movement of the mouse holds the guns aside and keeps the jet turning. */
async function tryAbsoluteSteering(pilot: Aviator): Promise<void> {
  const { visitor } = pilot;
  await pilot.press("KeyM");
  await visitor.sees("absolute", visitor.hud("steering"));
  assert.equal(await visitor.page.evaluate(() => localStorage.getItem("hoverjet.steering")), "absolute");
  await pilot.nudge(0.3, 0);
  await pilot.flies(
    "turns left",
    ({ engine, aimYaw, spin }) => engine > startup && Math.abs(aimYaw - 0.3) < 0.02 && spin.y > 0.5,
  );
  await pilot.press("KeyM");
  await visitor.sees("relative", visitor.hud("steering"));
}

/** Shift turns a slide into a yaw. The gamepad is imitated inside the page, since a headless browser has none. */
async function tryOtherControls(pilot: Aviator): Promise<void> {
  const { page } = pilot.visitor;
  for (const key of ["ShiftLeft", "KeyD"]) await pilot.hold(key, true);
  await pilot.flies("yaws without sliding", ({ stick }) => stick.yaw > 0.9 && stick.slide === 0);
  for (const key of ["KeyD", "ShiftLeft"]) await pilot.hold(key, false);
  await page.evaluate(() => {
    const pad = { mapping: "standard", axes: [0, 0, -1, 0], buttons: [{ pressed: true }] };
    Reflect.set(navigator, "getGamepads", () => [pad]);
  });
  await pilot.flies("answers a gamepad", ({ stick }) => stick.yaw < -0.9 && stick.lift > 0.9);
  await page.evaluate(() => Reflect.deleteProperty(navigator, "getGamepads"));
}

async function hover(pilot: Aviator): Promise<void> {
  await pilot.flies(
    "hovers at 5 m",
    ({ altitude, vel }) => Math.abs(altitude - 5) < 0.3 && Math.abs(vel.y) < 0.4,
  );
  await pilot.visitor.sees(/^5$/, pilot.visitor.hud("altitude"));
  await pilot.photograph("hover");
}

async function climb(pilot: Aviator, post: Jet["pos"]): Promise<void> {
  await until(`${pilot.name} is in space`, async () => {
    const jet = await pilot.flies("is drawn");
    return (await pilot.steer(jet, post, coasting)) < coasting && jet.pos.y > spaceAt;
  });
}

async function shootDown(hunter: Aviator, prey: Aviator): Promise<void> {
  const { visitor } = hunter;
  const whole = (await prey.flies("is drawn")).health;
  const pursue = (goal: string, done: (target: Jet | undefined) => boolean | Promise<boolean>) =>
    until(goal, async () => {
      const frame = await visitor.frame();
      const [own, target] = [hunter.jetIn(frame), prey.jetIn(frame)];
      if (own && target) await hunter.steer(own, target.pos, 1.5 * coasting);
      return done(target);
    });
  const fight: typeof pursue = async (goal, done) => {
    for (const button of ["left", "right"] as const) await visitor.page.mouse.down({ button });
    const ended = await pursue(goal, done);
    for (const button of ["left", "right"] as const) await visitor.page.mouse.up({ button });
    return ended;
  };
  await pursue("the target is named, as text", () => visitor.hud("marker").getByText(prey.name).isVisible());
  await fight(
    "the target is hit",
    (target) => !target || target.health.some((left, part) => left < (whole[part] ?? 0)),
  );
  await hunter.photograph("space");
  await hunter.press("KeyV");
  await fight("the target is down", (target) => !target);
  await hunter.photograph("kill");

  for (const witness of [hunter, prey]) {
    const { entities } = await witness.visitor.draws("the kill is scored", (frame) =>
      frame.entities.score.some(({ state }) => state.kills) ? frame : undefined,
    );
    const scores = [hunter, prey].map(
      ({ player }) => entities.score.find(({ owner }) => owner === player)?.state,
    );
    assert.deepEqual(scores, [
      { kills: 1, deaths: 0 },
      { kills: 0, deaths: 1 },
    ]);
  }
}

/** Gets out with controls held, which the jet must let go of on every page. */
async function leave(pilot: Aviator, id: number, witness: Aviator): Promise<void> {
  for (const key of ["KeyW", "KeyD", "KeyE", "Space"]) await pilot.hold(key, true);
  await pilot.flies(
    "answers",
    ({ throttle, stick }) => Math.min(throttle, stick.slide, stick.roll, stick.lift) > 0,
  );
  await pilot.press("KeyF");
  for (const { visitor } of [pilot, witness]) {
    // A correction is smoothed in, so the other page's jet takes a moment to show exactly this.
    await visitor.draws("the jet is vacant, off and has its controls at zero", ({ entities }) =>
      entities.jet.some(({ id: drawn, owner, state: { engine, throttle, thrust, stick, wrecked, pos } }) => {
        const controls = [throttle, thrust, ...Object.values(stick)];
        const aloft = !wrecked && pos.y > 100;
        return (
          drawn === id &&
          aloft &&
          !owner &&
          engine === off &&
          controls.every((axis) => Math.abs(axis) < 0.002)
        );
      }),
    );
  }
  await pilot.visitor.hud("gauges").waitFor({ state: "hidden" });
  await pilot.photograph("left");
}
