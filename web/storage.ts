/** One stored string. It is kept in memory too, because browsers may forbid storage or run out of it. */
export class Stored {
  #value = "";

  constructor(
    private readonly area: "localStorage" | "sessionStorage",
    private readonly key: string,
  ) {
    try {
      this.#value = window[area].getItem(key) ?? "";
    } catch {
      // Nothing was kept.
    }
  }

  get value(): string {
    return this.#value;
  }

  set value(value: string) {
    this.#value = value;
    try {
      window[this.area].setItem(this.key, value);
    } catch {
      // It lasts until the page is closed.
    }
  }
}

/** A string that outlasts a reload. It is in storage only meanwhile, since a duplicated tab inherits that. */
export function keptForReload(key: string): { value: string } {
  const stored = new Stored("sessionStorage", key);
  const kept = { value: stored.value };
  stored.value = "";
  window.addEventListener("pageshow", () => {
    stored.value = "";
  });
  window.addEventListener("pagehide", () => {
    stored.value = kept.value;
  });
  return kept;
}
