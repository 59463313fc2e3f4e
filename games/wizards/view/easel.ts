import { Canvas, type Page } from "sametick";
import { OrthographicCamera, Scene, WebGLRenderer } from "three";
import type { Camera } from "./camera.ts";
import type { Layer } from "./layer.ts";
import type { Schema } from "./schema.gen";

/** The canvas, on which layers are drawn in order. */
export class Easel {
  readonly #canvas: Canvas;
  readonly #renderer: WebGLRenderer;
  readonly #scene = new Scene();
  readonly #lens = new OrthographicCamera();

  constructor(page: Page<Schema>, layers: readonly Layer[]) {
    this.#canvas = new Canvas(page, { low: 800 * 450, high: 2560 * 1440 });
    const canvas = this.#canvas.element;
    // Edges are smooth without multisampling, since every one is a picture's.
    const context = canvas.getContext("webgl2", { alpha: false, antialias: false });
    if (!context) throw new Error("Wizards needs WebGL 2, which this browser does not offer");
    this.#renderer = new WebGLRenderer({ canvas, context });
    this.#renderer.sortObjects = this.#renderer.autoClearColor = false;
    this.#scene.add(...layers.map(({ mesh }) => mesh));
  }

  show({ centre, half }: Camera): void {
    const { width, height, density } = this.#canvas;
    if (this.#canvas.fit()) this.#renderer.setDrawingBufferSize(width, height, density);
    const [left, right, top, bottom] = [
      centre.x - half.x,
      centre.x + half.x,
      centre.y + half.y,
      centre.y - half.y,
    ];
    Object.assign(this.#lens, { left, right, top, bottom }).updateProjectionMatrix();
    this.#renderer.render(this.#scene, this.#lens);
  }

  stop(): void {
    this.#renderer.dispose();
    this.#renderer.forceContextLoss();
  }
}
