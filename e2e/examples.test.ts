import assert from "node:assert/strict";
import { describe, type TestContext, test } from "node:test";
import type { Schema as Shells } from "../examples/ballistic/view/schema.gen.ts";
import type { Schema as Pucks } from "../examples/extrapolated/view/schema.gen.ts";
import type { Schema as Football } from "../examples/football/view/schema.gen.ts";
import type { Schema as Tag } from "../examples/internal/tag/view/schema.gen.ts";
import type { Schema as Dodge } from "../examples/owned/view/schema.gen.ts";
import type { Schema as Firefly } from "../examples/smallest/view/schema.gen.ts";
import type { GameSchema, Vec2 } from "../web/sametick.ts";
import { launch } from "./harness/browser.ts";
import { serve } from "./harness/server.ts";
import { Site } from "./harness/site.ts";
import { until } from "./harness/until.ts";
import type { Visitor } from "./harness/visitor.ts";

/** Serves an example, seats Ada alone in a room of it, and has her play. */
function example<S extends GameSchema>(
  name: string,
  title: string,
  story: string,
  play: (ada: Visitor<S>) => Promise<unknown>,
): void {
  describe(name, () => {
    const site = new Site<S>(`./examples/${name}`);
    test(story, async (t) => {
      const ada = await site.visit(t);
      await ada.callSelf("Ada");
      await ada.create(title, { Seats: "1" });
      await play(ada);
      await ada.screenshot(`example-${name}`);
    });
  });
}

/** Holds the keys that lead from one place toward another. */
async function head<S extends GameSchema>({ page }: Visitor<S>, from: Vec2, to: Vec2): Promise<void> {
  const [x, y] = [to.x - from.x, to.y - from.y];
  for (const [key, along] of Object.entries({ KeyD: x, KeyA: -x, KeyS: y, KeyW: -y }))
    await page.keyboard[along > 0.4 * Math.hypot(x, y) ? "down" : "up"](key);
}

/** Waits until the view's canvas has a pixel of a colour. */
function paints<S extends GameSchema>({ page }: Visitor<S>, colour: string): Promise<unknown> {
  return until(`the canvas shows ${colour}`, () =>
    page.locator("#stage canvas").evaluate((canvas: HTMLCanvasElement, colour) => {
      const pixels = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data;
      const wanted = new DataView(new Uint32Array([Number(`0x${colour.slice(1)}ff`)]).buffer).getUint32(0);
      return pixels && new Uint32Array(pixels.buffer).includes(wanted);
    }, colour),
  );
}

example<Firefly>("smallest", "Firefly", "a player chases the firefly and catches it", async (ada) => {
  await until("Ada has a point", async () => {
    const {
      net: [net],
      firefly: [fly],
    } = (await ada.frame()).entities;
    if (net && fly) await head(ada, net.state.pos, fly.state.pos);
    return net?.state.score;
  });
  await paints(ada, "#6ee7b7");
});

example<Football>("football", "Football", "a player winds up a kick, dribbles and scores", async (ada) => {
  await ada.page.keyboard.down("Space");
  await ada.draws("the kick is wound up", ({ entities }) => (entities.footballer[0]?.state.power ?? 0) > 0.9);
  await paints(ada, "#46301f");
  await until("Ada has scored", async () => {
    const {
      footballer: [me],
      ball: [ball],
      board: [board],
    } = (await ada.frame()).entities;
    if (!me || !ball) return false;
    const { pos, carried } = ball.state;
    await head(ada, me.state.pos, carried ? { x: 22, y: 0 } : pos);
    if (pos.x > 12) await ada.page.keyboard.up("Space");
    return board?.state.goals[0];
  });
  assert.equal(await ada.page.evaluate("sametickStats.desyncs"), 0);
});

example<Pucks>("extrapolated", "Pucks", "a key pushes the puck", async (ada) => {
  await ada.page.keyboard.down("KeyD");
  await ada.draws("the puck slides", ({ entities }) => (entities.puck[0]?.state.vel.x ?? 0) > 2);
  await paints(ada, "#6ee7b7");
});

example<Shells>("ballistic", "Shells", "a key fires a shell into the sky", async (ada) => {
  await ada.page.keyboard.down("Space");
  await ada.draws("a shell is up", ({ entities }) => entities.shell.some(({ state }) => state.pos.y > 2));
  await paints(ada, "#ffffff");
});

example<Dodge>("owned", "Dodge", "a key moves the dodger among the rocks", async (ada) => {
  await ada.page.keyboard.down("KeyD");
  await ada.draws("the dodger has run", ({ entities }) => (entities.dodger[0]?.state.pos.x ?? 0) > 2);
  await paints(ada, "#9a8c7d");
});

describe("embed", () => {
  const site = new Site<Tag>("./examples/embed", launch, (main) => serve(main, []));

  async function visit(t: TestContext, name: string, transport: string, missing: string[]) {
    const visitor = await site.visit(t, {
      at: `play/?transport=${transport}`,
      prepare: async (page) => page.on("response", (got) => got.status() === 404 && missing.push(got.url())),
    });
    await visitor.callSelf(name);
    return visitor;
  }

  test("both transports play under a path of a server of one's own", async (t) => {
    const missing: string[] = [];
    const [ada, bo] = await Promise.all([
      visit(t, "Ada", "webtransport", missing),
      visit(t, "Bo", "websocket", missing),
    ]);
    assert.equal(await ada.page.getByText("Open the lab").count(), 0);
    await bo.create("Tag", { "Room name": "Yard", Bots: "0" });
    await ada.join("Yard");
    assert.deepEqual([await ada.playing(), await bo.playing()], ["webtransport", "websocket"]);
    const { me } = await ada.frame();
    await ada.page.keyboard.down("KeyD");
    await bo.draws("Ada has run", ({ entities }) =>
      entities.runner.some(({ owner, state }) => owner === me && state.pos.x > 7),
    );
    await paints(bo, "#ff6257");
    await bo.screenshot("example-embed");

    const link = new URL(await ada.page.locator("#menu-link").inputValue());
    assert.equal(link.pathname, "/play/");
    assert.match(await (await fetch(link.origin)).text(), /Our studio/);
    assert.deepEqual(missing, []);
  });
});
