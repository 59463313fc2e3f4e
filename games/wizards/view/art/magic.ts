import { hash } from "../vec.ts";
import { art, ink, oval, repeat, square, star } from "./brush.ts";

const runes = [
  "M-4-6V6M-4-6L4-2L-4 2",
  "M0-6V6M-4-3L4 3",
  "M-4 6L0-6L4 6",
  "M4-6L-4 0L4 6",
  "M-4-6L4 6M4-6L-4 6",
];

/** Most are white and a metre across, to be tinted and scaled. */
export const magicArt = {
  glow: art(square(50), (b) => b.halo(50, "#fff", "#ffffff90", "#ffffff38", "#ffffff10", "#ffffff00")),
  ball: art(square(50), (b) => b.flat("#fff", oval(0, 0, 48))),
  ring: art(
    square(50),
    (b) => b.halo(50, ...Array(8).fill("#ffffff00"), "#ffffff40", "#fff", "#ffffff00"),
    2.5,
  ),
  twinkle: art(square(50), (b) => b.flat("#fff", star(0, 0, 4, 49, 11))),
  rays: art(
    square(50),
    (b) => b.inside(star(0, 0, 11, 50, 14), () => b.halo(50, "#fff", "#fff", "#fff3")),
    3,
  ),
  /** Bright at its right end, which is its origin. */
  streak: art([-100, -50, 0, 50], (b) => {
    for (const half of [48, 34, 20]) b.flat("#ffffff70", `M-100 0L-8 ${-half}Q6 0-8 ${half}Z`);
  }),
  puff: art(
    square(50),
    (b) => {
      const lumps = (lift: number) =>
        repeat(7, (i) =>
          oval(25 * Math.cos(i * 0.9) - lift / 2, 24 * Math.sin(i * 0.9) - lift, 17 + 6 * hash(i)),
        );
      b.flat("#c9c4d6", lumps(0) + oval(0, 0, 25));
      b.inside(lumps(0) + oval(0, 0, 25), () => b.flat("#fff", lumps(10) + oval(0, -8, 20)));
    },
    1.5,
  ),
  rock: art(square(50), (b) => {
    b.line(ink, 16, "M-36-12L-8-38L30-26L38 14L6 38L-28 26Z");
    b.flat("#b9b0c0", "M-36-12L-8-38L30-26L38 14L6 38L-28 26Z");
    b.flat("#fff", "M-36-12L-8-38L30-26L8 4Z");
  }),
  leaf: art(square(50), (b) => b.flat("#fff", "M-48 0Q0-46 48 0Q0 46-48 0Z"), 0.5),
  flame: art([-130, -50, 50, 50], (b) => {
    b.flat("#ff4a1f", "M0-40A40 40 0 0 1 0 40Q-40 42-92 26L-62 16L-128-2L-66-14L-86-32Q-40-42 0-40Z");
    b.flat("#ffa62b", "M4-31A31 31 0 0 1 4 31Q-30 30-58 18L-40 10L-84-2L-40-10L-52-22Q-24-32 4-31Z");
    b.flat("#fff6c2", "M9-21A21 21 0 0 1 9 21Q-14 18-38 0Q-14-18 9-21Z");
  }),
  shard: art([-60, -22, 60, 22], (b) => {
    b.line("#24468f", 6, "M55 0L-24-16L-54 0L-24 16Z");
    b.flat("#6fd0ff", "M55 0L-24-16L-54 0L-24 16Z");
    b.flat("#f0fdff", "M55 0L-24-16L-54 0Z");
  }),
  slash: art([-10, -50, 50, 50], (b) => b.flat("#fff", "M-6-48C64-36 64 36-6 48C42 26 42-26-6-48Z"), 2),
  sigil: art(
    square(50),
    (b) => {
      b.line("#fff", 2.5, oval(0, 0, 47) + oval(0, 0, 30));
      b.line("#fff", 2, "M0-30L26 15H-26ZM0 30L26-15H-26Z");
      for (const rune of [...runes, ...runes]) {
        b.context.rotate(Math.PI / runes.length);
        b.context.translate(0, 38.5);
        b.line("#fff", 1.8, rune);
        b.context.translate(0, -38.5);
      }
    },
    2,
  ),
  /** Upright, 3 m by 0.6 m within its glow. */
  wall: art([-45, -165, 45, 165], (b) => {
    const slab = "M0-152L30-128V128L0 152L-30 128V-128Z";
    for (const width of [26, 16]) b.line("#ffffff28", width, slab);
    b.flat("#c0c0c0b0", slab);
    b.line("#fff", 6, slab);
    b.context.scale(2.6, 2.6);
    b.context.translate(0, -57);
    for (const rune of runes) {
      b.context.translate(0, 19);
      b.line("#fff", 1.8, rune);
    }
  }),
  reticle: art(square(50), (b) => {
    const marks = `${oval(0, 0, 24)}M0-42V-24M0 42V24M-42 0H-24M42 0H24`;
    b.line(ink, 15, marks);
    b.line("#fff", 7, marks);
  }),
};
