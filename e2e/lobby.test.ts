import assert from "node:assert/strict";
import { test } from "node:test";
import { adaAndBo, dotsSite } from "./harness/dots.ts";
import { allForbidden, forbidden } from "./harness/policy.ts";

const site = dotsSite();

test("a taken name is refused, and another is accepted", async (t) => {
  const [first, second] = await Promise.all([site.visit(t), site.visit(t)]);
  await first.callSelf("Ada");
  await first.page.keyboard.press("Enter");
  await first.sees("This name is yours");

  await second.callSelf("ada");
  await second.button("Quick play", second.card("Dots")).click();
  await second.sees("The name “ada” is taken");
  await second.screenshot("lobby-name-taken");

  await second.callSelf("Bo");
  await second.button("Quick play", second.card("Dots")).click();
  await second.playing();
  assert.deepEqual(
    (await second.frame()).players.map(({ name }) => name),
    ["Bo"],
  );
});

test("seats are listed live, a full room says so and can be watched, and leaving frees a seat", async (t) => {
  const [ada, bo, cy] = await Promise.all([site.visit(t), site.visit(t), site.visit(t)]);
  await ada.create("Dots", { "Room name": "Just two", Seats: "2" });
  await cy.sees("1 / 2", cy.listed("Just two"));
  await bo.join("Just two");
  await cy.button("Full: Just two").click();
  await cy.sees("That room is full");
  await cy.screenshot("lobby-room-full");

  // This game's view knows nothing of watching.
  await cy.button("Watch: Just two").click();
  await cy.sees("+1 +2", cy.hud("door"));
  await cy.page.keyboard.press("Escape");
  await cy.sees("watching", cy.page.getByRole("list", { name: "Spectators" }));
  await cy.button("Leave room").click();

  await bo.page.keyboard.press("Escape");
  await bo.button("Leave room").click();
  await bo.sees("1 / 2", bo.listed("Just two"));
  await cy.join("Just two");
});

test("a room by link is unlisted, and its link leads to it with its settings", async (t) => {
  const ada = await site.visit(t);
  await ada.create("Dots", { "Room name": "Hideout", "By link": true, Laps: "7", Colour: "blue" });
  await ada.page.keyboard.press("Escape");
  await ada.button("Copy link").click();
  await ada.sees("Copied");
  const link = new URL(await ada.page.evaluate(() => navigator.clipboard.readText()));

  const bo = await site.visit(t, { at: `?quality=high${link.hash}` });
  await bo.sees("Hideout", bo.page.getByRole("region", { name: "Invitation" }));
  await bo.sees("Nobody is playing yet");
  await bo.screenshot("lobby-invitation");
  await bo.button("Join this room").click();
  await bo.sees("the ring, 7 laps, blue, high quality");
  await ada.sees("2 of 8 seats");
});

test("only the owner can kick, and the one who is kicked is told and kept out", async (t) => {
  const { ada, bo } = await adaAndBo(site, t);
  for (const { page } of [ada, bo]) await page.keyboard.press("Escape");
  await ada.sees("owner", ada.page.getByRole("listitem").filter({ hasText: "Bo" }));
  assert.equal(await ada.page.getByRole("button", { name: "Kick" }).count(), 0);
  await bo.button("Kick: Ada").waitFor();
  await bo.screenshot("kick-menu");
  await bo.kick("Ada");

  await ada.sees("The room’s owner removed you from the room", ada.page.getByRole("alert"));
  assert.equal(new URL(ada.page.url()).hash, "");
  await ada.screenshot("kicked");
  await ada.button("Join: Ring").click();
  await ada.sees(/removed you.*wait 10 min/, ada.page.getByRole("alert"));
  await bo.sees("1 of 8 seats");
});

test("the page's policy stops injected script, and requests to other origins", async (t) => {
  assert.deepEqual(await forbidden((await site.visit(t)).page), allForbidden);
});

test("a room's rates are folded away, and a pair that cannot work is explained", async (t) => {
  const ada = await site.visit(t);
  await ada.describeRoom("Dots", {});
  const form = ada.page.getByRole("dialog");
  assert.equal(await form.getByLabel("Ticks a second").isVisible(), false);
  await form.getByText("Advanced").click();
  await form.getByLabel("Ticks a second").fill("128");
  await form.getByLabel("Snapshots a second").fill("30");
  await ada.screenshot("lobby-rates");
  await ada.button("Create and play").click();
  await ada.sees(/ticks 128 times.*64 or 32/, form);
  await form.getByLabel("Snapshots a second").fill("");
  await ada.button("Create and play").click();
  await ada.sees("128 ticks, 32 snapshots");
});

test("a link to a room that has closed says so", async (t) => {
  const late = await site.visit(t, { at: "#room=longgone" });
  await late.sees("That room has closed");
});

test("the server's objection to a room is shown in the form", async (t) => {
  const ada = await site.visit(t);
  await ada.describeRoom("Dots", { "Room name": "x".repeat(25) });
  await ada.button("Create and play").click();
  await ada.sees(/name.*24/, ada.page.getByRole("dialog"));
});

test("markup in names and chat stays text", async (t) => {
  const [name, room, line] = ["<img src=x id=evil>", "<b id=evil>Den</b>", "<i id=evil>hi</i> שלום 🎯"];
  const [eve, bo] = await Promise.all([site.visit(t), site.visit(t)]);
  await eve.callSelf(name);
  await eve.create("Dots", { "Room name": room });
  await bo.sees(name, bo.listed(room));
  await bo.join(room);
  await eve.say(line);
  await bo.sees(`${name} ${line}`, bo.page.getByRole("log"));
  for (const { page } of [eve, bo]) assert.equal(await page.locator("#evil").count(), 0);
});

test("an overlong chat line is refused with the limit, and kept for editing", async (t) => {
  const { ada } = await adaAndBo(site, t);
  await ada.page.keyboard.press("Enter");
  await ada.page.keyboard.insertText("é".repeat(201));
  await ada.page.keyboard.press("Enter");
  await ada.sees(/200/, ada.page.getByRole("log"));
  assert.equal((await ada.page.getByLabel("Message").inputValue()).length, 201);
});

test("the keyboard alone makes a room and leaves it, in a narrow window", async (t) => {
  const ada = await site.visit(t, { viewport: { width: 320, height: 640 } });
  const { keyboard } = ada.page;
  const tabTo = async (name: string) => {
    const target = ada.button(name).first();
    for (let tabs = 0; !(await target.evaluate((button) => button === document.activeElement)); tabs++) {
      assert.ok(tabs < 10, `Tab does not reach ${name}`);
      await keyboard.press("Tab");
    }
    await keyboard.press("Enter");
  };
  await tabTo("Create a room");
  await ada.page.getByRole("dialog").waitFor();
  await keyboard.type("A room with a long name");
  await keyboard.press("Enter");
  await ada.playing();

  const bo = await site.visit(t, { viewport: { width: 320, height: 640 } });
  await bo.listed("A room with a long name").waitFor();
  assert.equal(await bo.page.evaluate(() => document.documentElement.scrollWidth), 320);

  await keyboard.press("Escape");
  await tabTo("Leave room");
  await ada.sees("Nobody is playing yet");
});
