import type { FlyingCamera } from "sametick";
import { MathUtils, Matrix4, type PerspectiveCamera, Quaternion, Vector3, type Vector3Like } from "three";
import { fieldOfView } from "./framing.ts";
import type { Fighter, Input, Schema } from "./schema.gen";
import { up, type Walls } from "./solids.ts";

const dashFieldOfView = 84;
const deadFieldOfView = 55;

/** Places the camera: in the player's head, over their remains, or where a watcher flies it. */
export class Eye {
  #roll = 0;

  constructor(
    private readonly camera: PerspectiveCamera,
    private readonly walls: Walls,
    private readonly rules: Schema["data"]["rules"],
  ) {}

  /** Nothing here moves the middle of the picture, which is where shots go. */
  live(me: Fighter, look: Pick<Input, "yaw" | "pitch">, dt: number): void {
    const sideways = me.vel.x * Math.cos(look.yaw) - me.vel.z * Math.sin(look.yaw);
    this.#roll = MathUtils.damp(this.#roll, (-0.012 * sideways) / this.rules.walkSpeed, 10, dt);
    this.camera.position.copy(me.pos).y += this.rules.eyeHeight;
    this.camera.rotation.set(look.pitch, look.yaw, this.#roll);
    this.#zoom(me.dashing ? dashFieldOfView : fieldOfView, dt);
  }

  /** Drifts up, and turns to the killer once the server has said who that was. */
  dead(me: Fighter, killer: Vector3Like | undefined, dt: number): void {
    const { position, quaternion } = this.camera;
    const head = new Vector3().copy(me.pos).addScaledVector(up, this.rules.eyeHeight);
    const above = head.clone().addScaledVector(up, 2.5);
    position.lerp(head.clone().lerp(above, this.walls.reach(head, above) * 0.7), 1 - Math.exp(-3 * dt));
    if (killer) {
      const facing = new Matrix4().lookAt(position, new Vector3().copy(killer).add(up), up);
      quaternion.slerp(new Quaternion().setFromRotationMatrix(facing), 1 - Math.exp(-5 * dt));
    }
    this.#zoom(deadFieldOfView, dt / 4);
  }

  /** Circles the fortress, since there is nothing to see from under it. */
  fallen(me: Fighter, dt: number): void {
    this.camera.position.setFromCylindricalCoords(52, Math.atan2(me.pos.x, me.pos.z) + me.respawn * 0.1, 22);
    this.camera.lookAt(0, -4, 0);
    this.#zoom(deadFieldOfView, dt);
  }

  fly({ position, yaw, pitch }: FlyingCamera): void {
    this.camera.position.copy(position);
    this.camera.rotation.set(pitch, yaw, 0);
    this.#zoom(fieldOfView, Number.POSITIVE_INFINITY);
  }

  #zoom(degrees: number, dt: number): void {
    this.camera.fov = MathUtils.damp(this.camera.fov, degrees, 14, dt);
    this.camera.updateProjectionMatrix();
    this.camera.updateMatrixWorld();
  }
}
