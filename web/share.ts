// A room's link is the page's address with #room=ID.

export function linkTo(room: string): string {
  return `${location.origin}${location.pathname}#room=${room}`;
}

/** The room that the address names, or "". */
export function linkedRoom(): string {
  return new URLSearchParams(location.hash.slice(1)).get("room") ?? "";
}

/** Makes the address a link to the room, or to the lobby if that is "". */
export function showInAddress(room: string): void {
  history.replaceState(null, "", `${location.pathname}${location.search}${room && `#room=${room}`}`);
}

/** Whether links from this page work on this computer alone. */
export function linksAreLocal(): boolean {
  return /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
}

/** Copies a field's text and leaves it selected, so that the player can copy it if the browser would not. */
export async function copy(field: HTMLInputElement): Promise<boolean> {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // A plain-HTTP address on a LAN has no clipboard API, but it has this.
    return document.execCommand("copy");
  }
}
