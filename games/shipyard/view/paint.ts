export type Pen = CanvasRenderingContext2D;

export const colours = {
  ink: "#0d1128",
  frame: "#2f3659",
  steel: "#7c87a8",
  silver: "#c3cbdd",
  enamel: "#f4ecd8",
  core: "#ff3347",
  flame: "#58b8ff",
  fire: "#ff7a29",
  cannon: "#ffb62e",
  gun: "#7dff8a",
  torpedo: "#f06bff",
};

/** None is red, which is the core's. */
export const liveries = "#35b4f2 #f5902b #7bc93c #c07cf5 #f573b9 #e8dc45 #6a7dff #27d6b0".split(" ");

export function penOf(canvas: HTMLCanvasElement, opaque = false): Pen {
  const pen = canvas.getContext("2d", { alpha: !opaque });
  if (!pen) throw new Error("this browser has no 2D canvas");
  return pen;
}

/** Paints a picture to keep. The pen starts in the middle, and its unit is `scale` pixels. */
export function picture(width: number, height: number, scale: number, paint: (pen: Pen) => void) {
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [width * scale, height * scale];
  const pen = penOf(canvas);
  pen.setTransform(scale, 0, 0, scale, canvas.width / 2, canvas.height / 2);
  pen.lineJoin = "round";
  paint(pen);
  return canvas;
}

/** Fills a disc with colours that run from its middle to its edge. */
export function haze(pen: Pen, x: number, y: number, radius: number, ...stops: string[]): void {
  const gradient = pen.createRadialGradient(x, y, 0, x, y, radius);
  for (const [i, stop] of stops.entries()) gradient.addColorStop(i / (stops.length - 1), stop);
  pen.fillStyle = gradient;
  pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
}

/** A soft light with a white-hot middle. */
export const glow = (colour: string) =>
  picture(2, 2, 32, (pen) => haze(pen, 0, 0, 1, "#fff", colour, `${colour}60`, `${colour}1c`, `${colour}00`));

/** Fills an SVG path, and outlines it in ink if `outline` is a width. */
export function fill(pen: Pen, colour: string, path: string, outline = 0): void {
  const shape = new Path2D(path);
  [pen.fillStyle, pen.strokeStyle, pen.lineWidth] = [colour, colours.ink, outline];
  if (outline) pen.stroke(shape);
  pen.fill(shape);
}

export const box = (x: number, y: number, width: number, height: number) =>
  `M${x} ${y}h${width}v${height}h${-width}z`;

export const disc = (x: number, y: number, r: number) =>
  `M${x - r} ${y}a${r} ${r} 0 1 1 ${2 * r} 0a${r} ${r} 0 1 1 ${-2 * r} 0z`;
