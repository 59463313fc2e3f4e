import assert from "node:assert/strict";
import { test } from "node:test";
import { type Cue, type Signal, Studio } from "./harness/studio.ts";

const [startupTime, idleThrust, hoverRange] = [3, 0.1, 20];
const guns = [-2.2, 2.2].map((x) => ({ x, y: -0.2, z: -2 }));
const studio = new Studio({ startupTime, idleThrust, hoverRange, guns });

/** In hertz, a tone by which each loop is known when it plays at its own pitch. */
const marks = { starter: 1500, igniter: 3100, idle: 1100, acceleration: 1800 };

/** In seconds: little more than a frame. */
const promptly = 0.02;

type Jet = Cue["jets"][number];
const idling: Jet = { engine: 2, thrust: idleThrust };
const flatOut: Jet = { engine: 3, thrust: 1 };
const startingFor = (seconds: number): Jet => ({ engine: 1, starting: startupTime - seconds });
const origin = { x: 0, y: 0, z: 0 };

function near(actual: number, expected: number, slack: number, what: string): void {
  assert.ok(Math.abs(actual - expected) <= slack, `${what} is ${actual}, and not ${expected} ± ${slack}`);
}

/** What the left ear hears of one jet that stays as it is, once the sound has settled. */
async function steady(jet: Jet, seconds = 0.4): Promise<Signal> {
  return (await studio.take(0.2 + seconds, { at: 0, jets: [jet] })).left.between(0.2, 0.2 + seconds);
}

test("a jet is silent when off, is heard at once when it starts, and falls silent again", async () => {
  const off = { altitude: 1.4 };
  const { left } = await studio.take(
    1.4,
    { at: 0, jets: [off] },
    { at: 0.3, jets: [startingFor(0)] },
    { at: 0.5, jets: [flatOut] },
    { at: 0.9, jets: [off] },
  );
  assert.equal(left.between(0, 0.29).peak, 0);
  near(left.onset, 0.3, promptly, "the onset");
  assert.ok(left.between(0.7, 0.9).level > 0.03, "full thrust is too quiet");
  assert.ok(left.between(1.2, 1.4).peak < 1e-6, "the engine is still heard");
});

test("a start-up is a rising starter, an igniter and a flame, and idle fades in through it", async () => {
  const idle = await steady(idling);
  const at = (share: number) => steady(startingFor(share * startupTime));
  const [early, sparking, lit, late] = [await at(0.1), await at(0.4), await at(0.6), await at(0.999)];

  near(early.between(0, 0.1).pitch(250, 1500), 0.235 * marks.starter, 5, "the starter's early pitch");
  near(sparking.between(0, 0.1).pitch(500, 1500), 0.49 * marks.starter, 5, "the starter's later pitch");
  assert.ok(
    sparking.tone(marks.igniter) > 8 * Math.max(early.tone(marks.igniter), late.tone(marks.igniter) / 2),
    "the igniter does not spark in the middle alone",
  );
  assert.ok(lit.level > 1.5 * Math.max(sparking.level, idle.level), "the flame does not roar");

  const idleShare = (signal: Signal) => signal.tone(0.8 * marks.idle) / idle.tone(0.8 * marks.idle);
  near(idleShare(early), 0.1, 0.05, "idle early on");
  near(idleShare(sparking), 0.4, 0.05, "idle while sparking");
  near(late.minus(idle).level / idle.level, 0, 0.01, "the step from the start-up to idle");
});

test("someone who joins during a start-up hears what those who were there do", async () => {
  const cues = Array.from({ length: 50 }, (_, i) => ({ at: i / 20, jets: [startingFor(i / 20)] }));
  const [all, rest] = [await studio.take(2.5, ...cues), await studio.take(2.5, ...cues.slice(36))];
  near(rest.left.onset, 1.8, promptly, "the latecomer's onset");
  const [there, joined] = [all.left.between(2.06, 2.1), rest.left.between(2.06, 2.1)];
  near(joined.pitch(1000, 1500), there.pitch(1000, 1500), 10, "the starter's pitch");
  near(rest.left.between(2, 2.5).level / all.left.between(2, 2.5).level, 1, 0.15, "the level");
});

