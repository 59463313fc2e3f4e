import type { GameFiles } from "../download.ts";
import { type Explanation, readExplanation } from "./explanation.ts";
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
  request(index: number, values: number): number;
  explain(on: boolean): number;
  leave(now: number): void;
}

/** One player's Go client: all of the rules and all of the netcode. Any call may throw a Panic. */
export class Engine {
  /** What waits for the answer to each request that was sent, oldest first. */
  readonly #asked: ((refusal: string) => void)[] = [];

  private constructor(
    private readonly program: Program<Exports>,
    private readonly definition: Definition,
  ) {}

  /** `send` is given each packet for the server, and says whether it was taken. */
  static async start(game: GameFiles, send: (packet: Uint8Array<ArrayBuffer>) => boolean): Promise<Engine> {
    const page = {
      send: (address: number, length: number) =>
        send(new Uint8Array(program.memory, address >>> 0, length).slice()),
      // These are a hosted room's, which runs in a worker.
      post: () => {},
      reconnect: () => {},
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
    const count = this.#passNumbers(input ? flatten(this.definition.input, input, "input") : []);
    return this.#report((go) => go.frame(performance.now(), count));
  }

  /** Keeps the connection alive while no frames are drawn. */
  poll(): Report {
    return this.#report((go) => go.poll(performance.now()));
  }

  /** Sends a line of chat. Returns why it was refused, or "". */
  say(text: string): string {
    const bytes = new TextEncoder().encode(text);
    this.#pass(bytes);
    return this.#read((go) => go.say(bytes.length)).text();
  }

  /** Sends a request. Resolves to why it was refused, here or by the server, or to "". */
  request(name: string, value: unknown): Promise<string> {
    const index = this.definition.requests.findIndex((type) => type.name === name);
    const type = this.definition.requests[index];
    if (!type) throw new Error(`the view made the request "${name}": declare it with sametick.DefineRequest`);
    const count = this.#passNumbers(flatten(type.shape, value, name));
    const problem = this.#read((go) => go.request(index, count)).text();
    return new Promise((resolve) => (problem ? resolve(problem) : this.#asked.push(resolve)));
  }

  /** Switches explanations on or off, and returns what is new since the last call. */
  explain(on: boolean): Explanation {
    return readExplanation(this.#read((go) => go.explain(on)));
  }

  leave(): void {
    this.program.call((go) => go.leave(performance.now()));
  }

  #report(call: (go: Exports) => number): Report {
    const report = readReport(this.#read(call), this.definition);
    for (const refusal of report.answers) this.#asked.shift()?.(refusal);
    return report;
  }

  #passNumbers(values: number[]): number {
    this.#pass(new Uint8Array(Float64Array.from(values).buffer));
    return values.length;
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
