import { Canvas, type Page } from "sametick";
import {
  DirectionalLight,
  Group,
  HemisphereLight,
  LinearSRGBColorSpace,
  PerspectiveCamera,
  Scene,
  WebGLRenderer,
} from "three";
import { sun, sunlight } from "./palette.ts";
import type { Schema } from "./schema.gen";

/** From a cockpit's canopy to the planet's horizon. */
const [nearest, farthest] = [0.1, 16000];

/** The canvas, the lights, and a camera on a rig. */
export class Stage {
  readonly scene = new Scene();
  readonly rig = new Group();
  readonly camera = new PerspectiveCamera(70, 1, nearest, farthest);
  readonly renderer: WebGLRenderer;
  readonly canvas: Canvas;

  constructor(page: Page<Schema>) {
    this.canvas = new Canvas(page);
    this.renderer = new WebGLRenderer({
      canvas: this.canvas.element,
      antialias: page.quality === "high",
      powerPreference: "high-performance",
    });
    this.renderer.outputColorSpace = LinearSRGBColorSpace;

    const key = new DirectionalLight(sunlight, 1.5);
    key.position.copy(sun);
    this.scene.add(key, new HemisphereLight("#f0f4ff", "#c9b0b0", 2.7), this.rig.add(this.camera));
  }

  /** Fits the canvas to the window. Not for a headset, which chooses its own size. */
  fit(): void {
    if (!this.canvas.fit()) return;
    const { width, height, density } = this.canvas;
    this.renderer.setDrawingBufferSize(width, height, density);
    this.camera.aspect = width / height;
  }

  render(): void {
    this.renderer.render(this.scene, this.camera);
  }

  stop(): void {
    this.renderer.dispose();
    this.renderer.forceContextLoss();
  }
}
