import type { Channel } from "./channel.ts";

/** A second of input. Past it the link is stalled, and a newer packet will say the same things. */
const maxQueuedWrites = 60;

/** Browsers drop datagrams that wait for a busy page, and by default keep very few. */
const maxQueuedReads = 256;

/** The standard replaced `writable` with `createWritable()`, and browsers have one or the other. */
interface Datagrams {
  readable: ReadableStream<Uint8Array>;
  writable?: WritableStream<Uint8Array>;
  createWritable?(): WritableStream<Uint8Array>;
  incomingHighWaterMark?: number;
  incomingMaxBufferedDatagrams?: number;
}

/**
 * Opens a WebTransport session to a server whose certificate has one of the given base64 SHA-256 hashes.
 * Aborting the signal closes it, open or not.
 */
export async function openWebTransport(
  address: string,
  hashes: string[],
  signal: AbortSignal,
): Promise<Channel> {
  if (!("WebTransport" in globalThis)) throw new Error("this browser has no WebTransport at this address");
  if (hashes.length === 0) throw new Error("the server offers no WebTransport");
  const session = new WebTransport(address, {
    congestionControl: "low-latency",
    serverCertificateHashes: hashes.map((hash) => ({
      algorithm: "sha-256",
      value: Uint8Array.from(atob(hash), (character) => character.charCodeAt(0)),
    })),
  });
  const closed = session.closed.catch(() => {});
  signal.addEventListener("abort", () => session.close());
  await session.ready;

  const datagrams: Datagrams = session.datagrams;
  const limit =
    "incomingMaxBufferedDatagrams" in datagrams ? "incomingMaxBufferedDatagrams" : "incomingHighWaterMark";
  datagrams[limit] = maxQueuedReads;
  return {
    transport: "webtransport",
    ordered: false,
    listen(onPacket, onClose) {
      void closed.then(onClose);
      void deliver(datagrams.readable.getReader(), onPacket);
    },
    send: sender(datagrams),
    close: () => session.close(),
  };
}

async function deliver(
  reader: ReadableStreamDefaultReader<Uint8Array>,
  onPacket: (packet: Uint8Array) => void,
) {
  for (;;) {
    const read = await reader.read().catch(() => undefined);
    if (!read?.value) return;
    onPacket(read.value);
  }
}

function sender(datagrams: Datagrams): Channel["send"] {
  const writer = (datagrams.createWritable?.() ?? datagrams.writable)?.getWriter();
  if (!writer) throw new Error("this browser cannot send datagrams");
  let queued = 0;
  const settled = () => queued--;
  return (packet) => {
    if (queued >= maxQueuedWrites) return false;
    queued++;
    writer.write(packet).then(settled, settled);
    return true;
  };
}
