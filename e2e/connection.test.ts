import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { adaAndBo, adaReachesBo, dotOf, dotsSite } from "./harness/dots.ts";
import { Netcode } from "./harness/netcode.ts";
import { perfect } from "./harness/proxy.ts";
import { serve } from "./harness/server.ts";
import { until } from "./harness/until.ts";

const site = dotsSite();

/** Holds back the page's timeouts, so that no outcome depends on how busy this machine is. */
function holdTimeouts(page: Page): Promise<unknown> {
  return page.addInitScript(() => {
    const hold = (act: () => void, ms: number) =>
      addEventListener("a-second-passes", () => ms <= 1000 && act(), { once: true });
    Object.assign(window, { setTimeout: hold });
  });
}

test("WebTransport is preferred", async (t) => {
  const { ada } = await adaAndBo(site, t, { prepare: holdTimeouts });
  assert.equal(await ada.playing(), "webtransport");
});

test("when UDP is silently dropped, WebSocket takes over after one second", async (t) => {
  const proxy = await site.proxy(t, perfect);
  proxy.dropsUdp = true;
  const prepare = async (page: Page) => {
    await holdTimeouts(page);
    // Chromium gives up by itself after some seconds. The page must not wait to hear of that.
    await page.addInitScript(() => void Object.defineProperty(Worker.prototype, "onmessage", { set() {} }));
  };
  const ada = await site.visit(t, { through: proxy, prepare });
  await ada.button("Quick play", ada.card("Dots")).click();
  await until("WebTransport is tried", () => proxy.counts.datagramsLost > 0);
  await ada.page.evaluate(() => dispatchEvent(new Event("a-second-passes")));
  assert.equal(await ada.playing(), "websocket");
});

test("a user's own game has the netcode overlay, and plays on over a WebSocket that it worsens", async (t) => {
  const { ada, bo } = await adaAndBo(site, t, { at: "?transport=websocket" });
  const netcode = await Netcode.open(ada);
  await ada.sees("WebSocket", netcode.part("Connection"));
  await netcode.set("Add loss", 30);
  await netcode.set("Add jitter", 30);
  await adaReachesBo(ada, bo);
  await ada.sees("dot", netcode.part("Bytes a second"));
  await ada.say("every word arrives");
  await bo.sees("every word arrives");
  await until("loss shows as jitter", async () => (await netcode.gauge("Jitter")) > 5);
});

test("a browser without WebTransport plays over WebSocket", async (t) => {
  const prepare = (page: Page) => page.addInitScript(() => Reflect.deleteProperty(window, "WebTransport"));
  const { ada, bo } = await adaAndBo(site, t, { prepare });
  assert.equal(await ada.playing(), "websocket");
  await adaReachesBo(ada, bo);
});

/** Runs a script in each worker. The page's first message to it is held back until then. */
function alterWorkers(page: Page, script: string): Promise<unknown> {
  page.on("worker", async (worker) => {
    await worker.evaluate(script);
    await page.evaluate(() => dispatchEvent(new Event("worker-altered")));
  });
  return page.addInitScript(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (this: Worker, message: unknown) {
      this.postMessage = postMessage;
      addEventListener("worker-altered", () => this.postMessage(message), { once: true });
    };
  });
}

function offerOnly(offered: string): void {
  const datagrams = WebTransportDatagramDuplexStream.prototype;
  const real = Object.getOwnPropertyDescriptors(datagrams);
  const open = real.createWritable?.value ?? real.writable?.get;
  for (const name of ["writable", "createWritable"]) Reflect.deleteProperty(datagrams, name);
  Object.defineProperty(datagrams, offered, offered === "writable" ? { get: open } : { value: open });
}

for (const offered of ["writable", "createWritable"]) {
  test(`datagrams are sent by a browser that has only ${offered}`, async (t) => {
    const prepare = (page: Page) => alterWorkers(page, `(${offerOnly})("${offered}")`);
    const { ada, bo } = await adaAndBo(site, t, { at: "?transport=webtransport", prepare });
    await adaReachesBo(ada, bo);
  });
}

for (const transport of ["webtransport", "websocket"]) {
  test(`a player comes back to the same seat after a drop, over ${transport}`, async (t) => {
    const proxy = await site.proxy(t, perfect);
    const { ada, bo } = await adaAndBo(site, t, { through: proxy, at: `?transport=${transport}` });
    const { me } = await ada.frame();
    await ada.page.keyboard.press("KeyB");
    await bo.sees("[Ada]");

    proxy.cut();
    await ada.sees("The server cannot be reached");
    await bo.page.keyboard.press("KeyB");
    proxy.restore();

    assert.equal(await ada.playing(), transport);
    await adaReachesBo(ada, bo);
    await ada.draws("what Bo did meanwhile is known", (frame) => dotOf("Bo", frame)?.beeps);
    const frame = await ada.frame();
    assert.deepEqual([frame.me, dotOf("Ada", frame)?.beeps], [me, 1]);
  });
}

