import { hash } from "../vec.ts";
import { type Art, art, type Brush, ink, oval, repeat, star } from "./brush.ts";

/** A ball of leaves, a metre in radius. A bush is several. */
const foliage = (seed: number, berry: string) =>
  art([-112, -112, 112, 112], (b) => {
    const clump = (x: number, y: number, radius: number, count: number) =>
      oval(x, y, radius) +
      repeat(count, (i) => {
        const angle = (2 * Math.PI * (i + 0.5 * hash(seed, i))) / count;
        return oval(
          x + radius * Math.cos(angle),
          y + radius * Math.sin(angle),
          15 + 9 * hash(i, seed, count),
        );
      });
    b.inked("#17604f", clump(0, 0, 82, 16), () => {
      b.flat("#24865a", clump(-4, -22, 66, 13));
      b.flat("#3fae60", clump(-16, -48, 42, 9));
      for (let i = 0; i < 34; i++) {
        const [x, y] = [170 * hash(seed, i, 1) - 90, 160 * hash(seed, i, 2) - 90];
        b.flat(y < -25 ? "#8fdc6c" : "#3fae6090", `M${x} ${y}q2 12 15 12q0-13-15-12Z`);
        if (i % 7 === 0) b.flat(berry, oval(y * 0.8, x * 0.7, 5.5));
      }
    });
  });

export const foliages = [foliage(1, "#ff7d9c"), foliage(2, "#ffe27a"), foliage(3, "#ff7d9c")];

const flower = (colour: string, height: number) =>
  art([-20, -height - 16, 24, 6], (b) => {
    b.line("#2f8f4e", 4, `M0 4Q-4 ${-height / 2} 5 ${-height}M-1-10Q8-14 11-22`);
    b.line(colour, 6, star(5, -height, 5, 9, 3));
    b.flat("#ffcf3d", oval(5, -height, 4));
  });

const tuft = art([-30, -46, 30, 6], (b) =>
  b.flat(
    b.fade(-40, 0, "#c8f07a", "#4fb457"),
    "M-14 5Q-16-14-28-26Q-12-20-7-6Q-10-28-4-44Q2-26 3-8Q8-26 22-36Q14-18 13-4L27-15L16 5Z",
  ),
);

function toadstool(b: Brush, x: number, size: number): void {
  b.inked("#fff0d9", `M${x - 3} 4V${-size}h6V4Z`);
  b.inked("#ff5d62", `M${x - size * 0.7} ${-size}q${size * 0.7} ${-size * 1.2} ${size * 1.4} 0Z`);
  b.flat("#fff", oval(x - size / 5, -size * 1.25, size / 8) + oval(x + size / 4, -size * 1.2, size / 10));
}

const toadstools = art([-32, -48, 36, 8], (b) => {
  toadstool(b, -8, 25);
  toadstool(b, 18, 14);
});

const runestone = art([-40, -104, 40, 16], (b) =>
  b.inked("#9d96bd", "M-30 12L-26-66L-6-96L22-82L31 12Z", () => {
    b.flat("#6f6896", "M8-92L12 14H40V-92Z");
    b.line("#a9fff0", 4, "M-8-66V-22M-8-66L4-55L-8-45L4-32");
    b.flat("#4fb457", oval(-22, 4, 20, 16));
  }),
);

const vine = (seed: number, drop: number) =>
  art([-26, -20, 26, drop + 20], (b) => {
    const sway = (y: number) => 7 * Math.sin(y / 22 + seed);
    b.line("#1f5c4a", 4.5, `M0-18${repeat(drop / 10, (i) => `L${sway(10 * i)} ${10 * i}`)}`);
    for (let y = 6, side = 1; y < drop; y += 15, side = -side)
      b.flat(
        side > 0 ? "#3fa660" : "#2a8257",
        `M${sway(y)} ${y}q${15 * side}-3 ${16 * side} 14q${-15 * side} 0 ${-16 * side}-14Z`,
      );
  });

const root = art([-30, -20, 30, 100], (b) => {
  b.line(ink, 8, "M0-16Q-10 20 2 40");
  b.line(ink, 4.5, "M2 40Q12 62 0 94M-3 22Q-20 36-18 60M5 48Q20 54 22 72");
});

const crystals = art([-34, -24, 34, 70], (b) => {
  b.inked("#9a4fb8", "M6-18L24-14L28 22L20 36L10 22Z");
  b.inked("#e070c0", "M-20-18H6L4 40L-10 64L-21 38Z", () => b.flat("#ffb8e0", "M-22-20H-9L-10 66L-24 38Z"));
});

/** What grows on the grass, and what hangs under an island. The commoner ones are listed more often. */
export const standing: readonly Art[] = [
  ...Array(18).fill(tuft),
  ...[flower("#fff", 34), flower("#ff9bdc", 42), flower("#9fd4ff", 28)].flatMap((kind) => [kind, kind, kind]),
  toadstools,
  toadstools,
  runestone,
];

export const hanging: readonly Art[] = [
  vine(1, 110),
  vine(2, 190),
  vine(4, 70),
  root,
  root,
  root,
  vine(5, 140),
  crystals,
];

/** A dense strand of a curtain of vines, 2 m long. */
const strand = (seed: number) =>
  art([-42, -24, 42, 216], (b) => {
    const leaves = (layer: number, count: number, size: number) =>
      repeat(count, (i) => {
        const y = (190 * (i + hash(seed, layer, i))) / count - 8;
        const x = 6 * Math.sin(y / 25 + seed) + 26 * (hash(i, layer, seed) - 0.5) * (1 - (y / 200) ** 3);
        const [across, down] = [size * (hash(i, seed) - 0.5) * 1.6, 1.7 * size];
        return `M${x} ${y}q${size + across} ${down / 3} ${across} ${down}q${-size} ${-down / 2} ${-across} ${-down}Z`;
      });
    b.inked("#17604f", `M-16-8H16L12 150L0 185L-12 150Z${leaves(0, 34, 17)}`);
    b.flat("#24865a", leaves(1, 26, 14));
    b.flat("#3fae60", leaves(2, 16, 11));
    b.flat(
      "#d9b3ff",
      repeat(3, (i) => star(24 * hash(seed, i, 8) - 12, 20 + 55 * (i + hash(seed, i)), 5, 6, 3.5)),
    );
  });

export const strands = [strand(1), strand(2), strand(3)];
