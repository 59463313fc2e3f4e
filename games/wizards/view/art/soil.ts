import { cycle, hash } from "../vec.ts";
import { art, type Brush, ink, oval, repeat } from "./brush.ts";

/** The side of the rock's tile, and the length of a strip, in centimetres. Both repeat. */
export const [rockTile, stripLength] = [1400, 400];

const beds = [
  "#a8694a",
  "#bd7f54",
  "#94593f",
  "#c99363",
  "#8a5a55",
  "#a06a58",
  "#75526a",
  "#8c6474",
  "#b0744e",
];

export const rock = art([0, 0, rockTile, rockTile], (b) => {
  const count = 2 * beds.length;
  for (let bed = -2; bed <= count; bed++) {
    const key = (bed + count) % count;
    const seam = repeat(41, (i) => {
      const phase = (2 * Math.PI * i) / 40;
      const wave = 26 * Math.sin(phase) + 13 * Math.sin(3 * phase + 6 * hash(key)) + 9 * hash(key, i % 40);
      return `${i ? "L" : "M"}${(i * rockTile) / 40} ${((bed + 0.5 * hash(key, 99)) * rockTile) / count + wave}`;
    });
    b.flat(cycle(beds, key), `${seam}V${2 * rockTile}H0Z`);
    b.line("#3a1c3038", 4, seam);
  }
  for (let i = 0; i < 420; i++) {
    const size = i < 46 ? 11 + 17 * hash(i) : 2 + 4 * hash(i);
    const [x = 0, y = 0] = [1, 2].map((axis) => 1.5 * size + (rockTile - 3 * size) * hash(i, axis));
    if (i < 46) stone(b, x, y, size);
    else b.flat(i % 2 ? "#ffe2b040" : "#3a1c3040", oval(x, y, 1.4 * size, size));
  }
});

function stone(b: Brush, x: number, y: number, size: number): void {
  const shape = `${repeat(7, (i) => {
    const radius = size * (0.75 + 0.3 * hash(x, i));
    return `${i ? "L" : "M"}${x + 1.25 * radius * Math.cos(i * 0.9)} ${y + 0.85 * radius * Math.sin(i * 0.9)}`;
  })}Z`;
  b.line("#3a1c3070", 7, shape);
  b.flat("#8b7789", shape);
  b.inside(shape, () => b.flat("#b5a0a8", oval(x - size / 4, y - size / 2, 1.2 * size, 0.8 * size)));
}

const strip = (top: number, bottom: number, paint: (b: Brush) => void) =>
  art([0, top, stripLength, bottom], paint);
const band = (top: number, bottom: number) => `M0 ${top}H${stripLength}V${bottom}H0Z`;
const scallops = (depth: number, count: number) =>
  band(-20, depth) +
  repeat(count + 1, (i) =>
    oval((i * stripLength) / count, depth, 260 / count, 6 + 15 * hash(i % count, depth)),
  );

/** Strips that are laid along the ground's edge, which is at height 0, with the ground below. */
export const strips = {
  turf: strip(-10, 115, (b) => {
    b.flat(b.fade(60, 112, "#55302ecc", "#55302e00"), band(0, 115));
    b.flat("#5e3831", scallops(66, 7));
    for (let i = 0; i < 14; i++) b.flat("#8a5a45", oval(10 + 380 * hash(i, 5), 52 + 26 * hash(i, 6), 5, 3));
    b.flat("#2c2230", scallops(31, 16));
    b.flat("#35944f", scallops(26, 16));
    b.flat("#6cc954", scallops(9, 20));
  }),
  blades: strip(-30, 12, (b) => {
    const leaf = (i: number) =>
      `M${8 * i - 6} 6l${14 * hash(i % 50, 7) - 1} ${-13 - 17 * hash(i % 50)}L${8 * i + 6} 6Z`;
    b.flat(b.fade(-22, 8, "#d7f58a", "#9be063", "#6cc954"), repeat(52, leaf) + band(-4, 8));
  }),
  shade: strip(-10, 160, (b) =>
    b.flat(b.fade(0, 155, "#35205ab8", "#35205a50", "#35205a00"), band(-10, 160)),
  ),
  scorch: strip(-10, 80, (b) => {
    b.flat(b.fade(0, 72, "#1d1220f0", "#24141fa0", "#24141f00"), band(-10, 80));
    const crack = (i: number) => `M${20 + 40 * i} 0l${16 * hash(i) - 8} 20l8 8l-9 ${8 + 26 * hash(i, 2)}`;
    b.line("#1d1220b0", 3.5, repeat(10, crack));
  }),
  outline: strip(-12, 12, (b) => b.flat(ink, band(-4, 4))),
};
