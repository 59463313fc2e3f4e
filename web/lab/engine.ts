import { Program } from "../engine/program.ts";
import type { Offer, Picture, Point } from "./picture.ts";

/** The name of the gzipped program, which lies beside this script. internal/page fills it in. */
declare const PROGRAM: string;

/** internal/lab/program has the other half. Those that return a number give the length of their answer. */
interface Exports {
  reserve(length: number): number;
  answered(): number;
  configure(): number;
  advance(ms: number): number;
  steer(x: number, y: number): void;
  fire(x: number, y: number): void;
  fireAtB(): void;
  shove(): void;
}

/** The server, both clients and the network between them. */
export class Engine {
  readonly #decoder = new TextDecoder();

  private constructor(private readonly program: Program<Exports>) {}

  static async load(): Promise<Engine> {
    const response = await fetch(new URL(PROGRAM, import.meta.url));
    if (!response.ok) throw new Error(`the server no longer has ${PROGRAM}, so it was probably updated`);
    const unpacked = response.body?.pipeThrough(new DecompressionStream("gzip"));
    const wasm = await WebAssembly.compileStreaming(
      new Response(unpacked, { headers: { "Content-Type": "application/wasm" } }),
    );
    return new Engine(await Program.start(wasm, "lab", {}));
  }

  /** Takes the settings in the query of an address, and returns them as they were understood. */
  configure(query: string): Offer {
    const bytes = new TextEncoder().encode(query);
    const at = this.program.call((go) => go.reserve(bytes.length));
    new Uint8Array(this.program.memory, at, bytes.length).set(bytes);
    return this.#ask((go) => go.configure());
  }

  run(ms: number): Picture {
    return this.#ask((go) => go.advance(ms));
  }

  steer({ X, Y }: Point): void {
    this.program.call((go) => go.steer(X, Y));
  }

  /** Shoots at a point, or else at B. */
  fire(aim?: Point): void {
    this.program.call((go) => (aim ? go.fire(aim.X, aim.Y) : go.fireAtB()));
  }

  shove(): void {
    this.program.call((go) => go.shove());
  }

  #ask<T>(question: (go: Exports) => number): T {
    const length = this.program.call(question);
    const at = this.program.call((go) => go.answered());
    return JSON.parse(this.#decoder.decode(new Uint8Array(this.program.memory, at, length)));
  }
}
