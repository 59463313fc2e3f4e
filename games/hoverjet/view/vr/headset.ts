import type { Entity, Frame, Host } from "sametick";
import { type Camera, Group, type Object3D, Vector3, type WebGLRenderer } from "three";
import type { Pilot, Schema } from "../schema.gen";
import { Door } from "./door.ts";
import { Fade } from "./fade.ts";
import { Hands } from "./hands.ts";

const up = new Vector3(0, 1, 0);

/** The player's headset and controllers, if they have any. */
export class Headset {
  readonly #door: Door;
  readonly #hands = new Hands();
  readonly #fade = new Fade();
  /** Follows the point between the eyes, within the rig. */
  readonly #head = new Group();
  /** All that only a headset shows. */
  readonly #extras = new Group();
  #situation = "";

  /** `rig` is the play area: it holds `camera`, and is a child of the scene. */
  constructor(
    private readonly host: Host<Schema>,
    private readonly renderer: WebGLRenderer,
    private readonly rig: Object3D,
    private readonly camera: Camera,
  ) {
    renderer.xr.enabled = true;
    // Its origin is where the head is on entering, so the eye is at the pilot's whether they sit or stand.
    renderer.xr.setReferenceSpaceType("local");
    renderer.xr.addEventListener("sessionend", () => this.#ended());
    this.#door = new Door(host.root, (session) => this.#present(session));
    this.#head.add(this.#fade);
    rig.add(this.#extras.add(this.#head));
    this.#extras.visible = false;
  }

  get presenting(): boolean {
    return this.renderer.xr.isPresenting;
  }

  input(_dt: number, seated: boolean): Schema["input"] {
    this.#followHead();
    const session = this.renderer.xr.getSession();
    const sources = session?.visibilityState === "visible" ? [...session.inputSources] : [];
    return this.#hands.read(sources, this.#head.quaternion, seated);
  }

  wantsSeatChange(): boolean {
    return this.presenting && this.#hands.seatPressed;
  }

  notify(_text: string): void {}

  update(frame: Frame<Schema>): void {
    const pilot = frame.entities.pilot.find(({ owner }) => owner === frame.me);
    this.#extras.visible = this.presenting;
    if (!this.presenting || !pilot) return;
    this.#placeRig(pilot);
    this.#fade.update(frame.dt);
  }

  stop(): void {
    this.#door.stop();
  }

  #placeRig({ life, state }: Entity<Pilot>): void {
    const situation = `${life} ${state.jet} ${state.dead}`;
    if (situation !== this.#situation) this.#fade.cut();
    this.#situation = situation;
    if (!state.jet) this.rig.quaternion.setFromAxisAngle(up, this.#hands.facing);
  }

  #followHead(): void {
    const { xr } = this.renderer;
    const space = xr.getReferenceSpace();
    const pose = space && xr.getFrame()?.getViewerPose(space);
    if (!pose) return;
    this.#head.position.copy(pose.transform.position);
    this.#head.quaternion.copy(pose.transform.orientation);
  }

  async #present(session: XRSession): Promise<void> {
    await this.renderer.xr.setSession(session);
    this.#situation = "";
    this.host.runFramesFrom(this.renderer.xr);
  }

  #ended(): void {
    this.host.runFramesFrom();
    this.camera.position.set(0, 0, 0);
    this.camera.quaternion.identity();
  }
}
