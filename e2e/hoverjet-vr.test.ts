import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { Quaternion, Vector3, type Vector3Like } from "three";
import type { Jet, Schema } from "../games/hoverjet/view/schema.gen.ts";
import { Goggles, plugInHeadset } from "./harness/goggles.ts";
import { painted, paintOnDemand } from "./harness/paint.ts";
import { Site } from "./harness/site.ts";
import { until } from "./harness/until.ts";
import type { Drawn, Visitor } from "./harness/visitor.ts";

type Player = Visitor<Schema>;

const site = new Site<Schema>("./cmd/sametick");
const viewport = { width: 1120, height: 520 };

const ownJet = ({ entities, me }: Drawn<Schema>) => entities.jet.find(({ owner }) => owner === me)?.state;
const ownPilot = ({ entities, me }: Drawn<Schema>) => entities.pilot.find(({ owner }) => owner === me)?.state;

/** A vector in a jet's own axes: right, up and aft. */
const aboard = (jet: Jet, vector: Vector3Like) =>
  new Vector3().copy(vector).applyQuaternion(new Quaternion().copy(jet.rot).normalize().invert());

function jetDoes(player: Player, deed: string, done: (jet: Jet) => boolean): Promise<Jet> {
  return player.draws(`the jet ${deed}`, (frame) => {
    const jet = ownJet(frame);
    return jet && done(jet) ? jet : undefined;
  });
}

function photograph(player: Player, name: string): Promise<void> {
  return painted(player.page, () => player.screenshot(`hoverjet-vr-${name}`));
}

async function toggleQuality(player: Player): Promise<void> {
  await player.page.keyboard.press("Escape");
  await player.page.getByLabel("High quality").click();
  await player.page.keyboard.press("Escape");
}

test("without a headset the button says why it is off", async (t) => {
  const ada = await site.visit(t, { at: "?quality=low", viewport, prepare: paintOnDemand });
  await ada.create("Hoverjet", { Bots: "0" });
  const isOff = async (reason: string) => {
    await ada.sees(reason, ada.hud("vr"));
    assert.ok(await ada.button("Enter VR").isDisabled(), `the button is on, though: ${reason}`);
  };
  await isOff("No headset was found");

  // The rest is imitated in the page.
  await ada.page.evaluate(() => {
    const xr = navigator.xr as EventTarget;
    Object.assign(xr, {
      isSessionSupported: async () => true,
      requestSession: () => Promise.reject(new DOMException("", "NotAllowedError")),
    }).dispatchEvent(new Event("devicechange"));
  });
  await ada.button("Enter VR").click();
  await ada.sees("The request to use the headset was refused");

  for (const [secure, reason] of [
    [true, "This browser has no WebXR"],
    [false, "VR needs a secure address"],
  ] as const) {
    await ada.page.evaluate((secure) => {
      const xr: EventTarget = Reflect.get(window, "lostXR") ?? Reflect.get(navigator, "xr");
      Reflect.set(window, "lostXR", xr);
      Reflect.deleteProperty(Navigator.prototype, "xr");
      Object.defineProperty(window, "isSecureContext", { value: secure, configurable: true });
      xr.dispatchEvent(new Event("devicechange"));
    }, secure);
    await isOff(reason);
  }
});

test("a pilot in a headset walks, boards, flies, aims, fires and takes the headset off", async (t) => {
  const ada = await site.visit(t, { at: "?quality=low", viewport, prepare: plugInHeadset });
  await ada.create("Hoverjet", { Bots: "0", "Round time": "900" });
  const goggles = new Goggles(ada.page);
  const enter = async () => {
    await ada.button("Enter VR").click();
    await ada.sees("Leave VR");
    await goggles.seen();
  };
  await enter();
  await walk(ada, goggles);
  await board(ada, goggles);
  await seeInStereo(goggles);
  await shoot(ada, goggles);
  await fly(ada, goggles);

  await goggles.takeOff();
  await ada.sees("Enter VR");
  await ada.page.keyboard.down("KeyD");
  await jetDoes(ada, "answers the keyboard", ({ stick }) => stick.slide > 0.5);
  await ada.page.keyboard.up("KeyD");

  await enter();
  await goggles.tap("left", "x-button");
  await ada.draws("Ada is out of the jet", (frame) => !ownJet(frame));
  await toggleQuality(ada);
  await goggles.presents(false);
  await enter();
  await breakDrawing(ada.page);
  await ada.sees(/a broken frame[\s\S]*Stage\.draw/);
  await goggles.presents(false);
});

