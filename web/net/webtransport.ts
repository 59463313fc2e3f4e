import { manifest } from "../manifest.ts";
import type { Channel } from "./channel.ts";
import type { News, Order } from "./datagrams.ts";

/**
 * Opens a WebTransport session to a server whose certificate has one of the given base64 SHA-256 hashes,
 * or is signed by an authority if there are none. Aborting the signal closes it, open or not.
 *
 * The session lives in a worker. Chromium gives a page that is busy drawing only a couple of datagrams for
 * each frame, so one that drew slowly would fall further and further behind.
 */
export async function openWebTransport(
  address: string,
  hashes: string[],
  signal: AbortSignal,
): Promise<Channel> {
  if (!("WebTransport" in globalThis)) throw new Error("this browser has no WebTransport at this address");
  const worker = new Worker(manifest.datagrams, { type: "module" });
  const order = (order: Order) => worker.postMessage(order);
  const close = () => order({ type: "close" });
  signal.addEventListener("abort", close);
  order({ type: "open", address, hashes });

  await new Promise<void>((resolve, reject) => {
    worker.onerror = () => reject(new Error("the WebTransport worker did not start"));
    worker.onmessage = ({ data }: MessageEvent<News>) =>
      data.type === "closed" ? reject(new Error(data.reason)) : resolve();
  });
  let closed = false;
  worker.onmessage = () => {
    closed = true; // Before packets are asked for, only the end sends any news.
  };
  return {
    transport: "webtransport",
    ordered: false,
    listen(onPacket, onClose) {
      if (closed) queueMicrotask(onClose);
      worker.onmessage = ({ data }: MessageEvent<News>) => {
        if (data.type !== "packets") return onClose();
        order({ type: "more" });
        for (const packet of data.packets) onPacket(packet);
      };
      order({ type: "more" });
    },
    send(packet) {
      order({ type: "send", packet });
      return true;
    },
    close,
  };
}
