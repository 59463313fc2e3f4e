import assert from "node:assert/strict";
import { after, before, type TestContext } from "node:test";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import type { GameSchema } from "../../web/sametick.ts";
import { launch } from "./browser.ts";
import { type Network, NetworkProxy } from "./proxy.ts";
import { type Server, serve } from "./server.ts";
import { patienceMs } from "./until.ts";
import { screenshots, Visitor } from "./visitor.ts";

export interface Visit {
  /** What follows the slash, such as "?transport=websocket". */
  at?: string;
  /** Where to connect, if not straight to the server. */
  through?: { port: number };
  viewport?: BrowserContextOptions["viewport"];
  /** Without it a page has the same layout in a quarter of the pixels, which software draws sooner. */
  fullScale?: boolean;
  /** Runs before the page is loaded. */
  prepare?(page: Page): Promise<unknown>;
}

/** A real server and a browser, which last for the tests of one file. */
export class Site<S extends GameSchema> {
  #server!: Server;
  #browser!: Browser;
  #failures = 0;
  #stopped = false;

  constructor(
    mainPackage: string,
    launchBrowser: () => Promise<Browser> = launch,
    start: (mainPackage: string) => Promise<Server> = serve,
  ) {
    before(async () => {
      this.#server = await start(mainPackage);
      this.#browser = await launchBrowser();
    });
    after(async () => {
      await this.#browser?.close();
      await this.#server?.stop();
    });
  }

  /** For tests that start servers of their own, and visit `through` them. */
  static withoutServer<S extends GameSchema>(): Site<S> {
    const site = new Site<S>("", launch, async () => ({ port: 0, stop: async () => {} }));
    site.#stopped = true;
    return site;
  }

  /** Leaves the pages that are open without a server, for the rest of the file's tests. */
  async stopServer(): Promise<void> {
    this.#stopped = true;
    await this.#server.stop();
  }

  async proxy(t: TestContext, network: Network): Promise<NetworkProxy> {
    const proxy = await NetworkProxy.start(this.#server.port, network);
    t.after(() => proxy.close());
    return proxy;
  }

  /** Opens the page in a profile of its own. The test fails if the page throws, or breaks its security policy. */
  async visit(t: TestContext, visit: Visit = {}): Promise<Visitor<S>> {
    const { at = "", through = this.#server, viewport = { width: 1100, height: 680 }, prepare } = visit;
    const context = await this.#browser.newContext({
      viewport,
      deviceScaleFactor: visit.fullScale || screenshots ? 1 : 0.5,
      permissions: ["clipboard-read", "clipboard-write"],
    });
    context.setDefaultTimeout(patienceMs);
    const visitor = new Visitor<S>(await context.newPage());
    const [faults, tokens] = [collectFaults(visitor.page), collectTokens(visitor.page)];
    t.after(async () => {
      if ("passed" in t && !t.passed)
        await this.#recordFailure(t, visitor).catch((problem) => t.diagnostic(`${problem}`));
      for (const token of await Promise.all(tokens)) await this.#giveUpName(token);
      await context.close();
      assert.deepEqual(faults, []);
    });
    await prepare?.(visitor.page);
    await visitor.page.goto(`http://127.0.0.1:${through.port}/${at}`);
    return visitor;
  }

  /** Frees a name and its seat, which would otherwise be held through the next tests. */
  async #giveUpName(token: string): Promise<void> {
    if (this.#stopped) return;
    const headers = { Authorization: `Bearer ${token}` };
    await fetch(`http://127.0.0.1:${this.#server.port}/api/me`, { method: "DELETE", headers });
  }

  async #recordFailure(t: TestContext, visitor: Visitor<S>): Promise<void> {
    const name = `failed-${t.name.replace(/\W+/g, "-")}-${++this.#failures}`;
    await visitor.page.screenshot({ path: `test-output/${name}.png` });
    t.diagnostic(`test-output/${name}.png reads ${JSON.stringify(await visitor.page.innerText("body"))}`);
  }
}

function collectFaults(page: Page): string[] {
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
  page.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) faults.push(message.text());
  });
  return faults;
}

function collectTokens(page: Page): Promise<string>[] {
  const tokens: Promise<string>[] = [];
  page.on("response", (response) => {
    if (response.ok() && response.url().endsWith("/api/names"))
      tokens.push(response.json().then(({ token }) => token));
  });
  return tokens;
}
