import type { Locator, Page } from "playwright-core";
import type { Frame, GameSchema, Player } from "../../web/sametick.ts";
import { until } from "./until.ts";

/** Pictures are for people, and cost more than the checks beside them, so they are taken on request. */
export const screenshots = Boolean(process.env.SCREENSHOTS);

/** A frame that has been through JSON, which has no maps. */
export type Drawn<S extends GameSchema> = Omit<Frame<S>, "players"> & {
  players: (Player & { id: number })[];
};

/** Someone at the page, who finds things by their labels as a person would. */
export class Visitor<S extends GameSchema> {
  constructor(readonly page: Page) {}

  button(name: string, within: Page | Locator = this.page): Locator {
    return within.getByRole("button", { name, exact: true });
  }

  card(game: string): Locator {
    return this.page.getByRole("article", { name: game });
  }

  /** A room's row in the lobby. */
  listed(room: string): Locator {
    return this.page.getByRole("listitem").filter({ has: this.page.getByRole("heading", { name: room }) });
  }

  hud(name: string): Locator {
    return this.page.locator(`[data-hud="${name}"]`);
  }

  sees(text: string | RegExp, within: Page | Locator = this.page): Promise<void> {
    return within.getByText(text).filter({ visible: true }).first().waitFor();
  }

  async callSelf(name: string): Promise<void> {
    await this.page.getByLabel("Your name").fill(name);
  }

  /** Opens the form for a new room and fills in `fields`, by their labels. `true` picks a radio button. */
  async describeRoom(game: string, fields: Record<string, string | true>): Promise<void> {
    await this.button("Create a room", this.card(game)).click();
    for (const [label, value] of Object.entries(fields)) {
      const field = this.page.getByRole("dialog").getByLabel(new RegExp(`^\\s*${label}`));
      if (value === true) await field.check();
      else if (await field.evaluate((control) => control.tagName === "SELECT"))
        await field.selectOption(value);
      else await field.fill(value);
    }
  }

  async create(game: string, fields: Record<string, string | true>): Promise<void> {
    await this.describeRoom(game, fields);
    await this.button("Create and play").click();
    await this.playing();
  }

  async join(room: string): Promise<void> {
    await this.button(`Join: ${room}`).click();
    await this.playing();
  }

  /** Waits to be connected and drawing, and returns the transport. */
  async playing(): Promise<string | null> {
    const transport = await this.page.locator("#status[data-transport]").getAttribute("data-transport");
    await this.frame();
    return transport;
  }

  /** Waits for the next frame to be drawn, and returns it. */
  async frame(): Promise<Drawn<S>> {
    // Playwright takes longer to copy a scene object by object than the view takes to draw it.
    const text = await until("a frame is drawn", () =>
      this.page.evaluate(async () => {
        await new Promise(requestAnimationFrame);
        const frame = (window as { sametickFrame?: Frame<S> }).sametickFrame;
        const players = [...(frame?.players ?? [])].map(([id, player]) => ({ id, ...player }));
        return frame && JSON.stringify({ ...frame, players });
      }),
    );
    return JSON.parse(text);
  }

  /** Waits for a frame in which `look` finds something. */
  draws<T>(what: string, look: (frame: Drawn<S>) => T): Promise<NonNullable<T>> {
    return until(what, async () => look(await this.frame()));
  }

  async say(text: string): Promise<void> {
    await this.page.keyboard.press("Enter");
    await this.page.keyboard.type(text);
    await this.page.keyboard.press("Enter");
  }

  /** The menu must be open. */
  async kick(name: string): Promise<void> {
    await this.button(`Kick: ${name}`).click();
    await this.button(`Really kick: ${name}`).click();
  }

  async screenshot(name: string): Promise<void> {
    if (screenshots) await this.page.screenshot({ path: `test-output/${name}.png` });
  }
}
