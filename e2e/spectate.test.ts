import assert from "node:assert/strict";
import { test } from "node:test";
import { PerspectiveCamera, Vector3 } from "three";
import { fieldOfView, overview } from "../games/arena/view/framing.ts";
import type { Schema } from "../games/arena/view/schema.gen.ts";
import { painted, paintOnDemand } from "./harness/paint.ts";
import { Site } from "./harness/site.ts";
import { until } from "./harness/until.ts";
import type { Visitor } from "./harness/visitor.ts";

const site = new Site<Schema>("./cmd/sametick");

const visit = { at: "?quality=low", viewport: { width: 960, height: 540 }, prepare: paintOnDemand };

test("a spectator watches a full room through any camera, returns after a reload, and is kicked", async (t) => {
  const [ada, sam] = await Promise.all([site.visit(t, visit), site.visit(t, visit)]);
  await Promise.all([ada.callSelf("Ada"), sam.callSelf("<b>Sam</b>")]);
  await ada.create("Arena", { "Room name": "Alone", Seats: "1" });
  await sam.button("Full: Alone").waitFor();
  await watch(sam, "Alone");
  await ada.draws("Ada has ammunition", ({ entities }) => entities.fighter[0]?.state.ammo);
  const seen = await sam.draws("Sam sees Ada", (frame) => frame.entities.fighter.length > 0 && frame);
  assert.deepEqual(
    seen && [seen.players.map(({ name }) => name), seen.me, seen.entities.fighter[0]?.state.ammo],
    [["Ada"], (await ada.frame()).me, 0],
  );
  assert.ok(await sam.hud("health").isVisible());
  assert.ok(!(await sam.hud("ammo").isVisible()) && !(await sam.page.getByText("Click to play").isVisible()));

  await sam.page.getByLabel("Camera").selectOption("Free camera");
  await painted(sam.page, () => sam.screenshot("spectate-arena"));
  const tagPlace = async () => (await sam.hud("tag").boundingBox())?.x;
  const before = await until("the free camera names Ada", tagPlace);
  await sam.page.mouse.move(480, 270);
  await sam.page.mouse.down();
  await sam.page.mouse.move(500, 270);
  await sam.page.mouse.up();
  await until("a drag turns the camera", async () => (await tagPlace()) !== before);

  await sam.page.reload();
  await sam.playing();
  assert.equal((await sam.frame()).players.length, 1);
  await ada.page.keyboard.press("Escape");
  await ada.kick("<b>Sam</b>");
  await sam.sees("owner removed you");
});

test("Arena's free camera starts with every place of spawning in sight", async (t) => {
  const bo = await site.visit(t, visit);
  await bo.callSelf("Bo");
  const [file] = await Promise.all([
    bo.page.waitForResponse(/\/arena[^/]*\.json$/),
    bo.create("Arena", { Seats: "1" }),
  ]);
  const definition = await (await bo.page.request.get(file.url())).json();
  const { spawns } = (definition.data as Schema["data"]).map;
  const camera = new PerspectiveCamera(fieldOfView, 4 / 3);
  camera.position.copy(overview.from);
  camera.lookAt(new Vector3().copy(overview.toward));
  camera.updateMatrixWorld();
  const unseen = spawns.filter((spawn) => {
    const { x, y } = new Vector3().copy(spawn).project(camera);
    return Math.max(Math.abs(x), Math.abs(y)) > 0.9;
  });
  assert.deepEqual([spawns.length, unseen], [16, []]);
});

test("each of the other games can be watched through a player's camera and a free one", async (t) => {
  const sam = await site.visit(t, visit);
  for (const [game, shown] of [
    ["shipyard", "Pilots"],
    ["wizards", "First to"],
    ["hoverjet", "Best 0 of"],
  ] as const) {
    const owner = await openByApi(sam, game);
    await watch(sam, game);
    const { me } = await sam.draws("there are bots", (frame) =>
      frame.players.length === 2 ? frame : undefined,
    );
    await sam.page.keyboard.press("n");
    const next = await sam.draws("N follows another", (frame) => (frame.me !== me ? frame.me : undefined));
    await sam.page.keyboard.press("f");
    await sam.draws("F frees the camera", (frame) => frame.me === 0 || undefined);
    await sam.sees(shown);
    await sam.page.keyboard.press("f");
    await sam.draws("F follows again", (frame) => frame.me === next || undefined);
    await owner("leave");
    await sam.sees("Everyone has left");
  }
});

async function watch(visitor: Visitor<Schema>, room: string): Promise<void> {
  await visitor.button(`Watch: ${room}`).click();
  await visitor.playing();
}

/** Opens a room of bots, whose owner never connects. Returns a way to post as that owner. */
async function openByApi({ page }: Visitor<Schema>, game: string) {
  const post = (path: string, data: object, token = "") =>
    page.request.post(new URL(`/api/${path}`, page.url()).href, {
      data,
      headers: { Authorization: `Bearer ${token}` },
      failOnStatusCode: true,
    });
  const { token } = await (await post("names", { name: `Owner of ${game}` })).json();
  await post("rooms", { game, name: game, seats: 3, bots: 2, public: true, spectate: "full" }, token);
  return (path: string) => post(path, {}, token);
}
