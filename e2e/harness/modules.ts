import type { Browser, BrowserContextOptions, Page } from "playwright-core";

// The page imports the modules that the compiler left beside these tests.
const imports = { three: "/node_modules/three/build/three.module.js", sametick: "/e2e/out/web/sametick.js" };

/** Opens an empty page, with no server behind it, whose `window.loaded` holds what a module exports. */
export async function pageWith(
  browser: Browser,
  module: string,
  options?: BrowserContextOptions,
): Promise<Page> {
  const page = await browser.newPage(options);
  await page.route("**/*", (route) => {
    const { pathname } = new URL(route.request().url());
    const body = `<script type="importmap">${JSON.stringify({ imports })}</script>`;
    return route.fulfill(pathname === "/" ? { body, contentType: "text/html" } : { path: `.${pathname}` });
  });
  await page.goto("http://localhost/");
  await page.evaluate(`import("${module}").then((loaded) => { window.loaded = loaded; })`);
  return page;
}
