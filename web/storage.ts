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
