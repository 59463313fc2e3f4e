import { font, palette, rem } from "./palette.ts";
import type { Point, Sizes } from "./picture.ts";

export interface Paint {
  colour: string;
  alpha?: number;
  /** Of a line, in metres. A shape without one is filled. */
  width?: number;
  dashed?: boolean;
}

/** Draws on a canvas in the field's metres. */
export class Brush {
  readonly #context: CanvasRenderingContext2D;
  #scale = 1;
  #typeSize = 1;
  /** The labels of this frame, so that a later one can stand clear of them. */
  #labels: { x: number; y: number; width: number }[] = [];

  constructor(
    readonly canvas: HTMLCanvasElement,
    readonly sizes: Sizes,
  ) {
    const context = canvas.getContext("2d", { alpha: false });
    if (!context) throw new Error("this browser cannot draw on a canvas");
    this.#context = context;
  }

  /** Starts a frame, at the size that the canvas has on the page. */
  clear(): void {
    const { canvas, sizes } = this;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((size) =>
      Math.round(size * devicePixelRatio),
    ) as [number, number];
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
      this.#typeSize = Math.min(rem() * 0.8 * devicePixelRatio, height / 11);
    }
    this.#scale = width / (2 * sizes.halfWidth);
    this.#labels = [];
    Object.assign(this.#context, {
      globalAlpha: 1,
      fillStyle: palette.ground,
      lineCap: "round",
      lineJoin: "round",
    });
    this.#context.fillRect(0, 0, width, height);
  }

  /** Returns the place in the field of a pointer. */
  placeOf({ clientX, clientY }: PointerEvent): Point {
    const { x, y, width, height } = this.canvas.getBoundingClientRect();
    return {
      X: (((clientX - x) / width) * 2 - 1) * this.sizes.halfWidth,
      Y: (1 - ((clientY - y) / height) * 2) * this.sizes.halfHeight,
    };
  }

  circle(at: Point, radius: number, paint: Paint): void {
    this.#context.beginPath();
    this.#context.arc(...this.#pixel(at), radius * this.#scale, 0, 2 * Math.PI);
    this.#finish(paint);
  }

  path(points: Point[], paint: Paint): void {
    this.#context.beginPath();
    for (const point of points) this.#context.lineTo(...this.#pixel(point));
    this.#finish(paint);
  }

  arrow(from: Point, to: Point, paint: Paint): void {
    const angle = Math.atan2(from.Y - to.Y, from.X - to.X);
    const barb = (turn: number) => ({
      X: to.X + 0.25 * Math.cos(angle + turn),
      Y: to.Y + 0.25 * Math.sin(angle + turn),
    });
    this.path([from, to, barb(0.55), to, barb(-0.55)], paint);
  }

  letter(text: string, at: Point, size: number, colour: string): void {
    this.#write(text, ...this.#pixel(at), `700 ${size * this.#scale}px ${font}`, colour, 1);
  }

  /** Writes on a plaque that stays within the field, and moves toward the middle if another is in its place. */
  label(text: string, at: Point, colour: string, alpha: number): void {
    const [context, height] = [this.#context, this.#typeSize * 1.55];
    context.font = `600 ${this.#typeSize}px ${font}`;
    const width = context.measureText(text).width + this.#typeSize;
    const within = (value: number, size: number, room: number) =>
      Math.min(Math.max(value, size / 2 + 2), room - size / 2 - 2);
    const [wantedX, wantedY] = this.#pixel(at);
    const x = within(wantedX, width, this.canvas.width);
    let y = within(wantedY, height, this.canvas.height);
    for (const other of this.#labels)
      if (Math.abs(other.x - x) < (other.width + width) / 2 && Math.abs(other.y - y) < height)
        y = other.y + Math.sign(at.Y) * (height + 2);
    this.#labels.push({ x, y, width });
    context.beginPath();
    context.roundRect(x - width / 2, y - height / 2, width, height, height / 2);
    this.#finish({ colour, alpha });
    this.#write(text, x, y, context.font, palette.ground, alpha);
  }

  #write(text: string, x: number, y: number, type: string, fillStyle: string, globalAlpha: number): void {
    Object.assign(this.#context, {
      font: type,
      fillStyle,
      globalAlpha,
      textAlign: "center",
      textBaseline: "alphabetic",
    });
    this.#context.fillText(text, x, y + this.#context.measureText("A").actualBoundingBoxAscent / 2);
  }

  #pixel({ X, Y }: Point): [number, number] {
    return [this.canvas.width / 2 + X * this.#scale, this.canvas.height / 2 - Y * this.#scale];
  }

  #finish({ colour, alpha = 1, width, dashed }: Paint): void {
    const context = this.#context;
    context.globalAlpha = Math.min(Math.max(alpha, 0), 1);
    if (width === undefined) {
      context.fillStyle = colour;
      context.fill();
      return;
    }
    context.strokeStyle = colour;
    context.lineWidth = width * this.#scale;
    context.setLineDash(dashed ? [0.13 * this.#scale, 0.13 * this.#scale] : []);
    context.stroke();
  }
}
