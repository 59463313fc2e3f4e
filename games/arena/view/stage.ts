import { Canvas, type Page } from "sametick";
import {
  DirectionalLight,
  Fog,
  HemisphereLight,
  LinearSRGBColorSpace,
  PerspectiveCamera,
  Scene,
  WebGLRenderer,
} from "three";
import { palette, sun } from "./palette.ts";
import { skyRadius } from "./scenery.ts";
import type { Schema } from "./schema.gen";

/** The canvas, with the scene and camera that are drawn on it. */
export class Stage {
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(70, 1, 0.06, skyRadius * 1.3);
  readonly canvas: Canvas;
  readonly #renderer: WebGLRenderer;

  constructor(page: Page<Schema>) {
    this.canvas = new Canvas(page);
    this.#renderer = new WebGLRenderer({
      canvas: this.canvas.element,
      antialias: page.quality === "high",
      powerPreference: "high-performance",
    });
    this.#renderer.outputColorSpace = LinearSRGBColorSpace;

    const sunlight = new DirectionalLight(palette.sunlight, 1.1);
    sunlight.position.copy(sun);
    this.scene.add(sunlight, new HemisphereLight(palette.white, palette.shade, 2.9), this.camera);
    this.scene.fog = new Fog(palette.horizon, 30, 340);
    this.camera.rotation.order = "YXZ";
  }

  fit(): void {
    if (!this.canvas.fit()) return;
    const { width, height, density } = this.canvas;
    this.#renderer.setDrawingBufferSize(width, height, density);
    this.camera.aspect = width / height;
    this.camera.updateProjectionMatrix();
  }

  render(): void {
    this.#renderer.render(this.scene, this.camera);
  }

  /** Losing the context frees all that was uploaded to it, at once. */
  stop(): void {
    this.#renderer.dispose();
    this.#renderer.forceContextLoss();
  }
}
