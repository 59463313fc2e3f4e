import { box, colours, disc, fill, haze, type Pen, picture } from "./paint.ts";
import { add, dice, origin, quarter, turn, type Vec } from "./plane.ts";

/** A module as it is drawn: in cells from the core, with `wear` from 0 to 3. */
export interface Piece extends Vec {
  readonly name: string;
  readonly facing: number;
  readonly wear: number;
}

/** A picture, its size in metres, and where its middle is on the body that it shows. */
export interface Sprite {
  readonly image: HTMLCanvasElement;
  readonly size: Vec;
  readonly middle: Vec;
}

/** The art below is drawn on a cell of this many units, facing up, with y down. */
const cell = 32;
const { ink, frame, steel, silver, enamel } = colours;
const [light, shade] = ["#ffffff55", "#0d112848"];
const rivets = [-11, 11].flatMap((x) => [disc(x, -11, 1.3), disc(x, 11, 1.3)]).join("");

type Layer = [colour: string, path: string, outline?: number];

const rocket: Layer[] = [
  [colours.torpedo, "M-6 3L-12 15H12L6 3z", 2.5],
  [enamel, box(-6.5, -9, 13, 21), 2.5],
  [colours.torpedo, "M-6.5-9Q-6-19 0-23 6-19 6.5-9z", 2.5],
  [shade, box(2.5, -9, 4, 21) + box(-6.5, -3, 9, 2)],
];

const art: Record<string, (livery: string) => Layer[]> = {
  core: () => [
    [enamel, "M-7-15H7L15-7V7L7 15H-7L-15 7V-7z", 2],
    ["#a3122f", disc(0, 0, 11), 3],
    [colours.core, disc(0, -0.8, 9.2)],
    ["#ff9d8a", disc(0, -1, 5)],
    ["#fff", disc(-1, -2, 2.2)],
  ],
  hull: () => [
    [enamel, box(-5, -16, 10, 32)],
    [shade, box(-7, -16, 2, 32) + box(5, -16, 2, 32) + box(-3, -4, 6, 2) + box(-3, 1, 6, 2)],
  ],
  armour: (livery) => [
    [frame, "M-8-14H8L14-8V8L8 14H-8L-14 8V-8z", 2],
    [silver, "M-14 8V-8L-8-14H8L14-8 0 0z"],
    [steel, "M-6-10H6L10-6V6L6 10H-6L-10 6V-6z"],
    [livery, "M-7-6H7V1Q6 6 0 9-6 6-7 1z", 2],
  ],
  engine: (livery) => [
    [steel, "M-6 6H6L12 20H-12z", 2.5],
    [colours.flame, box(-11, 17, 22, 3)],
    [livery, box(-14, -6, 28, 11), 2],
    [enamel, "M-10 9V-7Q-10-15 0-15T10-7V9z", 2.5],
    [shade, box(6, -9, 4, 18) + box(-10, 6, 16, 3)],
    ["#1f6fd6", "M0-11L7-2H2.5V4H-2.5V-2H-7z"],
  ],
  cannon: (livery) => [
    [livery, disc(0, 3, 12), 2.5],
    [silver, box(-3.5, -20, 7, 20), 2.5],
    [colours.cannon, box(-5.5, -23, 11, 6), 2.5],
    [colours.cannon, "M-6-6H6L9 0V8L5 12H-5L-9 8V0z", 2.5],
    [light, "M-6-6H0V12H-5L-9 8V0z"],
    [ink, disc(0, 4, 3)],
  ],
  gun: (livery) => [
    [silver, box(-7.5, -20, 3, 20) + box(-1.5, -23, 3, 23) + box(4.5, -20, 3, 20), 2.5],
    [livery, box(-14, 2, 28, 9), 2],
    [colours.gun, `${box(-9, -14, 18, 3)}M-9-4H9V9L5 14H-5L-9 9z`, 2.5],
    [ink, box(-5, 0, 10, 2) + box(-5, 4, 10, 2) + box(-5, 8, 10, 2)],
  ],
  torpedo: (livery) => [[livery, box(-13, -11, 5, 20) + box(8, -11, 5, 20), 2], ...rocket],
};

