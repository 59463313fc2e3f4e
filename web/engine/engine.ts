import type { GameFiles } from "../download.ts";
import { Program } from "./program.ts";
import { Reader, type Report, readReport } from "./report.ts";
import { type Definition, flatten } from "./shape.ts";

/** The functions of internal/bridge/exports_js.go. Those that return a number return an address. */
interface Exports {
  reserve(length: number): number;
  connect(now: number, ordered: boolean): void;
  receive(now: number, length: number): void;
  frame(now: number, inputs: number): number;
  poll(now: number): number;
  say(length: number): number;
  leave(now: number): void;
}

/** One player's Go client: all of the rules and all of the netcode. Any call may throw a Panic. */
export class Engine {
  private constructor(
    private readonly program: Program<Exports>,
    private readonly definition: Definition,
  ) {}

  /** `send` is given each packet for the server, and says whether it was taken. */
  static async start(game: GameFiles, send: (packet: Uint8Array<ArrayBuffer>) => boolean): Promise<Engine> {
    const page = {
      send: (address: number, length: number) =>
        send(new Uint8Array(program.memory, address >>> 0, length).slice()),
    };
    const program: Program<Exports> = await Program.start(game.wasm, game.name, { page });
    return new Engine(program, game.definition);
  }

  connect(ordered: boolean): void {
    this.program.call((go) => go.connect(performance.now(), ordered));
  }

  receive(packet: Uint8Array): void {
    this.#pass(packet);
    this.program.call((go) => go.receive(performance.now(), packet.length));
  }

  /** Advances the game and returns its scene. Until there is a view, there is no input. */
  frame(input: object | undefined): Report {
    const values = input ? flatten(this.definition.input, input, "input") : [];
    this.#pass(new Uint8Array(Float64Array.from(values).buffer));
    const read = this.#read((go) => go.frame(performance.now(), values.length));
    return readReport(read, this.definition);
  }

  /** Keeps the connection alive while no frames are drawn. */
  poll(): Report {
    const read = this.#read((go) => go.poll(performance.now()));
    return readReport(read, this.definition);
  }

  /** Sends a line of chat. Returns why it was refused, or "". */
  say(text: string): string {
    const bytes = new TextEncoder().encode(text);
    this.#pass(bytes);
    return this.#read((go) => go.say(bytes.length)).text();
  }

  leave(): void {
    this.program.call((go) => go.leave(performance.now()));
  }

  #pass(bytes: Uint8Array): void {
    const address = this.program.call((go) => go.reserve(bytes.length));
    new Uint8Array(this.program.memory, address >>> 0).set(bytes);
  }

  #read(report: (go: Exports) => number): Reader {
    const address = this.program.call(report);
    return new Reader(new Float64Array(this.program.memory, address >>> 0));
  }
}