test("thrust cross-fades idle into acceleration, and raises the pitch from 0.8 to 1.2", async () => {
  const [idle, half, full] = [
    await steady(idling),
    await steady({ ...flatOut, thrust: 0.55 }),
    await steady(flatOut),
  ];
  near(idle.between(0, 0.1).pitch(700, 1500) / marks.idle, 0.8, 0.005, "the pitch at idle");
  near(half.between(0, 0.1).pitch(1400, 2100) / marks.acceleration, 1, 0.005, "the pitch at half power");
  near(full.between(0, 0.1).pitch(1400, 2400) / marks.acceleration, 1.2, 0.005, "the pitch at full thrust");

  const [allIdle, allAcceleration] = [idle.tone(0.8 * marks.idle), full.tone(1.2 * marks.acceleration)];
  near(idle.tone(0.8 * marks.acceleration) / allAcceleration, 0, 0.15, "acceleration at idle");
  near(half.tone(marks.acceleration) / allAcceleration, 0.71, 0.15, "acceleration at half power");
  near(half.tone(marks.idle) / allIdle, 0.71, 0.15, "idle at half power");
  near(full.tone(1.2 * marks.idle) / allIdle, 0, 0.15, "idle at full thrust");
  for (const signal of [half, full]) near(signal.level / idle.level, 1, 0.15, "the level, against idle's");
});

test("the hover layer is 0.5 at the ground, 0.1 at the top of its range, and silent above", async () => {
  const high = await steady(idling, 1);
  const volumeAt = async (altitude: number) =>
    (await steady({ ...idling, altitude }, 1)).minus(high).level / high.level;
  near(await volumeAt(0), 0.5, 0.04, "at the ground");
  near(await volumeAt(hoverRange / 2), 0.3, 0.025, "halfway up");
  near(await volumeAt(hoverRange), 0.1, 0.01, "at the top");
  near(await volumeAt(hoverRange + 0.25), 0, 1e-5, "just above");
});

test("a jet is heard on its side of the head, and more faintly from further off", async () => {
  const east = (x: number) => [{ ...flatOut, pos: { ...origin, x } }];
  const turnedAround = { position: origin, quaternion: { x: 0, y: 1, z: 0, w: 0 } };
  const { left, right } = await studio.take(
    2,
    { at: 0, jets: east(20) },
    { at: 0.5, jets: east(20), ear: turnedAround },
    { at: 1, jets: east(200) },
    { at: 1.5, jets: east(200), ear: { ...turnedAround, position: { ...origin, x: 220 } } },
  );
  const level = (ear: Signal, from: number) => ear.between(from + 0.15, from + 0.5).level;
  assert.ok(level(right, 0) > 3 * level(left, 0), "a jet to the right is not heard there");
  assert.ok(level(left, 0.5) > 3 * level(right, 0.5), "turning the head does not swap the ears");
  near(level(right, 1) / level(right, 0), 0.1, 0.02, "the level from ten times as far");
  near(level(right, 1.5) / level(right, 0), 1, 0.2, "the level after following the jet");
});

const fired = (jet: number, heavy: boolean, left = false) => ({ name: "fired", value: { jet, heavy, left } });
const exploded = (jet: number) => ({ name: "exploded", value: { jet, at: origin } });

test("guns, hits, bumps, explosions and boarding are heard at once", async () => {
  const hear = (cue: Partial<Cue>) =>
    studio.take(0.7, { at: 0, jets: [{}] }, { at: 0.2, jets: [{}], ...cue });
  const takes = {
    leftGun: await hear({ events: [fired(1, false, true)] }),
    heavy: await hear({ events: [fired(1, true)] }),
    hit: await hear({ events: [{ name: "struck", value: { jet: 1, by: 2, at: origin } }] }),
    bump: await hear({ events: [{ name: "bumped", value: { jet: 1, force: 0.5 } }] }),
    explosion: await hear({ events: [exploded(1)] }),
    boarding: await hear({ jets: [{ pilot: 2 }] }),
  };
  for (const [name, { left }] of Object.entries(takes))
    near(left.onset, 0.2, promptly, `the onset of ${name}`);
  const { leftGun, heavy } = takes;
  assert.ok(leftGun.left.level > 1.3 * leftGun.right.level, "the left gun is not on the left");
  assert.ok(heavy.right.level > 2 * leftGun.left.level, "the heavy gun is no louder");
});

test("an effect that was denied is not played, nor one that came while the sound was suspended", async () => {
  const { left } = await studio.take(
    0.3,
    { at: 0, jets: [{}], events: [{ ...fired(1, true), denied: true }] },
    { at: 0.1, jets: [{}], events: [fired(1, true)], suspended: true },
  );
  assert.equal(left.peak, 0);
});

test("eight jets that fire and explode beside the ear do not clip", async (t) => {
  const jets = Array.from({ length: 8 }, () => ({ ...flatOut, altitude: 0, pos: { ...origin, x: 6 } }));
  const salvo = jets.flatMap((_, i) => [fired(i + 1, false), fired(i + 1, true)]);
  const { right } = await studio.take(
    1.5,
    { at: 0, jets },
    { at: 0.5, jets, events: [...salvo, ...jets.map((_, i) => exploded(i + 1))] },
    { at: 0.7, jets, events: salvo },
  );
  t.diagnostic(`the peak is ${right.peak.toFixed(2)}`);
  assert.ok(right.peak > 0.4 && right.peak < 1, `the peak is ${right.peak}`);
});
