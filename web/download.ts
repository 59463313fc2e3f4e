import { element } from "./dom.ts";
import type { Definition } from "./engine/shape.ts";
import { manifest, viewOf } from "./manifest.ts";
import type { GameSchema, Page, View } from "./sametick.ts";

/** The default export of a view. */
type Start = (page: Page<GameSchema>) => View<GameSchema>;

/** All that it takes to play one game. */
export interface GameFiles {
  name: string;
  wasm: WebAssembly.Module;
  definition: Definition;
  start: Start;
  style: string;
}

let compiled: Promise<WebAssembly.Module> | undefined;

/** Starts on all that a match may need, so that one begins without a wait. Failures are met again by the match. */
export function downloadAhead(): void {
  downloadWasm().catch(() => {});
  const workers = manifest.static ? [manifest.room] : [manifest.datagrams, manifest.room];
  for (const href of [...workers, ...Object.values(manifest.views).flatMap(Object.values)]) {
    if (href) document.head.append(element("link", { rel: "prefetch", href }));
  }
}

export function downloadWasm(): Promise<WebAssembly.Module> {
  compiled ??= WebAssembly.compileStreaming(fetchWasm()).catch((problem) => {
    compiled = undefined;
    throw problem;
  });
  return compiled;
}

/** A file host may neither compress wasm nor know its type, so a static site's page sees to both. */
async function fetchWasm(): Promise<Response> {
  const response = await fetchAsset(manifest.wasm);
  if (!manifest.static) return response;
  const unpacked = response.body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(unpacked, { headers: { "Content-Type": "application/wasm" } });
}

export async function downloadGame(name: string): Promise<GameFiles> {
  const files = viewOf(name);
  if (!files) throw new Error(`${name} has no view, so it cannot be played in a browser`);
  const [wasm, definition, view] = await Promise.all([
    downloadWasm(),
    fetchAsset(files.definition).then((response) => response.json()),
    import(files.script),
  ]);
  if (typeof view.default !== "function") {
    throw new Error(`the view of ${name} exports no function: give view/main.ts a default export`);
  }
  return { name, wasm, definition, start: view.default, style: files.style };
}

async function fetchAsset(address: string): Promise<Response> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`the server no longer has ${address}, so it was probably updated`);
  return response;
}
