import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { test } from "node:test";
import { launch } from "./harness/browser.ts";
import { serve } from "./harness/server.ts";
import { Site } from "./harness/site.ts";
import type { Schema } from "./testdata/dots/view/schema.gen.ts";

const secret = "0123456789abcdef0123456789abcdef";
const flags = `--auth-secret ${secret} --auth-audience dots --auth-once --auth-login /studio`.split(" ");
const site = new Site<Schema>("./e2e/testdata/dots", launch, (main) => serve(main, ["serve", ...flags]));

function mint(claims: object): string {
  const parts = [{ alg: "HS256" }, { aud: "dots", exp: Date.now() / 1000 + 3600, ...claims }];
  const signed = parts.map((part) => Buffer.from(JSON.stringify(part)).toString("base64url")).join(".");
  return `${signed}.${createHmac("sha256", secret).update(signed).digest("base64url")}`;
}

test("a token signs a player in and leaves the address, and an invitation outlasts the login", async (t) => {
  const spent = mint({ sub: "user|ada" });
  const ada = await site.visit(t, { at: `#token=${spent}` });
  await ada.sees("This name is yours");
  assert.equal(new URL(ada.page.url()).hash, "");
  await ada.callSelf("Ada"); // The token is spent by now.
  await ada.create("Dots", { "Room name": "Hideout", "By link": true });
  const { hash } = new URL(await ada.page.locator("#menu-link").inputValue());
  assert.match(hash, /^#room=\w+$/);

  const bo = await site.visit(t, { at: `${hash}&token=${mint({ sub: "user|bo", exp: 1 })}` });
  const home = new URL("/", bo.page.url()).href;
  await bo.sees("Your sign-in has expired");
  await bo.sees("Hideout", bo.page.getByRole("region", { name: "Invitation" }));
  await bo.screenshot("accounts-expired");
  await bo.page.reload();
  await bo.sees("Your sign-in has expired");

  // The studio's login knows nothing of rooms.
  const signInWith = async (token: string) => {
    const back = { status: 302, headers: { Location: `${home}#token=${token}` } };
    await bo.page.route("**/studio", (route) => route.fulfill(back), { times: 1 });
    await bo.button("Sign in").click();
  };
  await signInWith(spent);
  await bo.sees("That sign-in has been used already");
  await signInWith(mint({ sub: "user|bo", name: "<b>Bo</b>" }));
  await bo.sees("This is your account’s name");
  assert.equal(await bo.page.getByLabel("Your name").isEditable(), false);
  assert.equal(bo.page.url(), home + hash);
  await bo.sees("Hideout");
  await bo.screenshot("accounts-signed-in");

  await bo.page.reload();
  await bo.button("Join this room").click();
  await ada.draws("Bo has come", ({ players }) => players.map(({ name }) => name).join() === "Ada,<b>Bo</b>");
  const history = await (await bo.page.context().newCDPSession(bo.page)).send("Page.getNavigationHistory");
  assert.deepEqual(
    history.entries.filter(({ url }) => url.includes("token")),
    [],
  );
});
