import type { Page } from "playwright-core";

declare const window: { wasmFrames: number[] };

/**
 * Times every call into the page's wasm. A frame's cost is that of all calls since the frame before:
 * packets received, input passed, the frame itself, and whatever Go's runtime was resumed for.
 */
export function timeWasm(page: Page): Promise<unknown> {
  return page.addInitScript(() => {
    window.wasmFrames = [];
    let [spent, depth] = [0, 0];
    const timed =
      (name: string, call: (...values: number[]) => unknown) =>
      (...values: number[]) => {
        const began = performance.now();
        depth++;
        const result = call(...values);
        if (--depth === 0) spent += performance.now() - began;
        if (name === "frame") {
          window.wasmFrames.push(spent);
          spent = 0;
        }
        return result;
      };
    const { instantiate } = WebAssembly;
    Reflect.set(
      WebAssembly,
      "instantiate",
      async (module: WebAssembly.Module, imports: WebAssembly.Imports) => {
        const instance = await instantiate(module, imports);
        const exports = Object.entries(instance.exports).map(([name, value]) => [
          name,
          typeof value === "function" ? timed(name, value as () => unknown) : value,
        ]);
        return Object.defineProperty(instance, "exports", { value: Object.fromEntries(exports) });
      },
    );
  });
}

/** Returns the milliseconds in wasm of each frame since it was last called. */
export function takeFrames(page: Page): Promise<number[]> {
  return page.evaluate(() => window.wasmFrames.splice(0));
}
