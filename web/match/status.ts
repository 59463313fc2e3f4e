import { byId, setText } from "../dom.ts";
import type { Report } from "../engine/report.ts";
import type { Channel } from "../net/channel.ts";

/** A figure that changes every frame cannot be read. */
const refreshMs = 500;

/** Beyond these a player starts to notice, and should know that the network is the cause. */
const poorRoundTrip = 0.2;
const poorLoss = 0.03;

/** A new connection's loss is a cautious guess until it has carried some packets. */
const lossSettlesMs = 5000;

const transportNames = { webtransport: "WebTransport", websocket: "WebSocket" };

const chip = byId("status", HTMLElement);
const figures = byId("status-figures", HTMLElement);
const transportLine = byId("menu-transport", HTMLElement);
const waiting = byId("waiting", HTMLElement);
const waitingTitle = byId("waiting-title", HTMLElement);
const waitingDetail = byId("waiting-detail", HTMLElement);

/** Tells the player how the connection is. */
export class Status {
  #refreshed = Number.NEGATIVE_INFINITY;
  #playingSince: number | undefined;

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
    setText(transportLine, title);
    this.#playingSince = undefined;
    this.#refreshed = Number.NEGATIVE_INFINITY;
  }

  showPlaying(transport: Channel["transport"], { roundTrip, loss }: Report): void {
    if (performance.now() - this.#refreshed < refreshMs) return;
    this.#refreshed = performance.now();
    waiting.hidden = true;
    this.#playingSince ??= performance.now();
    const lossy = loss > poorLoss && performance.now() - this.#playingSince > lossSettlesMs;
    chip.dataset.health = roundTrip > poorRoundTrip || lossy ? "poor" : "good";
    chip.dataset.transport = transport;
    setText(
      figures,
      `${Math.round(roundTrip * 1000)} ms${lossy ? ` · ${Math.round(loss * 100)}% lost` : ""}`,
    );
    setText(transportLine, `Connected by ${transportNames[transport]}`);
  }
}
