import assert from "node:assert/strict";
import { join } from "node:path";
import { type TestContext, test } from "node:test";
import { pathToFileURL } from "node:url";
import type { Schema } from "../games/wizards/view/schema.gen.ts";
import { serveFiles, siteFolder, subPath } from "./harness/files.ts";
import { arrive, whoIs } from "./harness/hosted.ts";
import { launchForPeers } from "./harness/loopback.ts";
import { allForbidden, forbidden } from "./harness/policy.ts";
import { drop, fixture, replayed } from "./harness/replays.ts";
import { Site } from "./harness/site.ts";
import { until } from "./harness/until.ts";
import type { Drawn, Visitor } from "./harness/visitor.ts";

type Person = Visitor<Schema>;

const site = new Site<Schema>("./cmd/sametick", launchForPeers, serveFiles);

const [boName, roomName] = ["<img src=x id=evil>", "<b id=evil>Den</b>"];

const open = (t: TestContext, name: string) => arrive(site, t, name, { at: `${subPath}?quality=low` });

const wizardOf = (player: number, frame: Drawn<Schema>) =>
  frame.entities.wizard.find(({ owner }) => owner === player)?.state;

const people = ({ players }: Drawn<Schema>) =>
  players.filter(({ bot, connected }) => !bot && connected).map(({ name }) => name);

async function invite(host: Person): Promise<string> {
  await host.button("Make invitation").click();
  await host.sees("Copied.");
  return host.page.evaluate(() => navigator.clipboard.readText());
}

async function paste(person: Person, label: string, code: string): Promise<void> {
  await person.page.getByLabel(label).fill(code);
  await person.page.keyboard.press("Enter");
}

async function answer(friend: Person, invitation: string): Promise<string> {
  await paste(friend, "Paste their invitation", invitation);
  await friend.sees(`Waiting to join ${roomName}`);
  return friend.page.getByLabel("Send this reply").inputValue();
}

async function admit(host: Person, friend: Person, reply: string): Promise<void> {
  await paste(host, "Paste the reply", reply);
  await host.sees("Your friend is on the way in.");
  assert.equal(await friend.playing(), "direct");
}

/** Jumps until it shows, since a key is lost if it falls between two hosts. */
async function jumpsBefore(jumper: Person, watcher: Person): Promise<void> {
  const { me } = await jumper.frame();
  await until("a jump is seen on the other page", async () => {
    await jumper.page.keyboard.press("Space", { delay: 50 });
    return (wizardOf(me, await watcher.frame())?.vel.y ?? 0) > 1;
  });
}

test("one click plays against bots, a replay opens, the lab runs, and from a file the page says what it needs", async (t) => {
  const ada = await open(t, "x".repeat(25));
  assert.deepEqual(await forbidden(ada.page), allForbidden);
  await ada.button("Play now", ada.card("Wizards")).click();
  await ada.sees("The name has 25 characters and the limit is 24");
  await ada.callSelf("Ada");
  await ada.screenshot("static-lobby");
  await drop(ada.page, "duel.replay", fixture("wizards"));
  await replayed<Schema>(ada.page, "a replay shows its ground", ({ shown }) => shown.corner.length > 0);
  await ada.button("Close").click();
  await ada.button("Play now", ada.card("Wizards")).click();
  assert.equal(await ada.playing(), "host");
  await ada.draws("a bot runs", (frame) =>
    frame.players.some(({ id, bot }) => bot && Math.abs(wizardOf(id, frame)?.vel.x ?? 0) > 1),
  );

  await ada.page.goto(new URL(".", ada.page.url()).href);
  await ada.page.getByRole("link", { name: "Open the lab" }).click();
  await ada.sees(/^\d+ ms$/, ada.page.getByRole("region", { name: "Player B’s screen" }));
  await ada.page.getByRole("link", { name: "Sametick" }).click();
  await ada.sees("Pick a game, or join a friend");

  await ada.page.goto(pathToFileURL(join(siteFolder, "index.html")).href);
  await ada.sees("This site needs a web server");
  await ada.screenshot("static-from-file");
});

test("two friends join by pasted codes, and play on when the host leaves", async (t) => {
  const [ada, bo, cy] = await Promise.all([open(t, "Ada"), open(t, boName), open(t, "Cy")]);
  await ada.create("Wizards", { "Room name": roomName, Bots: "0", Map: "lawn", "Round time": "900" });
  await ada.page.keyboard.press("Escape");

  const invitation = await invite(ada);
  const damaged = invitation.slice(0, -1) + (invitation.endsWith("a") ? "b" : "a");
  await paste(bo, "Paste their invitation", damaged);
  await bo.sees("That code is damaged");
  await answer(bo, invitation);
  await bo.button("Cancel").click();
  const reply = await answer(bo, `Join me! ${invitation}`);
  await bo.screenshot("static-waiting");
  await paste(ada, "Paste the reply", reply.slice(0, -9));
  await ada.sees("That code is cut short");
  await ada.screenshot("static-menu");
  await admit(ada, bo, reply);
  await admit(ada, cy, await answer(cy, await invite(ada)));

  await ada.sees(boName, ada.page.getByRole("list", { name: "Players" }));
  for (const person of [ada, bo, cy]) {
    await person.draws("all three are there", (frame) => people(frame).length === 3);
    assert.equal(await person.page.locator("#evil").count(), 0);
  }

  await whoIs("successor", [bo, cy]);
  await ada.button("Leave room").click();
  await ada.sees("Join a friend");
  const [heir] = await whoIs("host", [bo, cy]);
  for (const friend of [bo, cy])
    await friend.draws("the two are left", (frame) => people(frame).join() === `${boName},Cy`);
  await Promise.all([jumpsBefore(bo, cy), jumpsBefore(cy, bo)]);
  await heir.page.keyboard.press("Escape");
  await heir.button("Make invitation").waitFor();
});
