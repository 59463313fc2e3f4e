import { pause } from "../pause.ts";
import { type Door, socketAddress } from "./api.ts";
import type { Channel } from "./channel.ts";
import { addressOf } from "./servers.ts";
import { openWebSocket } from "./websocket.ts";
import { openWebTransport } from "./webtransport.ts";

/**
 * How long WebTransport is waited for. Dropped UDP gives no error, only silence. This is enough for its
 * handshake at a round trip of 300 ms, and leaves WebSocket a second to be playing within two.
 */
const headStartMs = 1000;

/** When a WebSocket starts to open, so that it is ready if needed. It takes no seat until it is spoken on. */
const spareAfterMs = 300;

/** Long enough for a handshake that loses several packets in a row. */
const dialTimeoutMs = 8000;

/**
 * Connects by WebTransport if that works, and by WebSocket if not. `?transport=` in the address forces one,
 * and so does `only`.
 */
export async function dial(door: Door, only?: Channel["transport"]): Promise<Channel> {
  const attempts = { webtransport: new AbortController(), websocket: new AbortController() };
  const datagrams = async () => {
    if (!door.webtransport) throw new Error("the server offers no WebTransport");
    return openWebTransport(sessionAddress(door), door.certificates, attempts.webtransport.signal);
  };
  const socket = () => openWebSocket(socketAddress(door), attempts.websocket.signal);
  const forced = only ?? new URLSearchParams(location.search).get("transport");

  let winner: Channel | undefined;
  try {
    winner = await Promise.race([choose(forced, datagrams, socket), failAfter(dialTimeoutMs)]);
    return winner;
  } finally {
    for (const [transport, attempt] of Object.entries(attempts)) {
      if (transport !== winner?.transport) attempt.abort();
    }
  }
}

/** The UDP twin of the server's port, which is not HTTPS's usual one if the server's is HTTP's. */
function sessionAddress(door: Door): string {
  const { protocol, hostname, port, pathname, search } = new URL(addressOf(door));
  return `https://${hostname}:${port || (protocol === "http:" ? 80 : 443)}${pathname}${search}`;
}

async function choose(
  forced: string | null,
  datagrams: () => Promise<Channel>,
  socket: () => Promise<Channel>,
): Promise<Channel> {
  if (forced === "websocket") return socket();
  const preferred = datagrams();
  if (forced === "webtransport") return preferred;
  const preferredWithin = (ms: number) => Promise.race([preferred, failAfter(ms)]);
  const spare = preferredWithin(spareAfterMs).catch(socket);
  spare.catch(() => {}); // Its failure matters only if it is needed.
  return preferredWithin(headStartMs).catch(() => Promise.any([preferred, spare]).catch(() => spare));
}

async function failAfter(ms: number): Promise<never> {
  await pause(ms);
  throw new Error("the server did not answer");
}
