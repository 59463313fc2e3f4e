import type { Button, Controls } from "sametick";
import type { Camera } from "./camera.ts";
import type { Spell } from "./scene.ts";
import type { Input } from "./schema.gen";
import { bearing, length, minus, plus, polar, times, type Vec, vec, zero } from "./vec.ts";

interface Binding {
  /** What the spell bar calls the key, and the gamepad's button. */
  readonly key: string;
  readonly pad: string;
  readonly buttons: readonly Button[];
}

const bindings: Readonly<Record<string, Binding>> = {
  Fireball: { key: "LMB", pad: "RT", buttons: ["MouseLeft", "PadRightTrigger"] },
  "Ice spikes": { key: "Q", pad: "RB", buttons: ["KeyQ", "PadRightBumper"] },
  Orb: { key: "E", pad: "Y", buttons: ["KeyE", "PadY"] },
  Flash: { key: "R", pad: "↑", buttons: ["KeyR", "PadUp"] },
  Blink: { key: "Shift", pad: "LT", buttons: ["ShiftLeft", "ShiftRight", "PadLeftTrigger"] },
  Barrier: { key: "F", pad: "B", buttons: ["KeyF", "PadB"] },
  Melee: { key: "RMB", pad: "X", buttons: ["MouseRight", "PadX", "PadRightStick"] },
};

/** Each spell is also on the digit of its place in the table, so a new one can be cast. */
export function bindingOf({ name }: Spell, index: number): Binding {
  const digit = String(index + 1);
  const { key = digit, pad = digit, buttons = [] } = bindings[name] ?? {};
  return { key, pad, buttons: [...buttons, `Digit${digit}`] };
}

/** In metres: how far a stick aims at full tilt, and the furthest aim that the input can hold. */
const [stickReach, longestReach] = [12, 32];

/** The camera moves this share of the way toward the aim. */
const leadShare = 0.22;

/** Reads the keys, the mouse and the gamepad. Whichever of the mouse and the sticks moved last does the aiming. */
export class Hands {
  usingPad = false;
  /** From the wizard's chest to the aimed point. */
  aim = vec(stickReach / 2, 0);
  /** How far the camera should look ahead. */
  lead = zero;
  #pointer: Vec | undefined;

  constructor(
    private readonly controls: Controls,
    private readonly camera: Camera,
    private readonly spells: readonly Spell[],
  ) {}

  read(chest: Vec): Input {
    const { controls } = this;
    const keys = controls.axis(["KeyA", "ArrowLeft"], ["KeyD", "ArrowRight"]);
    this.#takeAim(chest);
    return {
      move: keys || controls.stick("left").x,
      jump: controls.down("Space", "KeyW", "ArrowUp", "PadA", "PadLeftBumper"),
      aim: bearing(this.aim),
      reach: Math.min(length(this.aim), longestReach),
      cast: this.spells.map((spell, i) => controls.down(...bindingOf(spell, i).buttons)),
    };
  }

  #takeAim(chest: Vec): void {
    const { controls, camera } = this;
    const [left, right, pointer] = [controls.stick("left"), controls.stick("right"), controls.pointer];
    if (pointer !== this.#pointer) this.usingPad = false;
    else if (length(left) + length(right) > 0) this.usingPad = true;
    this.#pointer = pointer;

    if (this.usingPad) {
      if (length(right) > 0) this.aim = times(vec(right.x, -right.y), stickReach);
      else if (length(left) > 0) this.aim = polar(-bearing(left), stickReach / 2);
      this.lead = times(this.aim, leadShare);
    } else if (pointer) {
      this.aim = minus(camera.toWorld(pointer), chest);
      // Measured on the page. The aim itself moves with the camera, and would drag it further.
      const fromMiddle = plus(
        times(vec(pointer.x, -pointer.y), 1 / camera.zoom),
        vec(-camera.half.x, camera.half.y),
      );
      this.lead = times(fromMiddle, leadShare);
    }
  }
}
