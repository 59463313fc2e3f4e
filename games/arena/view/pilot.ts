import type { Controls } from "sametick";
import { MathUtils, type Vector3Like } from "three";
import type { Input } from "./schema.gen";

const radiansPerPixel = 0.0022;
/** In radians a second. */
const stickTurn = 3.6;
const keyTurn = 2.2;

/** Turns devices into input. It keeps the direction of view, so that looking round never waits for a tick. */
export class Pilot {
  yaw = 0;
  pitch = 0;

  constructor(
    private readonly controls: Controls,
    private readonly maxPitch: number,
  ) {
    controls.captureMouse();
  }

  read(dt: number): Input {
    const { controls } = this;
    this.#turn(dt);
    const stick = controls.stick("left");
    return {
      right: MathUtils.clamp(controls.axis("KeyA", "KeyD") + stick.x, -1, 1),
      forward: MathUtils.clamp(controls.axis("KeyS", "KeyW") - stick.y, -1, 1),
      yaw: this.yaw,
      pitch: this.pitch,
      fire: controls.down("MouseLeft", "PadRightTrigger"),
      reload: controls.down("KeyR", "PadX"),
      jump: controls.down("Space", "PadA"),
      dash: controls.down("ShiftLeft", "ShiftRight", "PadLeftBumper", "PadB"),
      shield: controls.down("KeyE", "MouseRight", "PadLeftTrigger"),
    };
  }

  get wantsScores(): boolean {
    return this.controls.down("Tab", "PadBack");
  }

  /** Looks from a place toward the middle of the map. */
  faceInward(from: Vector3Like): void {
    this.yaw = Math.atan2(from.x, from.z);
    this.pitch = 0;
  }

  #turn(dt: number): void {
    const { look } = this.controls;
    const stick = this.controls.stick("right");
    // Squaring the stick's travel leaves most of it for fine aim.
    const rate = Math.hypot(stick.x, stick.y) * stickTurn;
    const right = stick.x * rate + this.controls.axis("ArrowLeft", "ArrowRight") * keyTurn;
    const down = (stick.y * rate + this.controls.axis("ArrowUp", "ArrowDown") * keyTurn) * 0.6;
    this.yaw = (this.yaw - look.x * radiansPerPixel - right * dt) % (2 * Math.PI);
    this.pitch = MathUtils.clamp(
      this.pitch - look.y * radiansPerPixel - down * dt,
      -this.maxPitch,
      this.maxPitch,
    );
  }
}
