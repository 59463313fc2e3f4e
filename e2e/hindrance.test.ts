import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import { type Harm, Hindrance } from "../web/net/hindrance.ts";

/** Sends a packet every millisecond of virtual time. Each packet is the time at which it was sent. */
function hindered(t: TestContext, ordered: boolean, harm: Harm) {
  const path = { now: 0, open: true, arrivals: [] as { sent: number; took: number }[] };
  let seed = 1;
  t.mock.timers.enable({ apis: ["setTimeout"] });
  t.mock.method(performance, "now", () => path.now);
  t.mock.method(Math, "random", () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  });
  const lane = new Hindrance(
    (sent: number) => path.open && path.arrivals.push({ sent, took: path.now - sent }) > 0,
  );
  lane.restart(ordered);
  lane.harm = harm;
  const run = (ms: number, sending: boolean) => {
    let taken = 0;
    for (const end = path.now + ms; path.now < end; t.mock.timers.tick(1)) {
      if (sending && lane.pass(path.now)) taken++;
      path.now++;
    }
    return taken;
  };
  return { lane, path, run };
}

const rough = { roundTrip: 200, jitter: 20, loss: 0.1 };

test("datagrams are delayed, reordered and lost as the sliders say", (t) => {
  const { path, run } = hindered(t, false, rough);
  run(2000, true);
  run(200, false);
  const took = path.arrivals.map((arrival) => arrival.took);
  assert.ok(Math.abs(took.length - 1800) < 50, `${took.length} came`);
  assert.deepEqual([Math.min(...took), Math.max(...took)], [81, 120]);
  assert.ok(path.arrivals.some(({ sent }, i) => sent > (path.arrivals[i + 1]?.sent ?? sent)));
});

test("an ordered connection delivers all that it took, in order, even after its socket was full", (t) => {
  const { path, run } = hindered(t, true, rough);
  path.open = false;
  const taken = run(3000, true);
  path.open = true;
  run(10, false);
  assert.equal(taken, 2048);
  assert.deepEqual(
    path.arrivals.map(({ sent }) => sent),
    [...Array(taken).keys()],
  );
});

test("lifting it delivers what is held, and a new connection gets nothing of the last", (t) => {
  const { lane, path, run } = hindered(t, true, rough);
  run(10, true);
  lane.restart(true);
  run(5, true);
  lane.lift();
  run(1, true);
  assert.deepEqual(
    path.arrivals.map(({ sent }) => sent),
    [10, 11, 12, 13, 14, 15],
  );
});
