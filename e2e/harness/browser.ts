import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium, type LaunchOptions } from "playwright-core";

// This list replaces Playwright's own.
const disabledFeatures = [
  // Each new window would load two pages for its address bar, which costs as much as loading ours.
  "WebUIOmniboxPopup",
  "WebUIOmniboxAimPopup",
  // Nor would it use the process that is started in case of a second page.
  "SpareRendererForSitePerProcess",
  // These send multicast DNS.
  "WebRtcHideLocalIpsWithMdns",
  "MediaRouter",
  "DialMediaRouteProvider",
  // These call the browser's maker.
  "AimEnabled",
  "NetworkTimeServiceQuerying",
  "OptimizationHints",
  "Translate",
  // Playwright needs these off to drive a page and close it.
  "AvoidUnnecessaryBeforeUnloadCheckSync",
  "DestroyProfileOnBrowserClose",
  "HttpsUpgrades",
  "PaintHolding",
];

/**
 * Starts the Chromium that $CHROMIUM names, or else the one on the PATH. Its headless shell is lighter but will not do:
 * that moves a captured mouse back to the corner after each move, so no page can aim.
 */
export function launch({ args = [], ...options }: LaunchOptions = {}): Promise<Browser> {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM || onPath.find(existsSync);
  if (!executablePath)
    throw new Error("the browser tests need Chromium: install it, or set CHROMIUM to its path");
  // WebGL is drawn in software, so that the tests see the same with a graphics card and without.
  return chromium.launch({
    ...options,
    executablePath,
    args: ["--disable-gpu", "--enable-unsafe-swiftshader", `--disable-features=${disabledFeatures}`, ...args],
  });
}
