import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash, X509Certificate } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, type TestContext, test } from "node:test";
import type { Browser } from "playwright-core";
import { launch } from "./harness/browser.ts";
import { adaReachesBo } from "./harness/dots.ts";
import { serve } from "./harness/server.ts";
import { patienceMs } from "./harness/until.ts";
import { Visitor } from "./harness/visitor.ts";
import type { Schema } from "./testdata/dots/view/schema.gen.ts";

const dots = "./e2e/testdata/dots";
const folder = mkdtempSync(join(tmpdir(), "sametick-tls"));
const [cert, key] = [join(folder, "cert.pem"), join(folder, "key.pem")];
let browser: Browser;

before(async () => {
  const root = execFileSync("go", ["env", "GOROOT"], { encoding: "utf8" }).trim();
  const generator = join(root, "src", "crypto", "tls", "generate_cert.go");
  execFileSync("go", ["run", generator, "--host", "127.0.0.1", "--ecdsa-curve", "P256"], {
    cwd: folder,
    stdio: "pipe",
  });
  const publicKey = new X509Certificate(readFileSync(cert)).publicKey.export({ type: "spki", format: "der" });
  const hash = createHash("sha256").update(publicKey).digest("base64");
  // The second lets WebTransport take a certificate that is from no public authority.
  browser = await launch({
    args: [`--ignore-certificate-errors-spki-list=${hash}`, "--webtransport-developer-mode"],
  });
});
after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

/** Has two people meet on a page with no lab, one on each transport, and checks that it asks for nothing outside its path. */
async function playOverBoth(t: TestContext, address: string, screenshot: string): Promise<void> {
  const faults: string[] = [];
  const visit = async (name: string, transport: string) => {
    const context = await browser.newContext({ viewport: { width: 1100, height: 680 } });
    t.after(() => context.close());
    context.setDefaultTimeout(patienceMs);
    const visitor = new Visitor<Schema>(await context.newPage());
    visitor.page.on("pageerror", (error) => faults.push(error.message));
    visitor.page.on("response", (response) => response.status() === 404 && faults.push(response.url()));
    await visitor.page.goto(`${address}?transport=${transport}`);
    await visitor.callSelf(name);
    return visitor;
  };
  const [ada, bo] = await Promise.all([visit("Ada", "webtransport"), visit("Bo", "websocket")]);
  await bo.create("Dots", { "Room name": "Ring" });
  await ada.listed("Ring").waitFor();
  assert.equal(await ada.page.getByText("Open the lab").count(), 0);
  await ada.screenshot(screenshot);
  await ada.join("Ring");
  assert.deepEqual([await ada.playing(), await bo.playing()], ["webtransport", "websocket"]);
  await adaReachesBo(ada, bo);
  assert.ok((await ada.page.locator("#menu-link").inputValue()).startsWith(address));
  assert.deepEqual(faults, []);
}

test("both transports play over HTTPS", async (t) => {
  const server = await serve(dots, ["--tls-cert", cert, "--tls-key", key, "--no-lab"]);
  t.after(() => server.stop());
  await playOverBoth(t, `https://127.0.0.1:${server.port}/`, "edge-https");
});
