import assert from "node:assert/strict";
import { test } from "node:test";
import { adaReachesBo, dotOf, dotsSite } from "./harness/dots.ts";
import { startRedis } from "./harness/redis.ts";
import { serve } from "./harness/server.ts";

const site = dotsSite();

test("pages follow their room from server to server, and reach the lobby when one is killed", async (t) => {
  const redis = await startRedis();
  // Rooms go to the first of these that is running.
  const member = (rooms: number) =>
    serve("./e2e/testdata/dots", ["serve", "--redis", redis.url, "--max-rooms", `${rooms}`]);
  const [first, second, third] = [await member(30), await member(20), await member(10)];
  t.after(async () => {
    await Promise.all([first, second, third].map((server) => server.kill()));
    await redis.stop();
  });
  const [ada, bo] = await Promise.all([
    site.visit(t, { through: first }),
    site.visit(t, { through: third, at: "?transport=websocket" }),
  ]);
  await Promise.all([ada.callSelf("Ada"), bo.callSelf("Bo")]);
  await bo.create("Dots", { "Room name": "Ring" });
  await ada.join("Ring");
  await ada.page.keyboard.press("KeyB");
  await bo.draws("Ada has beeped", (frame) => dotOf("Ada", frame)?.beeps === 1);
  const [{ me }, transport] = [await ada.frame(), await ada.playing()];

  // Neither has to ask the way, and Ada's page outlives the server that it came from.
  let asked = 0;
  for (const { page } of [ada, bo])
    page.on("request", (request) => (asked += Number(request.url().includes("/api/"))));
  await first.stop("SIGTERM");
  await adaReachesBo(ada, bo);
  const moved = await ada.frame();
  assert.deepEqual([moved.me, dotOf("Ada", moved)?.beeps, await ada.playing(), asked], [me, 1, transport, 0]);

  await bo.page.reload();
  await bo.playing();
  await adaReachesBo(ada, bo);

  await second.kill();
  for (const player of [ada, bo])
    await player.sees(/server that ran your room has stopped/, player.page.getByRole("alert"));
  await bo.screenshot("server-killed");
  await ada.create("Dots", { "Room name": "Another" });
  await bo.join("Another");
});