async function walk(ada: Player, goggles: Goggles): Promise<void> {
  const start = await ada.frame();
  const feet = ownPilot(start)?.pos ?? assert.fail("Ada has no body");
  const gap = (from: Vector3Like, jet: Jet) => new Vector3().copy(from).distanceTo(jet.pos);
  const jets = start.entities.jet.map(({ state }) => state);
  const jet = jets.reduce((a, b) => (gap(feet, a) < gap(feet, b) ? a : b));
  const toJet = Math.atan2(feet.x - jet.pos.x, feet.z - jet.pos.z);
  const faces = (what: string, yaw: number) =>
    ada.draws(`Ada faces ${what}`, (frame) => Math.cos((ownPilot(frame)?.yaw ?? Number.NaN) - yaw) > 0.999);

  await faces("the jet", toJet);
  await goggles.tilt("right", 1, 0);
  await faces("one snap turn to its right", toJet - Math.PI / 6);
  await goggles.tilt("right", 0, 0);
  await goggles.look(Math.PI / 6, 0);
  await faces("the jet, by turning her head", toJet);

  await goggles.tilt("left", 0, -1);
  await ada.draws("Ada reaches the jet", (frame) => gap(ownPilot(frame)?.pos ?? feet, jet) < 8.5);
  await goggles.tilt("left", 0, 0);
  await photograph(ada, "walking");
  await goggles.look(0, 0);
}

async function board(ada: Player, goggles: Goggles): Promise<void> {
  const [first] = await Promise.all([goggles.sight(true), goggles.tap("left", "x-button")]);
  assert.equal(first.lit, 0, "the jump into the jet is not hidden");
  await jetDoes(ada, "hovers", ({ engine, altitude }) => engine === 2 && altitude > 3);
}

async function seeInStereo(goggles: Goggles): Promise<void> {
  const apart = await until("the fade is over", async () => {
    const sight = await goggles.sight();
    return sight.lit > 0.95 ? sight : undefined;
  });
  await goggles.setEyeGap(0);
  const together = await goggles.sight();
  await goggles.setEyeGap(0.063);
  assert.ok(apart.differing > 0.05, `only ${apart.differing} of the eyes' pixels differ`);
  assert.ok(together.differing < 0.005, `with no gap, ${together.differing} of the eyes' pixels differ`);
}

async function shoot(ada: Player, goggles: Goggles): Promise<void> {
  await goggles.look(0.5, 0.2);
  await jetDoes(
    ada,
    "aims where Ada looks",
    (jet) => Math.hypot(jet.aimYaw - 0.5, jet.aimPitch - 0.2) < 0.02,
  );
  for (const [side, heavy] of [
    ["left", true],
    ["right", false],
  ] as const) {
    await goggles.press(side, "trigger");
    const { jet, shot } = await ada.draws(`the ${side} trigger fires`, (frame) => {
      const [jet, shot] = [
        ownJet(frame),
        frame.entities.shot.find(({ state }) => state.heavy === heavy)?.state,
      ];
      return jet && shot && { jet, shot };
    });
    await goggles.press(side, "trigger", 0);
    const { x, y, z } = aboard(jet, shot.vel);
    assert.ok(Math.abs(Math.atan2(-x, -z) - 0.5) < 0.1 && y > 0, `the shot flies along ${x}, ${y}, ${z}`);
  }
  await goggles.look(0, -0.1);
}

/** Holds each control until the jet moves as it should, and lets go. */
async function fly(ada: Player, goggles: Goggles): Promise<void> {
  const stick = async (
    side: "left" | "right",
    x: number,
    y: number,
    deed: string,
    done: (jet: Jet) => boolean,
  ) => {
    await goggles.tilt(side, x, y);
    await jetDoes(ada, deed, done);
    await goggles.tilt(side, 0, 0);
  };
  const button = async (
    ...[side, name, deed, done]: [...Parameters<Goggles["tap"]>, string, (jet: Jet) => boolean]
  ) => {
    await goggles.press(side, name);
    await jetDoes(ada, deed, done);
    await goggles.press(side, name, 0);
  };
  await button("right", "b-button", "lifts", (jet) => jet.stick.lift > 0.5 && jet.altitude > 12);
  await stick("left", 1, 0, "slides right", (jet) => aboard(jet, jet.vel).x > 2);
  await stick("right", 1, 0, "yaws right", (jet) => jet.stick.yaw > 0.3 && aboard(jet, jet.spin).y < -0.2);
  await button(
    "left",
    "squeeze",
    "rolls left",
    (jet) => jet.stick.roll < -0.3 && aboard(jet, jet.spin).z > 0.3,
  );
  await button(
    "right",
    "squeeze",
    "rolls right",
    (jet) => jet.stick.roll > 0.3 && aboard(jet, jet.spin).z < -0.3,
  );
  await button("right", "a-button", "sinks", (jet) => jet.stick.lift < -0.5 && jet.vel.y < -1);
  await stick("right", 0, 1, "pitches up", (jet) => jet.stick.pitch > 0.3 && aboard(jet, jet.spin).x > 0.2);
  await goggles.press("right", "trigger");
  await stick("left", 0, -1, "speeds up", (jet) => jet.engine === 3 && aboard(jet, jet.vel).z < -8);
  await photograph(ada, "flying");
  await goggles.press("right", "trigger", 0);

  // Sticks never rest quite at their centre.
  await Promise.all([goggles.tilt("left", 0.1, -0.1), goggles.tilt("right", -0.1, 0.1)]);
  await jetDoes(
    ada,
    "is let go",
    (jet) => jet.throttle === 0 && Object.values(jet.stick).every((axis) => Math.abs(axis) < 0.02),
  );
}

function breakDrawing(page: Page): Promise<void> {
  return page.evaluate(() => {
    WebGL2RenderingContext.prototype.drawArrays = () => {
      throw new Error("a broken frame");
    };
  });
}
