// Runs a Go program, using the loader that comes with Go: internal/page bundles it ahead of the page.

declare class Go {
  argv: string[];
  importObject: WebAssembly.Imports;
  exited?: boolean;
  run(instance: WebAssembly.Instance): Promise<void>;
}

/** The loader's stand-in for files, to which a program writes its panics. */
declare const fs: { writeSync(descriptor: number, bytes: Uint8Array): number };

/** Enough for a panic and its stack. */
const maxOutputLength = 8000;
let output = "";

const print = fs.writeSync;
fs.writeSync = (descriptor, bytes) => {
  output = (output + new TextDecoder().decode(bytes)).slice(-maxOutputLength);
  return print(descriptor, bytes);
};

/** A running Go program whose main function has blocked. */
export class Program<Exports> {
  private constructor(
    private readonly go: Go,
    private readonly exports: Exports & { mem: WebAssembly.Memory },
  ) {}

  static async start<Exports>(
    wasm: WebAssembly.Module,
    argument: string,
    imports: WebAssembly.Imports,
  ): Promise<Program<Exports>> {
    const go = new Go();
    go.argv.push(argument);
    const instance = await WebAssembly.instantiate(wasm, { ...go.importObject, ...imports });
    output = "";
    void go.run(instance);
    const program = new Program(go, instance.exports as Exports & { mem: WebAssembly.Memory });
    program.#checkRunning();
    return program;
  }

  /** Take it afresh after every call: views of it are detached when it grows. */
  get memory(): ArrayBuffer {
    return this.exports.mem.buffer;
  }

  /** Makes a call, and throws the program's last words if it has panicked, which by itself throws nothing. */
  call<T>(use: (exports: Exports) => T): T {
    this.#checkRunning();
    try {
      return use(this.exports);
    } finally {
      this.#checkRunning();
    }
  }

  #checkRunning(): void {
    if (this.go.exited) throw new Panic(output.trim() || "the game's program ended without saying why");
  }
}

/** The end of a Go program. The message is what it printed, its stack included. */
export class Panic extends Error {}
