import assert from "node:assert/strict";
import { after, before, type TestContext } from "node:test";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import type { GameSchema } from "../../web/sametick.ts";
import { launch } from "./browser.ts";
import { type Network, NetworkProxy } from "./proxy.ts";
import { type Server, serve } from "./server.ts";
import { patienceMs } from "./until.ts";
import { Visitor } from "./visitor.ts";

export interface Visit {
  /** What follows the slash, such as "?transport=websocket". */
  at?: string;
  /** Where to connect, if not straight to the server. */
  through?: { port: number };
  viewport?: BrowserContextOptions["viewport"];
  /** Runs before the page is loaded. */
  prepare?(page: Page): Promise<unknown>;
}

/** A real server and a browser, which last for the tests of one file. */
export class Site<S extends GameSchema> {
  #server!: Server;
  #browser!: Browser;

  constructor(mainPackage: string) {
    before(async () => {
      this.#server = await serve(mainPackage);
      this.#browser = await launch();
    });
    after(async () => {
      await this.#browser?.close();
      await this.#server?.stop();
    });
  }

  async proxy(t: TestContext, network: Network): Promise<NetworkProxy> {
    const proxy = await NetworkProxy.start(this.#server.port, network);
    t.after(() => proxy.close());
    return proxy;
  }

  /** Opens the page in a profile of its own. The test fails if the page throws, or breaks its security policy. */
  async visit(
    t: TestContext,
    { at = "", through = this.#server, viewport, prepare }: Visit = {},
  ): Promise<Visitor<S>> {
    const context = await this.#browser.newContext({
      viewport: viewport ?? { width: 1100, height: 680 },
      permissions: ["clipboard-read", "clipboard-write"],
    });
    context.setDefaultTimeout(patienceMs);
    const page = await context.newPage();
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
    page.on(
      "console",
      (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()),
    );
    let token = "";
    page.on("request", (request) => {
      token = request.headers().authorization ?? token;
    });
    t.after(async () => {
      await context.close();
      // Or the name and the seat would be held through the next tests.
      await fetch(`http://127.0.0.1:${this.#server.port}/api/me`, {
        method: "DELETE",
        headers: { authorization: token },
      });
      assert.deepEqual(faults, []);
    });
    await prepare?.(page);
    await page.goto(`http://127.0.0.1:${through.port}/${at}`);
    return new Visitor(page);
  }
}
