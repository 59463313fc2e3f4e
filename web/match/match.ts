import { byId } from "../dom.ts";
import { downloadGame, type GameFiles } from "../download.ts";
import type { Report } from "../engine/report.ts";
import { HostedLink } from "../hosting/link.ts";
import { crashReason, mismatchReason } from "../hosting/thread.ts";
import type { Ticket } from "../net/api.ts";
import type { Frame, GameSchema, Player, Quality } from "../sametick.ts";
import { sentence } from "../sentence.ts";
import { lentToWatch } from "../watch/lent.ts";
import { Frames } from "./frames.ts";
import { Overlay } from "./overlay.ts";
import { initialQuality, rememberQuality } from "./quality.ts";
import { Mismatch, Session } from "./session.ts";
import { rememberSound } from "./speaker.ts";
import { applyStyle, Stage } from "./stage.ts";
import { transportName } from "./status.ts";

const screen = byId("match", HTMLElement);

// `sametickFrame` shows the console, and browser tests, the scene that was last drawn.
let drawn: Frame<GameSchema> | undefined;
Object.defineProperty(window, "sametickFrame", { get: () => drawn });

/** Plays in a seat. Returns why the match ended, or "" if the player left, and throws if the page cannot go on. */
export async function play(ticket: Ticket): Promise<string> {
  screen.hidden = false;
  try {
    return await new Promise((resolve, reject) => new Match(ticket, resolve, reject));
  } finally {
    screen.hidden = true;
    drawn = undefined;
  }
}

class Match {
  readonly #running = new AbortController();
  readonly #session: Session;
  readonly #overlay: Overlay;
  #stage: Stage | undefined;
  #quality = initialQuality();
  #players: ReadonlyMap<number, Player> = new Map();
  #settings = {};
  #shown = {};
  #dialProblem = "";
  #waitingTitle = "Connecting…";

  constructor(
    private readonly ticket: Ticket,
    private readonly resolve: (reason: string) => void,
    private readonly reject: (problem: unknown) => void,
  ) {
    const { signal } = this.#running;
    this.#session = new Session(
      ticket,
      {
        news: (report) => this.#showNews(report),
        dialFailed: (problem) => {
          this.#dialProblem = sentence(problem);
        },
        handedOver: (host) => this.#overlay.chat.noteHost(host),
        inviterChanged: (inviter) => this.#overlay.menu.showInviter(inviter),
        ended: (reason) => this.#end(reason),
        crashed: (problem) => this.#crash(problem),
      },
      signal,
    );
    this.#overlay = new Overlay(
      ticket,
      this.#quality,
      {
        say: (text) => this.#session.say(text),
        setSound: (on) => this.#setSound(on),
        setQuality: (quality) => this.#setQuality(quality),
        leave: () => this.#leave(),
        explain: (on) => this.#session.explain(on),
        worsen: (harm) => this.#session.worsen(harm),
      },
      signal,
    );
    signal.addEventListener("abort", () => this.#stopView());
    this.#run(ticket.room.game).catch((problem) => this.#fail(problem));
  }

  async #run(gameName: string): Promise<void> {
    const { signal } = this.#running;
    const game = await downloadGame(gameName);
    await Promise.all([applyStyle(game.style, signal), this.#session.start(game)]);
    const frames = new Frames(
      (dt) => this.#frame(game, frames, dt),
      (problem) => this.#crash(problem),
      signal,
    );
    frames.runFrom();
  }

  #frame(game: GameFiles, frames: Frames, dt: number): void {
    this.#overlay.beginFrame();
    const report = this.#session.frame(this.#stage?.input(dt));
    if (!report?.scene || this.#running.signal.aborted) return;
    this.#stage ??= new Stage(game, frames, {
      settings: this.#settings,
      quality: this.#quality,
      controls: this.#overlay.devices,
      request: (name, value) => this.#session.request(name, value),
      pinChat: (pinned) => this.#overlay.chat.pin(pinned),
      ...(this.ticket.spectating && lentToWatch(this.ticket.room.spectate === "full")),
    });
    this.#shown = { ...this.#shown, ...report.scene.shown };
    const scene = { ...report.scene, shown: this.#shown };
    const camera = this.#overlay.picker?.choose(this.#players, false) ?? {
      me: report.me,
      cut: false,
      jumped: false,
    };
    drawn = this.#stage.nextFrame(scene, { realDt: dt, speed: 1, players: this.#players, ...camera });
    this.#stage.draw(drawn);
  }

  #showNews(report: Report): void {
    const { chat, menu, status, netcode } = this.#overlay;
    this.#settings = report.settings ?? this.#settings;
    if (report.players) {
      this.#players = report.players;
      chat.notePlayers(report.players);
      menu.showPlayers(report.players, report.me);
    }
    for (const line of report.chat) chat.add(line);

    const { link } = this.#session;
    const { transport } = link;
    status.showRole(link instanceof HostedLink ? link.role : undefined);
    if (transport && report.state === "playing") {
      this.#waitingTitle = "Reconnecting…";
      this.#dialProblem = "";
      status.showPlaying(transport, report);
      netcode.showTransport(transportName(transport));
    } else if (link instanceof HostedLink || !link.isFollowing) {
      // It stays up while the client connects to the new host, which is too brief for words of its own.
      if (link instanceof HostedLink && link.isBetweenHosts) this.#waitingTitle = "Waiting for a host…";
      status.showWaiting(this.#waitingTitle, this.#dialProblem);
    }
  }

  #setSound(on: boolean): void {
    rememberSound(on);
    this.#stage?.speaker.refresh();
  }

  #setQuality(quality: Quality): void {
    rememberQuality(quality);
    this.#quality = quality;
    this.#stopView(); // The next frame starts it again.
  }

  #stopView(): void {
    const stage = this.#stage;
    this.#stage = undefined;
    this.#overlay.chat.pin(false);
    try {
      stage?.stop();
    } catch (problem) {
      this.#crash(problem);
    }
  }

  #leave(): void {
    this.#session.leave();
    this.#end("");
  }

  #end(reason: string): void {
    if (this.#running.signal.aborted) return;
    const { link } = this.#session;
    this.#running.abort();
    if (link instanceof HostedLink) void link.farewell.then(() => this.resolve(reason));
    else this.resolve(reason);
  }

  /** In a hosted room the cause may be something that a stranger sent, which must not take the page down. */
  #crash(problem: unknown): void {
    if (this.#session.link instanceof HostedLink) {
      console.error(problem);
      this.#end(problem instanceof Mismatch ? mismatchReason : crashReason);
    } else {
      this.#fail(problem);
    }
  }

  #fail(problem: unknown): void {
    this.reject(problem);
    this.#running.abort();
  }
}