test("a view hears once of each entity that enters and leaves, even across a drop", async (t) => {
  const proxy = await site.proxy(t, perfect);
  const { ada, bo } = await adaAndBo(site, t, { through: proxy, at: "?transport=websocket" });
  await bo.page.keyboard.press("KeyB");
  await ada.draws("Bo has beeped", (frame) => dotOf("Bo", frame)?.beeps);
  proxy.cut();
  await ada.sees("The server cannot be reached");
  await bo.page.keyboard.press("Escape");
  await bo.button("Leave room").click();
  proxy.restore();
  await ada.playing();
  await ada.draws("Bo is gone", (frame) => frame.entities.dot.length === 1);
  const news = (await ada.hud("door").innerText()).trim().split(" ");
  assert.deepEqual([news.slice(0, -1).sort(), news.at(-1)], [["+1", "+2"], "-1:1"]);
});

test("a player whose seat went while they were cut off is told so, and offered the room again", async (t) => {
  const proxy = await site.proxy(t, perfect);
  const { ada, bo } = await adaAndBo(site, t, { through: proxy, at: "?transport=websocket" });
  proxy.cut();
  // Leaving in her name stands in for the 30 s after which the server frees the seat.
  const { authorization = "" } = (await ada.page.waitForRequest("**/api/return")).headers();
  await fetch(new URL("/api/leave", bo.page.url()), { method: "POST", headers: { authorization } });
  proxy.restore();

  await ada.sees("your seat is no longer held");
  await ada.button("Join this room").click();
  await ada.playing();
  await adaReachesBo(ada, bo);
});

test("a reload returns to the same seat, but a copy of the tab does not take it", async (t) => {
  const { ada, bo } = await adaAndBo(site, t);
  const { me } = await ada.frame();
  await ada.page.reload();
  await ada.playing();
  assert.equal((await ada.frame()).me, me);

  // A window that a page opens inherits its session storage, as a duplicated tab does.
  const [copy] = await Promise.all([
    ada.page.waitForEvent("popup"),
    ada.page.evaluate(() => void open(location.href)),
  ]);
  await ada.button("Join this room", copy).waitFor();
  await copy.close();
  await adaReachesBo(ada, bo);
});

test("a tab that draws no frames stays connected", async (t) => {
  const { ada, bo } = await adaAndBo(site, t, { at: "?transport=websocket" });
  let redials = 0;
  ada.page.on("websocket", () => redials++);
  await ada.page.evaluate(async (hiddenMs) => {
    const { requestAnimationFrame } = window;
    const held: FrameRequestCallback[] = [];
    window.requestAnimationFrame = (callback) => held.push(callback);
    await new Promise((resolve) => setTimeout(resolve, hiddenMs));
    window.requestAnimationFrame = requestAnimationFrame;
    for (const callback of held) requestAnimationFrame(callback);
  }, 11_000); // The server drops a player after 10 s of silence.
  await adaReachesBo(ada, bo);
  assert.equal(redials, 0);
});

test("players on both transports are told why when the server is terminated", async (t) => {
  const server = await serve("./e2e/testdata/dots", ["serve", "--drain-timeout", "100ms"]);
  const arrive = (transport: string) => site.visit(t, { through: server, at: `?transport=${transport}` });
  const [ada, bo] = await Promise.all([arrive("websocket"), arrive("webtransport")]);
  await Promise.all([ada.callSelf("Ada"), bo.callSelf("Bo")]);
  await Promise.all([ada.create("Dots", {}), bo.create("Dots", {})]);
  await server.stop("SIGTERM");
  for (const player of [ada, bo]) await player.sees(/shutting down/, player.page.getByRole("alert"));
  await bo.screenshot("shutdown");
});

test("a page says that it is reconnecting, and then that it has given up", async (t) => {
  const proxy = await site.proxy(t, perfect);
  const ada = await site.visit(t, { through: proxy, at: "?transport=websocket" });
  await ada.create("Dots", {});
  proxy.cut();
  await ada.sees("Reconnecting…");
  await ada.sees("The server cannot be reached");
  await ada.screenshot("reconnecting");
  await ada.page.evaluate(() => {
    const { now } = Date;
    Date.now = () => now() + 40_000;
  });
  await ada.sees(/could not be reached for 40 seconds.*seat is lost/, ada.page.getByRole("alert"));
  await ada.screenshot("given-up");
});

test("a player who was kicked while cut off is told so", async (t) => {
  const proxy = await site.proxy(t, perfect);
  const { ada, bo } = await adaAndBo(site, t, { through: proxy, at: "?transport=websocket" });
  proxy.cut();
  await bo.page.keyboard.press("Escape");
  await bo.sees("away");
  await bo.kick("Ada");
  await bo.sees("1 of 8 seats");
  proxy.restore();
  await ada.sees("owner removed you", ada.page.getByRole("alert"));
});

test("a page of another version offers a reload", async (t) => {
  const ada = await site.visit(t);
  await ada.button("Quick play", ada.card("Stale")).click();
  await ada.sees("This page is out of date");
  await Promise.all([ada.page.waitForEvent("load"), ada.button("Reload").click()]);
});

test("a panic in the wasm is shown with its stack", async (t) => {
  const ada = await site.visit(t);
  await ada.create("Dots", {});
  await ada.page.keyboard.down("KeyX");
  await ada.sees(/panic: the dot fell off the ring[\s\S]*main\.go/);
  await ada.screenshot("panic");
  await ada.button("Go to the lobby").click();
  await ada.sees("Nobody is playing yet");
});
