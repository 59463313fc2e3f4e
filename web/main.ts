// The page: the lobby, then a match, then the lobby again.

import "./style/base.css";
import "./style/lobby.css";
import "./style/match.css";
import { downloadAhead } from "./download.ts";
import { showFailure } from "./failure.ts";
import { Lobby } from "./lobby/lobby.ts";
import { viewOf } from "./manifest.ts";
import { play } from "./match/match.ts";
import * as api from "./net/api.ts";
import { pause } from "./pause.ts";
import { linkedRoom, showInAddress } from "./share.ts";

/** How long the lobby waits for the server to hear that the player left. Unheard, the seat lapses by itself. */
const farewellMs = 1500;

async function run(): Promise<never> {
  const [games, me] = await Promise.all([api.games(), api.me()]);
  const lobby = new Lobby(games.filter((game) => viewOf(game.name)));
  let ticket = await heldSeat(me?.room);
  let ending = "";
  for (;;) {
    ticket ??= await lobby.choose(ending);
    showInAddress(ticket.room.id);
    document.title = `${ticket.room.name} · Sametick`;
    ending = await play(ticket);
    document.title = "Sametick";
    // The address of a player who did not choose to go still names the room, so the lobby offers it again.
    if (!ending) showInAddress("");
    await Promise.race([api.leave().catch(() => {}), pause(farewellMs)]);
    ticket = undefined;
  }
}

/** After a reload the player goes straight back to their seat, unless the address now names another place. */
async function heldSeat(room: string | undefined): Promise<api.Ticket | undefined> {
  if (room && room === linkedRoom()) return api.join(room).catch(() => undefined);
  if (room) await api.leave();
  return undefined;
}

// A link pasted into this tab changes only the fragment, which loads nothing by itself.
window.addEventListener("hashchange", () => location.reload());
downloadAhead();
run().catch(showFailure);
