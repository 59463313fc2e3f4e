import type { Channel } from "./channel.ts";

/** Many seconds of input. A socket that is this far behind is dead, and queueing more only adds delay. */
const maxBufferedBytes = 16 * 1024;

/** Opens a WebSocket. Aborting the signal closes it, open or not. */
export function openWebSocket(address: string, signal: AbortSignal): Promise<Channel> {
  const socket = new WebSocket(address);
  socket.binaryType = "arraybuffer";
  signal.addEventListener("abort", () => socket.close());
  const channel: Channel = {
    transport: "websocket",
    ordered: true,
    listen(onPacket, onClose) {
      // Text is no packet, and an array would take it for a length.
      socket.onmessage = ({ data }) => data instanceof ArrayBuffer && onPacket(new Uint8Array(data));
      socket.onclose = onClose;
      if (socket.readyState === WebSocket.CLOSED) queueMicrotask(onClose);
    },
    send(packet) {
      if (socket.readyState !== WebSocket.OPEN || socket.bufferedAmount > maxBufferedBytes) return false;
      socket.send(packet);
      return true;
    },
    close: () => socket.close(),
  };
  return new Promise((resolve, reject) => {
    socket.onopen = () => resolve(channel);
    socket.onclose = () => reject(new Error("the WebSocket did not open"));
  });
}