/** A torpedo in flight. */
export function paintRocket(): Sprite {
  const image = picture(48, 48, 1, (pen) => {
    for (const layer of rocket) fill(pen, ...layer);
  });
  return { image, size: { x: 1.3, y: 1.8 }, middle: origin };
}

/** Paints modules as one craft: corners that stick out are cut, and those that turn in get a fairing. */
export function paintShip(pieces: readonly Piece[], livery: string, pixelsPerCell: number): Sprite {
  const [xs, ys] = [pieces.map(({ x }) => x), pieces.map(({ y }) => y)];
  const least = pieces.length ? { x: Math.min(...xs), y: Math.min(...ys) } : origin;
  const span = add({ x: Math.max(least.x, ...xs), y: Math.max(least.y, ...ys) }, least, -1);
  // Barrels and nozzles reach out of their cells.
  const [size, middle] = [add(span, { x: 1.6, y: 1.6 }), add(least, span, 0.5)];
  const taken = new Set(pieces.map(({ x, y }) => `${x} ${y}`));
  const outlines = pieces.map((piece) => outline(piece, taken));
  const image = picture(size.x * cell, size.y * cell, pixelsPerCell / cell, (pen) => {
    pen.translate(-middle.x * cell, middle.y * cell);
    const [plates, fairings] = [outlines.map(({ plate }) => plate), outlines.map(({ fairing }) => fairing)];
    // A rim of the player's colour tells ships apart at any distance.
    [pen.strokeStyle, pen.lineWidth] = [livery, 8];
    pen.stroke(new Path2D(plates.join("") + fairings.join("")));
    fill(pen, livery, fairings.join(""), 3);
    fill(pen, ink, plates.join(""), 3);
    for (const [i, piece] of pieces.entries()) paintPlate(pen, piece, livery, plates[i] ?? "");
    for (const piece of pieces) paintModule(pen, piece, livery);
  });
  return { image, size, middle };
}

/** A piece's plate and fairings, as paths. */
function outline({ x, y }: Piece, taken: Set<string>) {
  const [corners, fairings]: [string[], string[]] = [[], []];
  for (let side = 0; side < 4; side++) {
    const at = (right: number, up: number) => add({ x, y }, turn({ x: right, y: up }, -side * quarter));
    const has = (p: Vec) => taken.has(`${Math.round(p.x)} ${Math.round(p.y)}`);
    const points = (...all: Vec[]) => all.map((p) => `${p.x * cell} ${-p.y * cell}`).join(" ");
    const [above, beside] = [has(at(0, 1)), has(at(1, 0))];
    const cut = above || beside ? 0 : 0.3;
    corners.push(points(at(0.5 - cut, 0.5), at(0.5, 0.5 - cut)));
    if (above && beside && !has(at(1, 1)))
      fairings.push(`M${points(at(0.5, 0.5), at(0.5, 1.2), at(1.2, 0.5))}z`);
  }
  return { plate: `M${corners.join(" ")}z`, fairing: fairings.join("") };
}

function paintPlate(pen: Pen, { name, x, y }: Piece, livery: string, plate: string): void {
  fill(pen, livery, plate);
  if (name !== "hull" && name !== "core") fill(pen, `${frame}80`, plate);
  pen.save();
  pen.clip(new Path2D(plate));
  pen.translate(x * cell, -y * cell);
  fill(pen, "#ffffff30", "M-16-16H16L14-14H-14V14L-16 16z");
  fill(pen, shade, `M16 16H-16L-14 14H14V-14L16-16z${rivets}`);
  pen.restore();
}

function paintModule(pen: Pen, { name, x, y, facing, wear }: Piece, livery: string): void {
  pen.save();
  pen.translate(x * cell, -y * cell);
  pen.rotate(facing * quarter);
  for (const layer of art[name]?.(livery) ?? []) fill(pen, ...layer);
  pen.globalCompositeOperation = "source-atop";
  const roll = dice(x * 9 + y);
  for (let scar = 0; scar < wear; scar++) {
    pen.rotate(1.5 + roll());
    haze(pen, 6, 5, 15, "#1c0e12c0", "#1c0e1250", "#120a1000");
    fill(pen, wear > 1 ? colours.fire : ink, "M15 9L8 3 6 6-2 0 5 9 8 6z", 1.5);
  }
  pen.restore();
}
