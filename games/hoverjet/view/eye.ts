import type { FlyingCamera } from "sametick";
import { Euler, MathUtils, Quaternion, Vector3, type Vector3Like } from "three";
import { attitudeOf, type Look, type Rules, type Situation } from "./situation.ts";
import type { Stage } from "./stage.ts";
import type { Ground } from "./world/ground.ts";

const chase = { offset: new Vector3(0, 4.8, 15.5), stiffness: 7 };
/** The share of the aim's angle by which the head turns after it, so that the reticle stays on the screen. */
const headFollow = { cockpit: 0.22, chase: 0.3 };
/** In degrees. Speed widens it. */
const fieldOfView = { usual: 68, cockpit: 76, rush: 10 };
/** The least height of an outside camera over the ground. */
const clearance = 1.5;

/** Puts the camera at a walker's eyes, in a cockpit, behind a jet, near the wreck of one, or where a watcher flies it. */
export class Eye {
  /** The velocity of what the camera rides on. */
  readonly velocity = new Vector3();
  readonly #trailing = new Quaternion();
  /** The jet that the player sits in, or died in. */
  #followed = 0;
  #shake = 0;

  constructor(
    private readonly stage: Stage,
    private readonly ground: Ground,
    private readonly rules: Rules,
  ) {}

  /** Places the rig. In a headset nothing else may move the view. */
  place(now: Situation, look: Look, inCockpit: boolean): void {
    const { rig } = this.stage;
    const { jet, pilot, dt } = now;
    if (now.cut) this.#followed = 0;
    const wreck = now.entities.jet.find(({ id, state }) => id === this.#followed && state.wrecked);
    this.velocity.copy(jet?.state.vel ?? new Vector3());
    if (jet) {
      const attitude = attitudeOf(jet.state);
      this.#trailing.slerp(attitude, jet.id === this.#followed ? 1 - Math.exp(-chase.stiffness * dt) : 1);
      this.#followed = jet.id;
      rig.quaternion.copy(inCockpit ? attitude : this.#trailing);
      rig.position
        .copy(inCockpit ? this.rules.eye : chase.offset)
        .applyQuaternion(rig.quaternion)
        .add(jet.state.pos);
      if (!inCockpit) this.#keepAboveGround();
    } else if (pilot && !pilot.state.dead && !pilot.state.jet) {
      this.#followed = 0;
      rig.position.copy(pilot.state.pos).y += this.rules.eyeHeight;
      rig.quaternion.setFromAxisAngle(rig.up, look.yaw);
    } else if (wreck) {
      this.#watch(wreck.state.pos, dt);
    } else if (pilot && now.cut) {
      this.#followed = pilot.id;
      this.#watch(pilot.state.pos, Number.POSITIVE_INFINITY);
    }
  }

  /** Puts the camera where a free one is, and keeps that above the ground. */
  fly(free: FlyingCamera): void {
    const { rig, camera } = this.stage;
    rig.position.copy(free.position);
    this.#keepAboveGround();
    free.position = rig.position.clone();
    rig.quaternion.setFromEuler(new Euler(free.pitch, free.yaw, 0, "YXZ"));
    this.velocity.setScalar(0);
    camera.quaternion.identity();
    camera.fov = fieldOfView.usual;
    camera.updateProjectionMatrix();
  }

  /** Turns, shakes and zooms the camera on its rig, for a screen. */
  turnHead(now: Situation, look: Look, inCockpit: boolean): void {
    const { camera } = this.stage;
    for (const { name, value, denied } of now.events) {
      if (denied) continue;
      if (name === "struck" && value.jet === now.jet?.id) this.#shake += value.heavy ? 0.02 : 0.008;
      if (name === "bumped" && value.jet === now.jet?.id) this.#shake += 0.04 * value.force;
    }
    const jolt = () => Math.min(this.#shake, 0.04) * (2 * Math.random() - 1);
    const follow = inCockpit ? headFollow.cockpit : headFollow.chase;
    const [pitch, yaw] = now.jet
      ? [look.pitch * follow, look.yaw * follow]
      : [this.#followed ? 0 : look.pitch, 0];
    camera.quaternion.setFromEuler(new Euler(pitch + jolt(), yaw + jolt(), 0, "YXZ"));
    this.#shake *= Math.exp(-9 * now.dt);

    const rush = fieldOfView.rush * Math.min(1, this.velocity.length() / this.rules.topSpeed);
    const wanted = now.jet && inCockpit ? fieldOfView.cockpit : fieldOfView.usual + rush;
    camera.fov = MathUtils.damp(camera.fov, wanted, 8, now.cut ? 1 : now.dt);
    camera.updateProjectionMatrix();
  }

  /** Draws back from a wreck, and keeps it in the middle of the picture. */
  #watch(pos: Vector3Like, dt: number): void {
    const { rig } = this.stage;
    const back = new Vector3(0, 0, 1).applyQuaternion(this.#trailing).setY(0).setLength(36).setY(14);
    rig.position.lerp(back.add(pos), 1 - Math.exp(-3 * dt));
    this.#keepAboveGround();
    rig.quaternion.setFromRotationMatrix(
      rig.matrix.clone().lookAt(rig.position, new Vector3().copy(pos), rig.up),
    );
  }

  #keepAboveGround(): void {
    const { position } = this.stage.rig;
    position.y = Math.max(position.y, this.ground.heightAt(position.x, position.z) + clearance);
  }
}
