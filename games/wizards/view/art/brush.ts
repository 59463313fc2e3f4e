// Art is drawn as SVG is, with y down, and in centimetres.

export const ink = "#241634";

type Style = string | CanvasGradient;

/** A picture that is painted when the view starts. */
export interface Art {
  /** Left, top, right and bottom, around the point by which it is placed and turned. */
  readonly box: readonly [number, number, number, number];
  /** Below 1 for what is large or soft, and needs fewer pixels. */
  readonly detail: number;
  paint(brush: Brush): void;
}

export const art = (box: Art["box"], paint: Art["paint"], detail = 1): Art => ({ box, paint, detail });

export const square = (half: number): Art["box"] => [-half, -half, half, half];

export function oval(x: number, y: number, across: number, down = across): string {
  const arc = `A${across} ${down} 0 0 1`;
  return `M${x} ${y - down}${arc} ${x} ${y + down}${arc} ${x} ${y - down}Z`;
}

/** A star, or with equal radii a polygon of twice as many corners. */
export function star(x: number, y: number, points: number, outer: number, inner: number): string {
  const corners = Array.from({ length: 2 * points }, (_, i) => {
    const [angle, radius] = [(Math.PI * i) / points, i % 2 ? inner : outer];
    return `${x + radius * Math.sin(angle)} ${y - radius * Math.cos(angle)}`;
  });
  return `M${corners.join("L")}Z`;
}

export const repeat = (count: number, path: (i: number) => string) =>
  Array.from({ length: count }, (_, i) => path(i)).join("");

/** Paints SVG paths on a canvas. */
export class Brush {
  readonly context: CanvasRenderingContext2D;

  constructor(
    width: number,
    height: number,
    readonly canvas = Object.assign(document.createElement("canvas"), { width, height }),
  ) {
    // It is painted once and then read, which is quicker without a graphics card in between.
    this.context = canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
    this.context.lineCap = this.context.lineJoin = "round";
  }

  /** Paints art so that it fills a rectangle of pixels. */
  place(
    { box: [left, top, right, bottom], paint }: Art,
    x: number,
    y: number,
    width: number,
    height: number,
  ) {
    this.context.resetTransform();
    this.inside(`M${x} ${y}h${width}v${height}H${x}Z`, () => {
      this.context.setTransform(width / (right - left), 0, 0, height / (bottom - top), x, y);
      this.context.translate(-left, -top);
      paint(this);
    });
  }

  flat(style: Style, path: string): void {
    this.context.fillStyle = style;
    this.context.fill(new Path2D(path));
  }

  line(style: Style, width: number, path: string): void {
    Object.assign(this.context, { strokeStyle: style, lineWidth: width }).stroke(new Path2D(path));
  }

  /** An outlined shape, with `shading` kept within it. */
  inked(style: Style, path: string, shading?: () => void): void {
    this.line(ink, 7, path);
    this.flat(style, path);
    if (shading) this.inside(path, shading);
  }

  inside(path: string, paint: () => void): void {
    this.context.save();
    this.context.clip(new Path2D(path));
    paint();
    this.context.restore();
  }

  /** Colours that run evenly from one height to another. */
  fade(top: number, bottom: number, ...colours: string[]): CanvasGradient {
    return spread(this.context.createLinearGradient(0, top, 0, bottom), colours);
  }

  /** Colours that run evenly outward from the origin. */
  halo(radius: number, ...colours: string[]): void {
    this.flat(spread(this.context.createRadialGradient(0, 0, 0, 0, 0, radius), colours), oval(0, 0, radius));
  }
}

function spread(gradient: CanvasGradient, colours: string[]): CanvasGradient {
  colours.forEach((colour, i) => void gradient.addColorStop(i / (colours.length - 1), colour));
  return gradient;
}
