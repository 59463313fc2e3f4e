import { type Controls, Stored } from "sametick";
import type { Input } from "./schema.gen";
import type { Rules } from "./situation.ts";
import { radiansPerPixel, Steering, within } from "./steering.ts";

/** How fast a stick or an arrow key turns a walker's head, in radians a second. */
const headTurn = 2.6;
const steepestLook = 1.4;
/** A pad's stick leads the guns into a turn by up to this angle. */
const padLead = 0.2;

const keptMode = new Stored("localStorage", "hoverjet.steering");

/** Turns the keyboard, the mouse and a gamepad into input, and into the choices that stay in the page. */
export class Hands {
  readonly steering: Steering;
  /** Radians to the left and upward: from the nose in a jet, and from due north on foot. */
  readonly look = { yaw: 0, pitch: 0 };
  inCockpit = false;
  wantsKeyList = true;
  /** Whether the last thing touched was a gamepad. */
  onPad = false;

  constructor(
    private readonly controls: Controls,
    private readonly rules: Rules,
  ) {
    this.steering = new Steering(keptMode.value === "absolute" ? "absolute" : "relative", rules);
    controls.captureMouse();
  }

  get wantsInOrOut(): boolean {
    return this.controls.pressed("KeyF", "PadX");
  }

  get wantsScores(): boolean {
    return this.controls.down("Tab", "PadBack");
  }

  /** Starts afresh, on boarding or on coming to stand somewhere. */
  face(yaw: number): void {
    this.steering.centre();
    Object.assign(this.look, { yaw, pitch: 0 });
  }

  read(dt: number, aboard: boolean): Input {
    const { controls } = this;
    this.#choose();
    const [left, right] = [controls.stick("left"), controls.stick("right")];
    const sideways = controls.axis("KeyA", "KeyD");
    const yawing = aboard && controls.down("ShiftLeft", "ShiftRight");
    const turn = {
      yaw: right.x + controls.axis("ArrowLeft", "ArrowRight") + (yawing ? sideways : 0),
      pitch: controls.axis("ArrowDown", "ArrowUp") - right.y,
    };
    if (aboard) this.#aim(dt);
    else this.#lookRound(turn, dt);
    const { stick } = this.steering;
    return {
      throttle: within(controls.axis("KeyS", "KeyW") - left.y, 1),
      slide: within((yawing ? 0 : sideways) + left.x, 1),
      lift: controls.axis(["KeyC", "PadB"], ["Space", "PadA"]),
      pitch: aboard ? within(stick.pitch + turn.pitch, 1) : 0,
      yaw: aboard ? within(stick.yaw + turn.yaw, 1) : 0,
      roll: aboard ? controls.axis(["KeyQ", "PadLeftBumper"], ["KeyE", "PadRightBumper"]) : 0,
      lookYaw: this.look.yaw,
      lookPitch: this.look.pitch,
      primary: aboard && controls.down("MouseLeft", "PadRightTrigger"),
      secondary: aboard && controls.down("MouseRight", "PadLeftTrigger"),
    };
  }

  #choose(): void {
    const { controls, steering } = this;
    if (controls.pressed("KeyV", "PadY")) this.inCockpit = !this.inCockpit;
    if (controls.pressed("KeyH", "PadUp")) this.wantsKeyList = !this.wantsKeyList;
    if (controls.pressed("KeyM")) {
      steering.mode = steering.mode === "absolute" ? "relative" : "absolute";
      keptMode.value = steering.mode;
      steering.centre();
    }
    const tilted = [controls.stick("left"), controls.stick("right")].some(({ x, y }) => x || y);
    if (tilted && !this.onPad) steering.centre();
    if (tilted) this.onPad = true;
    else if (controls.look.x || controls.look.y || controls.pressed("KeyW")) this.onPad = false;
    // Or an absolute aim would keep the jet circling behind the menu.
    if (!controls.captured) steering.centre();
  }

  #aim(dt: number): void {
    const { controls, steering, rules } = this;
    const pad = controls.stick("right");
    steering.move(controls.look, dt);
    this.look.yaw = within(-steering.right - pad.x * padLead, rules.gunYaw);
    this.look.pitch = within(steering.up - pad.y * padLead, rules.gunPitch);
  }

  #lookRound(turn: { yaw: number; pitch: number }, dt: number): void {
    const { look, controls } = this;
    look.yaw = (look.yaw - controls.look.x * radiansPerPixel - turn.yaw * headTurn * dt) % (2 * Math.PI);
    look.pitch += turn.pitch * headTurn * dt * 0.6 - controls.look.y * radiansPerPixel;
    look.pitch = within(look.pitch, steepestLook);
  }
}
