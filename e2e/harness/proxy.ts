import { createSocket, type RemoteInfo, type Socket as UdpSocket } from "node:dgram";
import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

const loopback = "127.0.0.1";

export interface Network {
  /** One way. */
  delayMs: number;
  /** Each packet's delay varies by up to this, either way. */
  jitterMs: number;
  /** The share of packets lost, each way. */
  loss: number;
}

export const perfect: Network = { delayMs: 0, jitterMs: 0, loss: 0 };
export const rough: Network = { delayMs: 75, jitterMs: 20, loss: 0.05 };

/** A bad network between a browser and a server on this machine: TCP and UDP, on one port. */
export class NetworkProxy {
  /** While set, datagrams vanish without a word, as behind many firewalls. */
  dropsUdp = false;
  readonly counts = { datagrams: 0, datagramsLost: 0, segments: 0, segmentsResent: 0 };

  #down = false;
  #closed = false;
  readonly #tcp = createServer({ allowHalfOpen: true, noDelay: true }, (socket) => this.#relayStream(socket));
  readonly #udp = createSocket("udp4", (datagram, from) => this.#relayDatagram(datagram, from));
  readonly #streams = new Set<Socket>();
  readonly #upstreams = new Map<number, UdpSocket>();

  private constructor(
    private readonly serverPort: number,
    private readonly network: Network,
  ) {}

  static async start(serverPort: number, network: Network): Promise<NetworkProxy> {
    for (;;) {
      const proxy = new NetworkProxy(serverPort, network);
      await once(proxy.#tcp.listen(0, loopback), "listening");
      try {
        await once(proxy.#udp.bind(proxy.port, loopback), "listening");
        return proxy;
      } catch (error) {
        proxy.close();
        // A port that is free for TCP may be taken for UDP.
        if ((error as NodeJS.ErrnoException).code !== "EADDRINUSE") throw error;
      }
    }
  }

  get port(): number {
    return (this.#tcp.address() as AddressInfo).port;
  }

  /** Breaks every TCP connection and passes nothing, until `restore`. */
  cut(): void {
    this.#down = true;
    for (const socket of this.#streams) socket.destroy();
  }

  restore(): void {
    this.#down = false;
  }

  close(): void {
    this.cut();
    this.#closed = true;
    this.#tcp.close();
    for (const socket of [this.#udp, ...this.#upstreams.values()]) socket.close();
  }

  #delay(): number {
    return this.network.delayMs + (2 * Math.random() - 1) * this.network.jitterMs;
  }

  #relayDatagram(datagram: Buffer, from: RemoteInfo): void {
    const upstream =
      this.#upstreams.get(from.port) ??
      createSocket("udp4", (answer) => this.#carry(answer, this.#udp, from.port));
    if (!this.#upstreams.has(from.port)) this.#upstreams.set(from.port, upstream.bind(0, loopback));
    this.#carry(datagram, upstream, this.serverPort);
  }

  #carry(datagram: Buffer, socket: UdpSocket, port: number): void {
    this.counts.datagrams++;
    if (this.#down || this.dropsUdp || Math.random() < this.network.loss) {
      this.counts.datagramsLost++;
    } else {
      setTimeout(() => this.#closed || socket.send(datagram, port, loopback), this.#delay());
    }
  }

  #relayStream(browser: Socket): void {
    if (this.#down) {
      browser.destroy();
      return;
    }
    const server = connect({ host: loopback, port: this.serverPort, allowHalfOpen: true, noDelay: true });
    this.#pipe(browser, server);
    this.#pipe(server, browser);
  }

  /** TCP loses nothing: a lost segment comes a round trip late, and holds up all that follows it. */
  #pipe(from: Socket, to: Socket): void {
    let queue = Promise.resolve();
    const later = (delayMs: number, act: () => void) => {
      const due = new Promise((resolve) => setTimeout(resolve, delayMs));
      queue = Promise.all([queue, due]).then(act);
    };
    this.#streams.add(from);
    from.on("data", (segment) => {
      const lost = Math.random() < this.network.loss;
      this.counts.segments++;
      this.counts.segmentsResent += Number(lost);
      later(this.#delay() + (lost ? 2 * this.network.delayMs : 0), () => to.write(segment));
    });
    from.on("end", () => later(this.#delay(), () => to.end()));
    from.on("error", () => to.destroy());
    from.on("close", () => this.#streams.delete(from));
  }
}
