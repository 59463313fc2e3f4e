import { element } from "../dom.ts";
import type { Quality, Vec2 } from "../sametick.ts";

/** What a canvas needs of the page. */
type Place = { readonly root: HTMLElement; readonly quality: Quality };

/** The most pixels that a canvas holds at each quality. A larger window stretches them. */
type Budget = Readonly<Record<Quality, number>>;

/** The low figures are what a machine without a graphics card can fill. */
const webglBudget: Budget = { low: 800 * 450, high: 3200 * 1800 };
const penBudget: Budget = { low: 1440 * 810, high: 2560 * 1440 };

/** Text is set at this many pixels and then scaled, since browsers round a small font's size and spacing. */
const typeSize = 32;

/** A canvas that fills the view's root, for a renderer such as three.js. */
export class Canvas {
  readonly element = element("canvas", {});
  readonly #mostPixels: number;
  #measured: { width: number; height: number };
  #fitted = { width: 1, height: 1, density: 0 };

  constructor({ root, quality }: Place, mostPixels: Budget = webglBudget) {
    this.#mostPixels = mostPixels[quality];
    Object.assign(this.element.style, { position: "absolute", inset: "0", width: "100%", height: "100%" });
    root.append(this.element);
    // Measuring in each frame would make the browser lay the page out early.
    const measure = () => ({ width: root.clientWidth || 1, height: root.clientHeight || 1 });
    this.#measured = measure();
    new ResizeObserver(() => {
      this.#measured = measure();
    }).observe(root);
  }

  /** In the page's pixels, as `controls.pointer` is. */
  get width(): number {
    return this.#measured.width;
  }

  get height(): number {
    return this.#measured.height;
  }

  /** The canvas's own pixels in one of the page's: the device's ratio, or less if the quality asks for it. */
  get density(): number {
    return Math.min(devicePixelRatio, Math.sqrt(this.#mostPixels / (this.width * this.height)));
  }

  /** Call it before drawing each frame. If the size or the density has changed, it resizes `element` and returns true. */
  fit(): boolean {
    const { element, width, height, density } = this;
    const pixels = (length: number) => Math.max(1, Math.floor(length * density));
    const was = this.#fitted;
    const same = width === was.width && height === was.height && density === was.density;
    // A headset gives the element a size of its own.
    if (same && element.width === pixels(width) && element.height === pixels(height)) return false;
    this.#fitted = { width, height, density };
    [element.width, element.height] = [pixels(width), pixels(height)];
    return true;
  }
}

/** The part of a game's plane that a `Canvas2D` shows, in the game's units. */
export interface Area {
  readonly width: number;
  readonly height: number;
  /** The origin, unless given. */
  readonly centre?: Vec2;
  /** Whether y grows upward. Unless this is set it grows downward, as it does for `controls`. */
  readonly yUp?: boolean;
}

/** A canvas that fills the view's root and is drawn on in the game's units. */
export class Canvas2D extends Canvas {
  readonly pen: CanvasRenderingContext2D;
  #transform = new DOMMatrix();

  constructor(page: Place) {
    super(page, penBudget);
    const pen = this.element.getContext("2d", { alpha: false });
    if (!pen) throw new Error("this browser has no 2D canvas");
    this.pen = pen;
  }

  /** Starts a frame: fits and fills the canvas, and resets the pen so that all of `area` is in sight, as large as fits. */
  begin({ width, height, centre = { x: 0, y: 0 }, yUp = false }: Area, background = "#0b0f1a"): void {
    if (!(width > 0 && height > 0))
      throw new RangeError(`a canvas cannot show an area of ${width} by ${height}: both must be above 0`);
    this.fit();
    const { pen, element } = this;
    pen.reset();
    pen.fillStyle = background;
    pen.fillRect(0, 0, element.width, element.height);
    const zoom = Math.min(element.width / width, element.height / height);
    this.#transform = new DOMMatrix()
      .translate(element.width / 2, element.height / 2)
      .scale(zoom, yUp ? -zoom : zoom)
      .translate(-centre.x, -centre.y);
    pen.setTransform(this.#transform);
    pen.fillStyle = pen.strokeStyle = "white";
    pen.lineWidth = (2 * this.density) / zoom;
  }

  /** Fills a circle, in the pen's fill unless a colour is given. */
  disc(at: Vec2, radius: number, colour = this.pen.fillStyle): void {
    const { pen } = this;
    pen.save();
    pen.fillStyle = colour;
    pen.beginPath();
    pen.arc(at.x, at.y, Math.max(radius, 0), 0, 2 * Math.PI);
    pen.fill();
    pen.restore();
  }

  /** Writes a line, upright, centred on a place and `size` units high, in the pen's fill unless a colour is given. */
  text(text: string, at: Vec2, size: number, colour = this.pen.fillStyle): void {
    const { pen } = this;
    const { a, b, c, d } = pen.getTransform();
    pen.save();
    pen.fillStyle = colour;
    pen.translate(at.x, at.y);
    pen.scale(size / typeSize, (Math.sign(a * d - b * c) * size) / typeSize);
    [pen.font, pen.textAlign, pen.textBaseline] = [`${typeSize}px system-ui, sans-serif`, "center", "middle"];
    pen.fillText(text, 0, 0);
    pen.restore();
  }

  /** The place in the game that the last frame showed at a point of the page, such as `controls.pointer`. */
  toWorld(point: Vec2): Vec2 {
    const { density } = this;
    const { x, y } = this.#transform.inverse().transformPoint({ x: point.x * density, y: point.y * density });
    return { x, y };
  }
}
