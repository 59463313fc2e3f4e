import { element, setText } from "sametick";
import "./door.css";

const mode = "immersive-vr";

/** The button by which a player enters and leaves VR. When it cannot be used, it says why. */
export class Door {
  readonly #button = element("button", { type: "button", disabled: true }, "Enter VR");
  readonly #reason = element("p", { role: "status" });
  readonly #frame = element("div", { className: "vr-door" }, this.#reason, this.#button);
  readonly #running = new AbortController();
  #session: XRSession | undefined;

  /** `present` starts drawing to a session that has been granted. */
  constructor(
    root: HTMLElement,
    private readonly present: (session: XRSession) => Promise<void>,
  ) {
    const door = root.appendChild(this.#frame);
    door.dataset.hud = "vr";
    // The page would take the press as the game's, and capture the mouse or fire.
    door.onmousedown = (event) => event.stopPropagation();
    this.#button.onclick = () => {
      this.#button.blur();
      if (this.#session) end(this.#session);
      else void this.#enter();
    };
    const { signal } = this.#running;
    navigator.xr?.addEventListener("devicechange", () => void this.#check(), { signal });
    void this.#check();
  }

  hide(): void {
    this.#frame.hidden = true;
  }

  stop(): void {
    this.#running.abort();
    if (this.#session) end(this.#session);
  }

  async #check(): Promise<void> {
    const obstacle = await findObstacle();
    if (!this.#session) this.#show("Enter VR", !obstacle, obstacle);
  }

  async #enter(): Promise<void> {
    this.#show("Enter VR", false, "Put on the headset.");
    let session: XRSession | undefined;
    try {
      session = await navigator.xr?.requestSession(mode);
      if (!session) return;
      if (this.#running.signal.aborted) return end(session);
      this.#session = session;
      await this.present(session);
      session.addEventListener("end", () => this.#left(""));
      this.#show("Leave VR", true, "");
    } catch (problem) {
      if (session) end(session);
      const { name, message } = problem as Error;
      const refused = name === "SecurityError" || name === "NotAllowedError";
      this.#left(
        refused ? "The request to use the headset was refused." : `The headset did not start: ${message}`,
      );
    }
  }

  /** The button stays on after a failure, since the player may allow what they refused, or plug a cable in. */
  #left(reason: string): void {
    this.#session = undefined;
    this.#show("Enter VR", true, reason);
  }

  #show(label: string, usable: boolean, reason: string): void {
    setText(this.#button, label);
    setText(this.#reason, reason);
    this.#button.disabled = !usable;
  }
}

/** Returns why VR cannot be entered, or "". */
async function findObstacle(): Promise<string> {
  // Browsers hide WebXR from such a page, so this comes first.
  if (!isSecureContext) return "VR needs a secure address: HTTPS or localhost.";
  if (!navigator.xr) return "This browser has no WebXR.";
  try {
    return (await navigator.xr.isSessionSupported(mode)) ? "" : "No headset was found.";
  } catch {
    return "The browser refused to look for a headset.";
  }
}

function end(session: XRSession): void {
  session.end().catch(() => {}); // It fails only if it has ended already.
}
