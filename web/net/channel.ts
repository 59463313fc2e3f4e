/** An open connection that carries opaque packets. */
export interface Channel {
  readonly transport: "webtransport" | "websocket";
  /** Whether every accepted packet arrives, in order. */
  readonly ordered: boolean;
  /** Starts delivery. `onClose` is called once the connection has ended, whoever ended it. */
  listen(onPacket: (packet: Uint8Array) => void, onClose: () => void): void;
  /** Takes ownership of the packet and never waits. Returns false if it was dropped. */
  send(packet: Uint8Array<ArrayBuffer>): boolean;
  close(): void;
}
