import { hash } from "../vec.ts";
import { art, oval, repeat } from "./brush.ts";

const cloud = (seed: number) =>
  art(
    [-520, -250, 520, 50],
    (b) => {
      const heap = (shift: number) =>
        repeat(13, (i) => {
          const radius = 28 + Math.sin((Math.PI * (i + 0.5)) / 13) ** 2 * (50 + 75 * hash(seed, i));
          return oval(72 * (i - 6) + shift, 20 - radius * 0.8 + shift * 1.3, radius * 1.2, radius);
        }) + oval(shift, 14 + shift, 505, 28);
      b.inside(heap(0), () => {
        b.flat(b.fade(-230, 40, "#fff3e4", "#ffd0c4"), heap(0));
        b.flat(b.fade(-200, 40, "#ffd6d2", "#e6a2c4", "#b98ac8"), heap(20));
      });
    },
    0.5,
  );

const tower =
  "M-46 0L-36-210H-52V-236H52V-210H36L46 0ZM-62-236Q-14-290 0-390Q14-290 62-236ZM40-110H84V-170H40ZM50-170L72-240L94-170Z";

const isle = (seed: number, crown = "") =>
  art(
    [-340, crown ? -400 : -150, 340, 380],
    (b) => {
      const crags = repeat(15, (i) => {
        const depth = (1 - Math.abs(i - 7) / 8) * (i % 2 ? 250 + 120 * hash(seed, i) : 220);
        return `L${280 - 40 * i + 20 * hash(i, seed)} ${depth + 20}`;
      });
      const trees = repeat(6, (i) => {
        const [x, height] = [520 * hash(seed, i, 3) - 260, 70 + 70 * hash(seed, i, 4)];
        return `M${x - 30} 0L${x} ${-height}L${x + 30} 0Z`;
      });
      b.flat("#55509f", trees + crown);
      if (crown) b.flat("#ffe9a8", oval(0, -170, 9, 17) + oval(4, -80, 8, 15));
      b.flat(b.fade(0, 360, "#5b4b9c", "#8a62ae"), `M320 0${crags}L-320 0Z`);
      b.inside(`M320 0${crags}L-320 0Z`, () =>
        b.flat("#ffb0c028", "M-330 0H-120L-150 90L-70 170L-60 380H-330Z"),
      );
      b.flat("#6572b4", "M-328 6Q-200-34 0-26Q200-30 328 6Q200 26 90 14Q-60 34-160 16Q-260 26-328 6Z");
      if (seed % 2) b.flat(b.fade(0, 370, "#e5e6ffc0", "#e5e6ff00"), "M150 0h30l10 370h-46Z");
    },
    0.45,
  );

export const clouds = [cloud(1), cloud(2), cloud(5)];
export const isles = [isle(2, tower), isle(3), isle(6)];

export const moon = art(
  [-250, -250, 250, 250],
  (b) => {
    b.halo(250, "#ffe9e0", "#ffe9e090", "#ffd9e828", "#ffd9e800");
    b.flat("#fff4e2", oval(0, 0, 120));
    b.flat("#f2d5d6", oval(-40, -34, 28) + oval(44, 30, 36) + oval(-30, 62, 16) + oval(38, -62, 13));
  },
  0.7,
);

/** Its sides match, so that it can be laid end to end. */
export const cloudBank = art(
  [-800, -200, 800, 100],
  (b) => {
    const billows = (sink: number) =>
      `${repeat(17, (i) =>
        oval(114.3 * (i - 8) + sink / 2, sink + 10 - 70 * hash(i % 14), 75 + 50 * hash(i % 14, 1)),
      )}M-900 ${sink}H900V200H-900Z`;
    b.flat("#fff", billows(0));
    b.inside(billows(0), () => b.flat(b.fade(-150, 80, "#fbe6ec", "#e9cfe6"), billows(22)));
  },
  0.5,
);

/** Fills in below a bank. */
export const cloudDepth = art([-800, 0, 800, 100], (b) => b.flat("#e9cfe6", oval(0, 0, 900)), 0.1);
