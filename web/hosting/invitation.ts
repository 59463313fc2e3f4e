// With no lobby, people carry the handshake: the host's invitation one way, and the friend's reply back.

import type { Hosting, Room } from "../net/api.ts";
import { pause } from "../pause.ts";
import { CodeReader, CodeWriter } from "./code.ts";
import { Connection } from "./connection.ts";
import { readDescription, writeDescription } from "./description.ts";
import type { Peer } from "./member.ts";
import type { Thread } from "./thread.ts";

/** Each holds a connection and its ports open. Past this, the oldest gives way. */
export const maxInvitations = 8;

/** How long a friend waits for the host to paste the reply. */
export const replyLastsMs = 30 * 60_000;

/** How long a host waits for the path once it has the reply. Chromium gives up by itself after 15 s. */
export const admitMs = 20_000;

const mostPeer = 2 ** 31 - 1;

/** An invitation that has been answered, on the friend's side. */
export interface Accepted {
  room: Room;
  self: Peer;
  host: Peer;
  /** The code to send back to the host. */
  reply: string;
  /** Resolves once the host has pasted the reply and the path is open. Rejects with the reason. */
  opened: Promise<void>;
  cancel(): void;
  connection: Connection;
}

/** The host's side, which the match offers while this machine hosts a room that has no lobby. */
export interface Inviter {
  invite(): Promise<string>;
  /** Resolves once the friend's path is open. Throws with the reason if the reply will not do. */
  admit(reply: string): Promise<void>;
}

/** Answers an invitation. Throws with the reason if the code will not do. */
export async function accept(text: string, name: string, ice: RTCIceServer[]): Promise<Accepted> {
  const code: CodeReader = CodeReader.open("invitation", text);
  const [self, host, seats, game, roomName] = [
    code.number(4),
    code.number(4),
    code.number(1),
    code.text(),
    code.text(),
  ];
  code.require(self !== host && [self, host].every((peer) => peer >= 1 && peer <= mostPeer));
  const offer = readDescription(code);
  const room: Room = {
    id: "",
    game,
    name: roomName,
    seats,
    bots: 0,
    public: false,
    hosted: true,
    settings: {},
    players: [],
    spectate: "none",
    spectators: [],
  };

  const connection = new Connection(ice);
  connection.persist();
  const own = await orClose(connection, async () => {
    await connection.answer(offer);
    return connection.gathered();
  });
  const reply = writeDescription(new CodeWriter().number(self, 4).text(name), own).seal("reply");
  const opened = openWithin(
    connection,
    replyLastsMs,
    "the host did not connect within half an hour: ask for a new invitation",
  );
  opened.catch(() => {}); // Nobody waits for one that was cancelled.
  return { room, self, host, reply, opened, cancel: () => connection.close(), connection };
}

export class HostInviter implements Inviter {
  /** Oldest first. */
  readonly #waiting = new Map<Peer, Connection>();

  constructor(
    private readonly room: Room,
    private readonly hosting: Hosting,
    private readonly thread: Pick<Thread, "adopt" | "order">,
  ) {}

  async invite(): Promise<string> {
    const connection = new Connection(this.hosting.ice);
    // Random, so that it is not that of anyone whom an earlier host invited.
    const peer = 1 + Math.floor(Math.random() * mostPeer);
    this.#waiting.set(peer, connection);
    for (const [oldest, its] of [...this.#waiting].slice(0, -maxInvitations)) {
      its.close();
      this.#waiting.delete(oldest);
    }
    const own = await orClose(connection, async () => {
      this.thread.adopt(peer, connection);
      await connection.offer();
      return connection.gathered();
    });
    const { seats, game, name } = this.room;
    const code = new CodeWriter().number(peer, 4).number(this.hosting.peer, 4).number(seats, 1);
    return writeDescription(code.text(game).text(name), own).seal("invitation");
  }

  async admit(reply: string): Promise<void> {
    const code = CodeReader.open("reply", reply);
    const [peer, name, answer] = [code.number(4), code.text(), readDescription(code)];
    const connection = this.#waiting.get(peer);
    if (!connection || connection.isClosed)
      throw new Error(
        "that reply is to an invitation that was used, has lapsed or is not yours: send a new one",
      );
    this.#waiting.delete(peer);
    this.thread.order({ type: "introduce", peer, name });
    await orClose(connection, () => connection.hear(answer));
    await openWithin(
      connection,
      admitMs,
      "no path to your friend opened. Their page must stay open, and across the internet it takes a STUN or TURN server",
    );
  }

  /** Ends the invitations that have had no reply. */
  withdraw(): void {
    for (const connection of this.#waiting.values()) connection.close();
    this.#waiting.clear();
  }
}

async function orClose<T>(connection: Connection, step: () => Promise<T>): Promise<T> {
  try {
    return await step();
  } catch (problem) {
    connection.close();
    if (!(problem instanceof DOMException)) throw problem;
    console.warn(problem);
    throw new Error("this browser's WebRTC refused the handshake. The console has the details");
  }
}

async function openWithin(connection: Connection, ms: number, otherwise: string): Promise<void> {
  if (await Promise.race([connection.opened, pause(ms)])) return;
  connection.close();
  throw new Error(otherwise);
}
