// The page: the lobby, then a match, then the lobby again.

import "./style/base.css";
import "./style/lobby.css";
import "./style/friends.css";
import "./style/match.css";
import "./style/explain.css";
import { downloadAhead } from "./download.ts";
import { showFailure } from "./failure.ts";
import { ServedLobby } from "./lobby/served.ts";
import { StaticLobby } from "./lobby/static.ts";
import { manifest } from "./manifest.ts";
import { play } from "./match/match.ts";
import { offerReplays } from "./replay/offer.ts";
import { showInAddress } from "./share.ts";

async function run(): Promise<never> {
  const lobby = manifest.static ? new StaticLobby(manifest.static) : await ServedLobby.open();
  offerReplays();
  let ticket = await lobby.heldSeat();
  let ending = "";
  for (;;) {
    ticket ??= await lobby.choose(ending);
    showInAddress(ticket.room.id);
    document.title = `${ticket.room.name} · Sametick`;
    ending = await play(ticket);
    document.title = "Sametick";
    // The address of a player who did not choose to go still names the room, so the lobby offers it again.
    if (!ending) showInAddress("");
    await lobby.leaveSeat();
    ticket = undefined;
  }
}

// A link pasted into this tab changes only the fragment, which loads nothing by itself.
window.addEventListener("hashchange", () => location.reload());
downloadAhead();
run().catch(showFailure);
