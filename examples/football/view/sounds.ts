import { synthesise } from "sametick";

const tone = (hertz: number, t: number) => Math.sin(2 * Math.PI * hertz * t);

export const kick = synthesise(
  0.2,
  (t, hiss) => (0.7 * tone(150 - 250 * t, t) + 0.2 * hiss) * Math.exp(-30 * t),
);
export const whistle = synthesise(
  0.4,
  (t) => 0.06 * (tone(2600, t) + tone(2640, t)) * Math.min(1, 20 * (0.4 - t)),
);
export const cheer = synthesise(
  2.5,
  (t, hiss, rumble) => (0.5 * rumble + 0.08 * hiss) * Math.min(5 * t, 1 - t / 2.5),
);
