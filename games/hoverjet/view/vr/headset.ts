import type { Page } from "sametick";
import { type Camera, Euler, Group, type Object3D, Vector3, type WebGLRenderer } from "three";
import type { Schema } from "../schema.gen";
import type { Situation } from "../situation.ts";
import type { Ground } from "../world/ground.ts";
import { Controllers } from "./controllers.ts";
import { Door } from "./door.ts";
import { Fade } from "./fade.ts";
import { Notices } from "./notices.ts";
import { Visor } from "./visor.ts";

/** Where a dead pilot watches from: above and behind where they were, and still. */
const vantage = new Vector3(0, 12, 30);

/** The player's headset and controllers, if they have any. */
export class Headset {
  readonly #door: Door;
  readonly #controllers = new Controllers();
  /** Follows the point between the eyes, within the rig. */
  readonly #head = new Group();
  /** All that only a headset shows. */
  readonly #extras = new Group();
  readonly #fade = new Fade();
  readonly #visor: Visor;
  readonly #notices: Notices;
  /** Where the rig last was while the pilot lived. */
  readonly #lastAlive = new Vector3();
  /** Changes when the pilot jumps from one place to another. */
  #whereabouts = "";

  /** `rig` is the play area: it holds `camera`, and is a child of the scene. */
  constructor(
    private readonly page: Page<Schema>,
    private readonly renderer: WebGLRenderer,
    private readonly rig: Object3D,
    private readonly camera: Camera,
    private readonly ground: Ground,
  ) {
    renderer.xr.enabled = true;
    // Its origin is where the head is on entering, so the eye is at the pilot's whether they sit or stand.
    renderer.xr.setReferenceSpaceType("local");
    renderer.xr.addEventListener("sessionend", () => this.#ended());
    this.#door = new Door(page.root, (session) => this.#present(session));
    if (page.watching) this.#door.hide();
    this.#visor = new Visor(this.#head, page.data.rules);
    this.#notices = new Notices(this.#head, page.data.rules);
    rig.add(this.#extras.add(this.#head.add(this.#fade), this.#visor, this.#notices));
    this.#extras.visible = false;
  }

  get presenting(): boolean {
    return this.renderer.xr.isPresenting;
  }

  input(aboard: boolean): Schema["input"] {
    this.#followHead();
    const session = this.renderer.xr.getSession();
    // While the headset's own menu is open, the controllers are the menu's.
    const sources = session?.visibilityState === "visible" ? [...session.inputSources] : [];
    return this.#controllers.read(sources, this.#head.quaternion, aboard);
  }

  wantsInOrOut(): boolean {
    return this.presenting && this.#controllers.boardPressed;
  }

  /** Shows a sentence for a few seconds, such as the reason for a refusal. */
  notify(text: string): void {
    if (text && this.presenting) this.#notices.announce(text);
  }

  /** Call it between placing the rig and rendering. */
  update(now: Situation): void {
    this.#extras.visible = this.presenting;
    if (!this.presenting) return;
    this.#placeRig(now);
    if (now.events.some(({ name, value }) => name === "struck" && value.jet === now.jet?.id))
      this.#fade.hurt();
    this.#fade.update(now.dt);
    this.#visor.update(now);
    this.#notices.update(now, this.#controllers.asksForCard);
  }

  stop(): void {
    this.#door.stop();
  }

  #placeRig({ pilot, jet, vacancy }: Situation): void {
    const { rig } = this;
    const dead = pilot?.state.dead;
    const whereabouts = `${pilot?.life} ${jet?.id} ${jet?.life} ${dead}`;
    if (whereabouts !== this.#whereabouts) {
      if (!this.#whereabouts) this.#lastAlive.copy(rig.position);
      this.#whereabouts = whereabouts;
      this.#fade.cut();
      if (vacancy) this.#face(new Vector3().subVectors(vacancy.jet.state.pos, rig.position));
    }
    // A walker's yaw is smoothed and includes the head's, so the rig cannot take it.
    if (jet) this.#controllers.facing = yawOf(rig);
    else rig.rotation.set(0, this.#controllers.facing, 0);
    if (dead) this.#watch();
    else this.#lastAlive.copy(rig.position);
  }

  #watch(): void {
    const { position, quaternion } = this.rig;
    position.copy(vantage).applyQuaternion(quaternion).add(this.#lastAlive);
    position.y = Math.max(position.y, this.ground.heightAt(position.x, position.z) + vantage.y);
  }

  #face({ x, z }: Vector3): void {
    this.#controllers.facing = Math.atan2(-x, -z);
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
    // three.js would do this itself, but if it fails there the canvas is left with no size.
    await this.renderer.getContext().makeXRCompatible();
    await this.renderer.xr.setSession(session);
    this.#whereabouts = "";
    this.page.runFramesFrom(this.renderer.xr);
  }

  #ended(): void {
    this.page.runFramesFrom();
    this.camera.position.set(0, 0, 0);
    this.camera.quaternion.identity();
  }
}

function yawOf({ quaternion }: Object3D): number {
  return new Euler().setFromQuaternion(quaternion, "YXZ").y;
}
