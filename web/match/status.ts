import { byId, setText } from "../dom.ts";
import type { Report } from "../engine/report.ts";
import type { HostedPath, Role } from "../hosting/link.ts";
import type { Channel } from "../net/channel.ts";
import { poorLoss, poorRoundTrip } from "../net/health.ts";

/** A figure that changes every frame cannot be read. */
const refreshMs = 500;

/** A new connection's loss is a cautious guess until it has carried some packets. */
const lossSettlesMs = 5000;

type Transport = Channel["transport"] | HostedPath;

/** What the netcode overlay calls it, what the chip adds to its figures, and what the menu says. */
const wording: Record<Transport, { name: string; brief: string; full: string }> = {
  webtransport: { name: "WebTransport", brief: "", full: "Connected by WebTransport" },
  websocket: { name: "WebSocket", brief: "", full: "Connected by WebSocket" },
  host: { name: "Hosting", brief: "hosting", full: "You are the host" },
  direct: { name: "WebRTC", brief: "direct", full: "Connected directly to the host" },
  relay: { name: "Relayed WebSocket", brief: "relayed", full: "Relayed to the host by the server" },
};

export function transportName(transport: Transport): string {
  return wording[transport].name;
}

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
    this.showRole(undefined);
    this.showWaiting("Loading…");
  }

  get isWaiting(): boolean {
    return !waiting.hidden;
  }

  /** Only a hosted room has roles. */
  showRole(role: Role | undefined): void {
    if (!role) delete chip.dataset.role;
    else if (role !== chip.dataset.role) chip.dataset.role = role;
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

  showPlaying(transport: Transport, { roundTrip, loss }: Report): void {
    if (performance.now() - this.#refreshed < refreshMs && transport === chip.dataset.transport) return;
    this.#refreshed = performance.now();
    waiting.hidden = true;
    this.#playingSince ??= performance.now();
    const lossy = loss > poorLoss && performance.now() - this.#playingSince > lossSettlesMs;
    chip.dataset.health = roundTrip > poorRoundTrip || lossy ? "poor" : "good";
    chip.dataset.transport = transport;
    const { brief, full } = wording[transport];
    const delay = transport !== "host" && `${Math.round(roundTrip * 1000)} ms`;
    setText(figures, [delay, lossy && `${Math.round(loss * 100)}% lost`, brief].filter(Boolean).join(" · "));
    setText(transportLine, chip.dataset.role === "successor" ? `${full}, and next in line to host` : full);
  }
}
