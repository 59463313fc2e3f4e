import type { Locator } from "playwright-core";
import type { GameSchema } from "../../web/sametick.ts";
import type { Visitor } from "./visitor.ts";

/** The overlay that F3 opens. */
export class Netcode {
  private constructor(private readonly panel: Locator) {}

  static async open<S extends GameSchema>({ page }: Visitor<S>): Promise<Netcode> {
    const panel = page.getByRole("complementary", { name: "Netcode" });
    await page.keyboard.press("F3");
    await panel.waitFor();
    return new Netcode(panel);
  }

  part(title: string): Locator {
    return this.panel.getByRole("region", { name: title, exact: true });
  }

  /** The first figure of a gauge, or NaN while it has none. */
  async gauge(name: string): Promise<number> {
    const figure = this.panel.locator("dt", { hasText: name }).locator("+ dd");
    return Number.parseFloat(await figure.innerText());
  }

  /** Moves a slider, and gives the keys back to the game as letting go of it does. */
  async set(name: string, value: number): Promise<void> {
    const slider = this.panel.getByRole("slider", { name });
    await slider.fill(String(value));
    await slider.dispatchEvent("pointerup");
  }
}
