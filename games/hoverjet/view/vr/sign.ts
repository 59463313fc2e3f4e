import { CanvasTexture, Mesh, MeshBasicMaterial, PlaneGeometry } from "three";

export const inks = {
  plain: "#edf6ff",
  dim: "#8fa6bf",
  good: "#5ef0c0",
  caution: "#ffc857",
  danger: "#ff6a70",
  track: "#22344a",
  panel: "#08111c",
  glass: "#08111cd0",
};

/** The order in which overlays are drawn, all after the scene. */
export const orders = { markers: 1000, reticle: 1001, words: 1002, fade: 1003 };

const fontOf = (size: number) => `600 ${size}px Inter, system-ui, sans-serif`;

/** A rectangle in the world, facing +Z, that is painted as a canvas is. */
export class Sign extends Mesh<PlaneGeometry, MeshBasicMaterial> {
  readonly pen: CanvasRenderingContext2D;
  #showing: string | undefined;

  /** It is `metres` wide, and has `width` by `height` pixels. */
  constructor(metres: number, width: number, height: number) {
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const map = new CanvasTexture(canvas);
    map.anisotropy = 4;
    super(
      new PlaneGeometry(metres, (metres * height) / width),
      new MeshBasicMaterial({ map, transparent: true, fog: false, toneMapped: false }),
    );
    const pen = canvas.getContext("2d");
    if (!pen) throw new Error("the browser gave no 2D canvas");
    this.pen = pen;
  }

  /** Has it drawn over whatever is nearer, as part of a HUD. */
  overlay(order: number): this {
    this.material.depthTest = this.material.depthWrite = false;
    this.renderOrder = order;
    return this;
  }

  /** Repaints only if `content` has changed, since each painting is sent to the graphics card. */
  paint<T>(content: T, draw: (content: T) => void): void {
    const showing = JSON.stringify(content);
    if (showing === this.#showing) return;
    this.#showing = showing;
    this.pen.reset();
    draw(content);
    if (this.material.map) this.material.map.needsUpdate = true;
  }

  /** Writes a line with its middle at the height `y`, squeezed if it is wider than `room`. */
  write(
    text: string,
    x: number,
    y: number,
    size: number,
    ink: string,
    align: CanvasTextAlign = "center",
    room?: number,
  ): void {
    Object.assign(this.pen, {
      font: fontOf(size),
      fillStyle: ink,
      textAlign: align,
      textBaseline: "middle",
    });
    this.pen.fillText(text, x, y, room);
  }

  /** Writes a centred line on a plate, so that it can be read against sky and ground alike. */
  caption(text: string, x: number, y: number, size: number, ink: string, room: number): void {
    this.pen.font = fontOf(size);
    const width = Math.min(this.pen.measureText(text).width + size, room);
    this.box(x - width / 2, y - 0.72 * size, width, 1.4 * size, inks.glass, size / 3);
    this.write(text, x, y, size, ink, "center", room - size);
  }

  /** Strokes an SVG path, with a dark edge. */
  outline(path: string, ink: string): void {
    for (const [strokeStyle, lineWidth] of [
      [inks.glass, 8],
      [ink, 5.5],
    ]) {
      Object.assign(this.pen, { strokeStyle, lineWidth, lineCap: "round", lineJoin: "round" });
      this.pen.stroke(new Path2D(path));
    }
  }

  box(x: number, y: number, width: number, height: number, ink: string, radius = 6): void {
    this.pen.fillStyle = ink;
    this.pen.beginPath();
    this.pen.roundRect(x, y, width, height, radius);
    this.pen.fill();
  }
}
