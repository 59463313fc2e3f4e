import type { Page } from "playwright-core";

/** What `forbidden` returns under a strict policy. */
export const allForbidden = [
  "base-uri",
  "connect-src",
  "script-src-attr",
  "script-src-elem",
  "style-src-attr",
];

/**
 * Does what markup from a user might, in another tab at the page's address, and returns the
 * directives that stopped it. The other origin is the same server, by another name.
 */
export async function forbidden(page: Page): Promise<string[]> {
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  const directives = await tab.evaluate(async (expected) => {
    const seen = new Set<string>();
    const reported = new Promise((done) => {
      setTimeout(done, 20_000);
      addEventListener("securitypolicyviolation", ({ effectiveDirective }) => {
        if (seen.add(effectiveDirective).size === expected) done(undefined);
      });
    });
    document.head.append(Object.assign(document.createElement("base"), { href: location.href }));
    document.body.append(Object.assign(document.createElement("script"), { textContent: "0" }));
    document.body.insertAdjacentHTML("beforeend", `<i id="bait" style="color: red" onclick="0"></i>`);
    document.getElementById("bait")?.click();
    await fetch(`http://localhost:${location.port}/`, { mode: "no-cors" }).catch(() => {});
    await reported;
    return [...seen].sort();
  }, allForbidden.length);
  await tab.close();
  return directives;
}
