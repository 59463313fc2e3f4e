import { byId } from "../dom.ts";
import { type Explainable, NetcodePanel } from "../explain/panel.ts";
import { Buttons } from "../input/buttons.ts";
import { Devices } from "../input/devices.ts";
import { currentPad, padButtons } from "../input/gamepad.ts";
import type { Ticket } from "../net/api.ts";
import type { Quality } from "../sametick.ts";
import { CameraPicker } from "../watch/picker.ts";
import { Chat } from "./chat.ts";
import { Menu, type MenuActions } from "./menu.ts";
import { stageElement } from "./stage.ts";
import { Status } from "./status.ts";

/** Some browsers free the mouse on Escape and send the key too, which must not close the menu that just opened. */
const escapeEchoMs = 150;

const clickPrompt = byId("click-prompt", HTMLElement);

export interface OverlayActions extends Omit<MenuActions, "resume">, Explainable {
  say(text: string): string;
}

/** All that the page lays over a view, and the choice of whether it or the view gets the player's keys. */
export class Overlay {
  readonly chat: Chat;
  readonly status: Status;
  readonly menu: Menu;
  readonly devices: Devices;
  readonly netcode: NetcodePanel;
  /** Only a spectator has one. */
  readonly picker: CameraPicker | undefined;
  readonly #pad = new Buttons();
  #mouseFreed = Number.NEGATIVE_INFINITY;

  constructor({ room, spectating }: Ticket, quality: Quality, actions: OverlayActions, signal: AbortSignal) {
    this.chat = new Chat(actions.say, signal);
    this.status = new Status(room.name);
    this.menu = new Menu(room, quality, { ...actions, resume: () => this.#resume() }, signal);
    this.devices = new Devices(stageElement, () => this.#busy, signal);
    this.netcode = new NetcodePanel(actions, signal);
    if (spectating) {
      this.devices.watching = true;
      this.picker = new CameraPicker(this.devices);
      stageElement.after(this.picker.element);
      signal.addEventListener("abort", () => this.picker?.element.remove());
    }
    clickPrompt.hidden = true;
    window.addEventListener("keydown", (event) => this.#keyDown(event), { signal });
    document.addEventListener("pointerlockchange", () => this.#captureChanged(), { signal });
    byId("status", HTMLElement).addEventListener("click", () => this.#openMenu(), { signal });
    byId("waiting-leave", HTMLElement).addEventListener("click", actions.leave, { signal });
  }

  beginFrame(): void {
    this.#followPad();
    this.devices.beginFrame();
    clickPrompt.hidden = !this.devices.awaitsClick || this.#busy || this.status.isWaiting;
  }

  get #busy(): boolean {
    return this.chat.isOpen || this.menu.isOpen;
  }

  #openMenu(): void {
    this.chat.close();
    this.menu.open();
    document.exitPointerLock?.();
  }

  #resume(): void {
    this.menu.close();
    // Or the focus would go back to the status chip, and Space would press it.
    (document.activeElement as HTMLElement | null)?.blur();
    void this.devices.capture();
  }

  #captureChanged(): void {
    if (this.devices.captured) return;
    this.#mouseFreed = performance.now();
    if (this.chat.isOpen) this.chat.close();
    else if (!this.netcode.isOpen) this.menu.open(); // The menu would keep the mouse from the sliders.
  }

  #keyDown(event: KeyboardEvent): void {
    if (event.isComposing) return;
    if (event.key === "Escape") {
      event.preventDefault();
      if (!event.repeat && performance.now() - this.#mouseFreed > escapeEchoMs) this.#escape();
    } else if (event.key === "Enter" && !event.repeat && !this.#busy && !this.status.isWaiting) {
      if (this.picker) return; // A spectator cannot chat.
      event.preventDefault();
      this.chat.open();
    }
  }

  #escape(): void {
    if (this.chat.isOpen) this.chat.close();
    else if (this.menu.isOpen) this.menu.close();
    else this.#openMenu();
  }

  #followPad(): void {
    const pad = currentPad();
    for (const [index, name] of padButtons.entries())
      this.#pad.set(name, pad?.buttons[index]?.pressed ?? false);
    this.#pad.beginFrame();
    const { pressed } = this.#pad;
    if (pressed.has("PadStart")) this.#escape();
    if (!this.menu.isOpen) return;
    if (pressed.has("PadDown")) this.menu.step(1);
    if (pressed.has("PadUp")) this.menu.step(-1);
    if (pressed.has("PadA")) this.menu.activate();
  }
}
