import type { Button, Controls, MouseButton, Vec2 } from "../sametick.ts";
import { Buttons } from "./buttons.ts";
import { currentPad, padButtons, readStick } from "./gamepad.ts";

const mouseButtons: readonly MouseButton[] = ["MouseLeft", "MouseMiddle", "MouseRight"];

/** Keys that a game never gets: the page's own two, and the browser's function keys. */
const reservedKey = /^(Enter|NumpadEnter|Escape|F\d+)$/;

/** A notch of a wheel, in each of the units that `WheelEvent.deltaMode` can name: pixels, lines and pages. */
const notch = [100, 3, 1];

/** The keyboard, mouse and gamepad of one match. */
export class Devices implements Controls {
  look: Vec2 = { x: 0, y: 0 };
  wheel = 0;
  pointer: Vec2 | undefined;
  /** A watcher needs the mouse for the page's own controls, so it is never captured, and looks by dragging. */
  watching = false;
  #moved = { x: 0, y: 0 };
  #turned = 0;
  #dragging = false;
  #buttons = new Buttons();
  #axes: readonly number[] = [];
  #wantsMouse = false;
  #padInUse = false;

  /** The game gets nothing while `busy` says that the page itself has the keyboard. */
  constructor(
    private readonly stage: HTMLElement,
    private readonly busy: () => boolean,
    signal: AbortSignal,
  ) {
    window.addEventListener("keydown", (event) => this.#keyDown(event), { signal });
    window.addEventListener("keyup", (event) => this.#keyUp(event), { signal });
    stage.addEventListener("mousedown", (event) => this.#mouseDown(event), { signal });
    window.addEventListener("mouseup", (event) => this.#setMouse(event, false), { signal });
    window.addEventListener("mousemove", (event) => this.#mouseMove(event), { signal });
    stage.addEventListener("wheel", (event) => this.#wheelTurn(event), { signal, passive: true });
    stage.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
    // A key that is released in another window sends no event to this one.
    window.addEventListener("blur", () => this.#releaseAll(), { signal });
    document.addEventListener("visibilitychange", () => this.#releaseAll(), { signal });
    signal.addEventListener("abort", () => document.exitPointerLock?.());
  }

  down(...buttons: Button[]): boolean {
    return buttons.some((button) => this.#buttons.down.has(button));
  }

  pressed(...buttons: Button[]): boolean {
    return buttons.some((button) => this.#buttons.pressed.has(button));
  }

  axis(less: Button | readonly Button[], more: Button | readonly Button[]): number {
    return Number(this.down(...[more].flat())) - Number(this.down(...[less].flat()));
  }

  direction(): Vec2 {
    const stick = this.stick("left");
    const x = stick.x + this.axis(["KeyA", "ArrowLeft", "PadLeft"], ["KeyD", "ArrowRight", "PadRight"]);
    const y = stick.y + this.axis(["KeyW", "ArrowUp", "PadUp"], ["KeyS", "ArrowDown", "PadDown"]);
    const length = Math.max(1, Math.hypot(x, y));
    return { x: x / length, y: y / length };
  }

  stick(side: "left" | "right"): Vec2 {
    return readStick(this.#axes, side);
  }

  get captured(): boolean {
    return document.pointerLockElement === this.stage;
  }

  captureMouse(): void {
    this.#wantsMouse = !this.watching;
  }

  /** Whether the player has to click before they can look around. */
  get awaitsClick(): boolean {
    return this.#wantsMouse && !this.captured && !this.#padInUse;
  }

  /** Captures the mouse if the view wants it. A browser may refuse, and the page then asks for a click. */
  async capture(): Promise<void> {
    if (!this.#wantsMouse) return;
    try {
      // Raw movement has no acceleration, but not every system offers it.
      await this.stage.requestPointerLock({ unadjustedMovement: true });
    } catch {
      await this.stage.requestPointerLock?.()?.catch(() => {});
    }
  }

  /** Fixes what the view will read during this frame. */
  beginFrame(): void {
    if (this.busy()) this.#releaseAll();
    this.#pollPad();
    this.#buttons.beginFrame();
    [this.wheel, this.#turned] = [this.#turned, 0];
    this.look = this.#moved;
    this.#moved = { x: 0, y: 0 };
  }

  #pollPad(): void {
    const pad = document.hasFocus() && !this.busy() ? currentPad() : undefined;
    this.#axes = pad?.axes ?? [];
    for (const [index, name] of padButtons.entries()) {
      const held = pad?.buttons[index]?.pressed ?? false;
      this.#buttons.set(name, held);
      this.#padInUse ||= held;
    }
  }

  #releaseAll(): void {
    this.#buttons.releaseAll();
    this.#turned = 0;
    this.#dragging = false;
    this.#moved = { x: 0, y: 0 };
  }

  #keyDown(event: KeyboardEvent): void {
    if (this.busy() || reservedKey.test(event.code) || event.metaKey) return;
    if (!event.ctrlKey && !event.altKey) event.preventDefault();
    this.#buttons.set(event.code, true);
  }

  #keyUp(event: KeyboardEvent): void {
    // macOS does not report keys that are released while Command is down.
    if (event.key === "Meta") this.#releaseAll();
    this.#buttons.set(event.code, false);
  }

  #mouseDown(event: MouseEvent): void {
    if (this.#wantsMouse && !this.captured) void this.capture();
    else if (!this.busy()) this.#setMouse(event, true);
  }

  #setMouse(event: MouseEvent, held: boolean): void {
    const button = mouseButtons[event.button];
    if (button) this.#buttons.set(button, held);
    this.#dragging = held && this.watching;
  }

  #wheelTurn(event: WheelEvent): void {
    this.#turned += event.deltaY / (notch[event.deltaMode] ?? 1);
  }

  #mouseMove(event: MouseEvent): void {
    this.pointer = { x: event.clientX, y: event.clientY };
    if (!this.captured && !this.#dragging) return;
    this.#moved.x += event.movementX;
    this.#moved.y += event.movementY;
  }
}
