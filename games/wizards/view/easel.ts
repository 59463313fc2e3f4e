import type { Quality } from "sametick";
import { OrthographicCamera, Scene, WebGLRenderer } from "three";
import type { Camera } from "./camera.ts";
import type { Layer } from "./layer.ts";

/** A larger window stretches the picture. The low figure is what a software renderer can fill. */
const mostPixels = { low: 800 * 450, high: 2560 * 1440 };

/** The canvas, on which layers are drawn in order. */
export class Easel {
  readonly #renderer: WebGLRenderer;
  readonly #scene = new Scene();
  readonly #lens = new OrthographicCamera();

  constructor(
    root: HTMLElement,
    private readonly quality: Quality,
    layers: readonly Layer[],
  ) {
    // Edges are smooth without multisampling, since every one is a picture's.
    const canvas = root.appendChild(document.createElement("canvas"));
    const context = canvas.getContext("webgl2", { alpha: false, antialias: false });
    if (!context) throw new Error("Wizards needs WebGL 2, which this browser does not offer");
    this.#renderer = new WebGLRenderer({ canvas, context });
    this.#renderer.sortObjects = this.#renderer.autoClearColor = false;
    this.#scene.add(...layers.map(({ mesh }) => mesh));
  }

  show({ centre, half, zoom }: Camera): void {
    const [width, height] = [2 * half.x * zoom, 2 * half.y * zoom];
    const density = Math.min(devicePixelRatio, Math.sqrt(mostPixels[this.quality] / (width * height)));
    const [across, down] = [Math.round(width * density), Math.round(height * density)];
    const canvas = this.#renderer.domElement;
    if (canvas.width !== across || canvas.height !== down) this.#renderer.setSize(across, down, false);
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
