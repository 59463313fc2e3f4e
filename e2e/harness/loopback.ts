// WebRTC that stays on this machine, and needs no interface but loopback.

import type { Browser, Page } from "playwright-core";
import { launch } from "./browser.ts";

export function launchForPeers(): Promise<Browser> {
  return launch({
    args: ["--allow-loopback-in-peer-connection"],
    // With these a hidden tab would not be slowed down as a player's is.
    ignoreDefaultArgs: [
      "--disable-background-timer-throttling",
      "--disable-backgrounding-occluded-windows",
      "--disable-renderer-backgrounding",
    ],
  });
}

/** Prepares a page of such a browser to find 127.0.0.1 as its address, and to tell its peers of no other. */
export async function keepOnLoopback(page: Page): Promise<void> {
  // Without this permission Chromium offers only the address of the default route.
  await page.context().grantPermissions(["microphone"]);
  await page.addInitScript(() => {
    if (!("RTCPeerConnection" in window)) return;
    const real = Object.getOwnPropertyDescriptor(RTCPeerConnection.prototype, "localDescription");
    Object.defineProperty(RTCPeerConnection.prototype, "localDescription", {
      get() {
        const own: RTCSessionDescription | null = real?.get?.call(this);
        const sdp = own?.sdp.replace(/^a=candidate:(?!.* 127\.0\.0\.1 \d+ typ ).*\r\n/gm, "");
        return own && { type: own.type, sdp };
      },
    });
  });
}
