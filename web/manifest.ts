// Where the page's other parts are. internal/page fills in MANIFEST as it bundles.

export interface ViewFiles {
  script: string;
  /** Empty if the view imports no CSS. */
  style: string;
  definition: string;
}

declare const MANIFEST: { wasm: string; datagrams: string; views: Record<string, ViewFiles> };

export const manifest = MANIFEST;

export function viewOf(game: string): ViewFiles | undefined {
  return Object.hasOwn(manifest.views, game) ? manifest.views[game] : undefined;
}
