import { MathUtils, Matrix4, type PerspectiveCamera, Quaternion, Vector3, type Vector3Like } from "three";
import type { Pilot } from "./pilot.ts";
import type { Fighter, Schema } from "./schema.gen";
import { up, type Walls } from "./solids.ts";

const fieldOfView = 72;
const dashFieldOfView = 84;

/** Places the camera: in the player's head, or over their remains. */
export class Eye {
  #roll = 0;

  constructor(
    private readonly camera: PerspectiveCamera,
    private readonly walls: Walls,
    private readonly rules: Schema["data"]["rules"],
  ) {}

  /** Nothing here moves the middle of the picture, which is where shots go. */
  live(me: Fighter, pilot: Pilot, dt: number): void {
    const sideways = me.vel.x * Math.cos(pilot.yaw) - me.vel.z * Math.sin(pilot.yaw);
    this.#roll = MathUtils.damp(this.#roll, (-0.012 * sideways) / this.rules.walkSpeed, 10, dt);
    this.camera.position.copy(me.pos).y += this.rules.eyeHeight;
    this.camera.rotation.set(pilot.pitch, pilot.yaw, this.#roll);
    this.#zoom(me.dashing ? dashFieldOfView : fieldOfView, dt);
  }

  /** Drifts up, and turns to the killer, or to the fortress after a fall. */
  dead(me: Fighter, killer: Vector3Like | undefined, dt: number): void {
    const { position, quaternion } = this.camera;
    const head = new Vector3().copy(me.pos).addScaledVector(up, this.rules.eyeHeight);
    const above = head.clone().addScaledVector(up, 2.5);
    position.lerp(head.clone().lerp(above, this.walls.reach(head, above) * 0.7), 1 - Math.exp(-3 * dt));
    const subject = new Vector3().copy(killer ?? up).add(up);
    const facing = new Quaternion().setFromRotationMatrix(new Matrix4().lookAt(position, subject, up));
    quaternion.slerp(facing, 1 - Math.exp(-5 * dt));
    this.#zoom(killer ? 50 : fieldOfView, dt / 4);
  }

  #zoom(degrees: number, dt: number): void {
    this.camera.fov = MathUtils.damp(this.camera.fov, degrees, 14, dt);
    this.camera.updateProjectionMatrix();
    this.camera.updateMatrixWorld();
  }
}
