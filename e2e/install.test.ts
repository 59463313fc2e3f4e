// From installing the command to playing a game of one's own, by each way that the module can be had.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { before, type TestContext, test } from "node:test";
import { pathToFileURL } from "node:url";
import { Developer, goEnv } from "./harness/developer.ts";
import { start } from "./harness/server.ts";
import { Site } from "./harness/site.ts";
import { catchesACoin, type Schema } from "./harness/starter.ts";

const module = "github.com/sametick/sametick";
const moduleCache = goEnv("GOMODCACHE");
/** The other modules come from what Go has already. Its cache stays writable, so that this one can be taken out again. */
const fetching = {
  GOPROXY: `${pathToFileURL(join(moduleCache, "cache", "download"))}`,
  GOFLAGS: `${goEnv("GOFLAGS")} -modcacherw`,
};

const site = Site.withoutServer<Schema>();
const origin = new Developer();
let version = "";

/** Commits the checkout as it is now to a repository elsewhere, and makes an archive of that. */
before(async () => {
  const listed = execFileSync("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
  for (const file of String(listed).split("\0").filter(existsSync)) cpSync(file, origin.path("repo", file));
  const env = { ...origin.envWithTools, GIT_CONFIG_GLOBAL: "/dev/null" };
  const author = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
  for (const step of [
    ["init", "-b", "main"],
    ["add", "."],
    [...author, "commit", "-m", "Test"],
  ])
    await origin.run("repo", ["git", ...step], env);
  version = (await origin.run("repo", ["scripts/archive", "../proxy"], env)).trim();
});

/** Takes all that an install left out of Go's cache, so that the next must fetch it too. */
function forget(): void {
  const remove = (path: string) => rmSync(path, { recursive: true, force: true });
  const within = (folder: string) =>
    existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : [];
  remove(join(moduleCache, `${module}@${version}`));
  for (const file of within(join(moduleCache, "cache", "download", module, "@v")))
    if (file.includes(version)) remove(file);
  for (const file of within(join(moduleCache, "cache", "vcs")))
    if (file.endsWith(".info") && readFileSync(file, "utf8").endsWith(module))
      for (const end of [".info", ".lock", ""]) remove(file.replace(/\.info$/, end));
}

async function installsAndShips(t: TestContext, wanted: string, env: NodeJS.ProcessEnv): Promise<void> {
  t.after(forget);
  const ada = new Developer();
  const install = ["go", "install", `${module}/cmd/sametick@${wanted}`];
  const fetched = await ada.run(".", install, { ...ada.envWithTools, ...fetching, GONOSUMDB: "*", ...env });
  assert.ok(fetched.includes(`downloading ${module} ${version}`), fetched);

  // From here on nothing can be fetched, and only our own games, which draw with three.js, have Node.
  const ours = await start("sametick", ["serve"], { cwd: ada.home, env: ada.envWithTools });
  const visitor = await site.visit(t, { through: ours });
  for (const game of ["Arena", "Shipyard", "Wizards", "Hoverjet"]) await visitor.card(game).waitFor();
  await visitor.button("Quick play", visitor.card("Shipyard")).click();
  await visitor.playing();
  await visitor.page.close();
  await ours.stop();

  await ada.run(".", ["sametick", "new", "coin-rush"]);
  await assert.rejects(ada.run(".", ["sametick", "new", "coin-rush"]), /coin-rush is not empty/);
  assert.match(await ada.run("coin-rush", ["go", "test", "./game"]), /^ok\s+example.com\/coin-rush\/game/);
  assert.match(await ada.run("coin-rush", ["sametick", "build"]), /Wrote dist.coin-rush/);

  // The program has no source, no cache, no tools and no home.
  renameSync(ada.path("coin-rush/dist"), ada.path("shipped"));
  rmSync(ada.path("coin-rush"), { recursive: true });
  forget();
  const shipped = await start(ada.path("shipped/coin-rush"), [], {
    cwd: ada.path("shipped"),
    env: { PATH: "" },
  });
  const player = await site.visit(t, { through: shipped });
  await player.button("Quick play", player.card("Coin rush")).click();
  assert.equal(await player.playing(), "webtransport");
  await catchesACoin(player);
  await player.screenshot("starter");
  assert.equal((await player.frame()).players.filter(({ bot }) => bot).length, 5);
  await shipped.stop();
  assert.deepEqual(readdirSync(ada.path("shipped")), ["coin-rush"]);
}

test("the command from a local git URL serves, and makes a game that ships as one file", (t) =>
  installsAndShips(t, "main", {
    GOPRIVATE: module,
    GIT_ALLOW_PROTOCOL: "file",
    GIT_CONFIG_COUNT: "1",
    GIT_CONFIG_KEY_0: `url.${pathToFileURL(origin.path("repo"))}.insteadOf`,
    GIT_CONFIG_VALUE_0: `https://${module}`,
  }));

test("the command from a module archive serves, and makes a game that ships as one file", (t) =>
  installsAndShips(t, version, { GOPROXY: `${pathToFileURL(origin.path("proxy"))},${fetching.GOPROXY}` }));
