// The worker that holds one WebTransport session. It hands the page all that has come in one message, and
// no more until that is taken, so that a busy page never has a queue of messages to work through.

/** What the page tells the worker. */
export type Order =
  | { type: "open"; address: string; hashes: string[] }
  | { type: "send"; packet: Uint8Array }
  | { type: "more" }
  | { type: "close" };

/** What the worker tells the page. */
export type News =
  { type: "open" } | { type: "packets"; packets: Uint8Array[] } | { type: "closed"; reason: string };

/** A second of input. Past it the link is stalled, and a newer packet will say the same things. */
const maxQueuedWrites = 60;

/** How many packets wait for a page that is not running. The oldest give way. */
const maxQueuedReads = 256;

/** The standard replaced `writable` with `createWritable()`, and browsers have one or the other. */
interface Datagrams {
  readable: ReadableStream<Uint8Array>;
  writable?: WritableStream<Uint8Array>;
  createWritable?(): WritableStream<Uint8Array>;
  incomingHighWaterMark?: number;
  incomingMaxBufferedDatagrams?: number;
}

let session: WebTransport | undefined;
let writer: WritableStreamDefaultWriter<Uint8Array> | undefined;
let queuedWrites = 0;
const waiting: Uint8Array[] = [];
let wanted = false;

addEventListener("message", ({ data }: MessageEvent<Order>) => {
  switch (data.type) {
    case "open":
      return void run(data.address, data.hashes).then(() => end("the connection closed"), end);
    case "send":
      return send(data.packet);
    case "more":
      wanted = true;
      return handOver();
    case "close":
      return session?.close();
  }
});

async function run(address: string, hashes: string[]): Promise<void> {
  const serverCertificateHashes = hashes.map((hash) => ({
    algorithm: "sha-256",
    value: Uint8Array.from(atob(hash), (character) => character.charCodeAt(0)),
  }));
  session = new WebTransport(address, {
    congestionControl: "low-latency",
    ...(hashes.length > 0 && { serverCertificateHashes }),
  });
  const closed = session.closed.catch(() => {});
  await session.ready;

  const datagrams: Datagrams = session.datagrams;
  // By default a browser keeps too few for the burst of a large snapshot.
  const limit =
    "incomingMaxBufferedDatagrams" in datagrams ? "incomingMaxBufferedDatagrams" : "incomingHighWaterMark";
  datagrams[limit] = maxQueuedReads;
  writer = (datagrams.createWritable?.() ?? datagrams.writable)?.getWriter();
  if (!writer) throw new Error("this browser cannot send datagrams");
  tell({ type: "open" });
  await Promise.race([closed, receive(datagrams.readable.getReader())]);
}

async function receive(reader: ReadableStreamDefaultReader<Uint8Array>): Promise<void> {
  for (let read = await reader.read(); read.value; read = await reader.read()) {
    if (waiting.push(read.value) > maxQueuedReads) waiting.shift();
    handOver();
  }
}

function handOver(): void {
  if (!wanted || waiting.length === 0) return;
  wanted = false;
  tell({ type: "packets", packets: waiting.splice(0) });
}

function send(packet: Uint8Array): void {
  if (!writer || queuedWrites >= maxQueuedWrites) return;
  const settled = () => queuedWrites--;
  queuedWrites++;
  writer.write(packet).then(settled, settled);
}

function end(problem: unknown): void {
  // The last packets may say why the server closed.
  wanted = true;
  handOver();
  tell({ type: "closed", reason: problem instanceof Error ? problem.message : String(problem) });
  close();
}

function tell(news: News): void {
  postMessage(news);
}
