// A studio's login sends the player to the page with #token=JWT, which no server or proxy is sent.

import { token } from "../net/token.ts";
import { linkedRoom, showInAddress } from "../share.ts";
import { keptForReload, Stored } from "../storage.ts";

const invitedTo = new Stored("sessionStorage", "sametick.invitation");

/** What the login gave this tab, or "". A copy of the tab does not get it, and so cannot take its name over. */
export const credential = keptForReload("sametick.credential");

const arrived = new URLSearchParams(location.hash.slice(1)).get("token");
if (arrived !== null) {
  showInAddress(linkedRoom() || invitedTo.value);
  // Any other character would make a request's header throw, where the server can say what is wrong.
  credential.value = arrived.trim().replace(/[^!-~]/g, "?");
  token.value = ""; // The name that the tab had may be another account's.
}
invitedTo.value = "";

/** Leaves for the login, which need know nothing of the room that the player was invited to. */
export function goToLogin(url: string): void {
  invitedTo.value = linkedRoom();
  location.assign(url);
}
