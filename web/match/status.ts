import { byId, setText } from "../dom.ts";
import type { Report } from "../engine/report.ts";
import type { Channel } from "../net/channel.ts";

/** A figure that changes every frame cannot be read. */
const refreshMs = 500;

/** Beyond these a player starts to notice, and should know that the network is the cause. */
const poorRoundTrip = 0.2;
const poorLoss = 0.03;

const transportNames = { webtransport: "WebTransport", websocket: "WebSocket" };

const chip = byId("status", HTMLElement);
const figures = byId("status-figures", HTMLElement);
const waiting = byId("waiting", HTMLElement);
const waitingTitle = byId("waiting-title", HTMLElement);
const waitingDetail = byId("waiting-detail", HTMLElement);

/** Tells the player how the connection is. */
export class Status {
  #refreshed = Number.NEGATIVE_INFINITY;

  constructor(room: string) {
    setText(byId("status-room", HTMLElement), room);
    this.showWaiting("Loading…");
  }

  get isWaiting(): boolean {
    return !waiting.hidden;
  }

  /** `detail` is why the last try failed, if one has. */
  showWaiting(title: string, detail = ""): void {
    waiting.hidden = false;
    chip.dataset.health = "down";
    delete chip.dataset.transport;
    setText(waitingTitle, title);
    setText(waitingDetail, detail);
    setText(figures, "");
    this.#refreshed = Number.NEGATIVE_INFINITY;
  }

  showPlaying(transport: Channel["transport"], { roundTrip, loss }: Report): void {
    if (performance.now() - this.#refreshed < refreshMs) return;
    this.#refreshed = performance.now();
    waiting.hidden = true;
    chip.dataset.health = roundTrip > poorRoundTrip || loss > poorLoss ? "poor" : "good";
    chip.dataset.transport = transport;
    const lost = Math.round(loss * 100);
    const parts = [
      `${Math.round(roundTrip * 1000)} ms`,
      lost > 0 && `${lost}% lost`,
      transportNames[transport],
    ];
    setText(figures, parts.filter(Boolean).join(" · "));
  }
}
