import { type Controls, clamp } from "sametick";
import { div, keys } from "./panel.ts";
import type { Input } from "./schema.gen";

/** For so many seconds a key steers at half strength, so that a tap makes a fine correction. */
const gentleStart = 0.12;

export const flightControls = () => [
  div("", ...keys("W S"), " thrust"),
  div("", ...keys("Q E"), " slide"),
  div("", ...keys("A D"), " steer"),
  div("", ...keys("Space"), " fire ahead"),
  div("", ...keys("↑ → ↓ ←"), " fire that way"),
];

/** Returns a function that reads the keyboard and the gamepad in each frame. */
export function pilot(controls: Controls, fullSteer: number): (dt: number) => Input {
  let steering = 0;
  return (dt) => {
    const key = controls.axis(["KeyD", "PadRightBumper"], ["KeyA", "PadLeftBumper"]);
    steering = key ? steering + dt : 0;
    const steer = key * (steering < gentleStart ? 0.5 : 1) - controls.stick("right").x;
    const { x, y } = controls.stick("left");
    const pushed = [-y, x, y, -x].map((tilt) => tilt > 0.4);
    const triggers = [
      "ArrowUp Space PadY PadRightTrigger",
      "ArrowRight PadB",
      "ArrowDown PadA",
      "ArrowLeft PadX",
    ];
    return {
      thrust: ["KeyW", "KeyE", "KeyS", "KeyQ"].map((code, facing) => pushed[facing] || controls.down(code)),
      fire: triggers.map((buttons) => controls.down(...buttons.split(" "))),
      steer: Math.round(clamp(steer, -1, 1) * fullSteer),
    };
  };
}
