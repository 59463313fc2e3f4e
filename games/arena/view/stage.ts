import type { Quality } from "sametick";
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

/** At low quality the picture is stretched from this many pixels, which a software renderer can fill. */
const lowPixels = 800 * 450;

/** The canvas, with the scene and camera that are drawn on it. */
export class Stage {
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(70, 1, 0.06, skyRadius * 1.3);
  /** In CSS pixels. */
  readonly size = { width: 1, height: 1 };
  readonly #renderer: WebGLRenderer;
  readonly #observer: ResizeObserver;

  constructor(root: HTMLElement, quality: Quality) {
    this.#renderer = new WebGLRenderer({
      antialias: quality === "high",
      powerPreference: "high-performance",
    });
    this.#renderer.outputColorSpace = LinearSRGBColorSpace;
    this.#renderer.domElement.className = "arena-canvas";
    root.append(this.#renderer.domElement);

    const sunlight = new DirectionalLight(palette.sunlight, 1.1);
    sunlight.position.copy(sun);
    this.scene.add(sunlight, new HemisphereLight(palette.white, palette.shade, 2.9), this.camera);
    this.scene.fog = new Fog(palette.horizon, 30, 340);
    this.camera.rotation.order = "YXZ";

    const fit = () => this.#resize(root.clientWidth || 1, root.clientHeight || 1, quality);
    this.#observer = new ResizeObserver(fit);
    this.#observer.observe(root);
    fit();
  }

  render(): void {
    this.#renderer.render(this.scene, this.camera);
  }

  /** Losing the context frees all that was uploaded to it, at once. */
  stop(): void {
    this.#observer.disconnect();
    this.#renderer.dispose();
    this.#renderer.forceContextLoss();
  }

  #resize(width: number, height: number, quality: Quality): void {
    Object.assign(this.size, { width, height });
    const ratio =
      quality === "high"
        ? Math.min(devicePixelRatio, 2)
        : Math.min(1, Math.sqrt(lowPixels / (width * height)));
    this.#renderer.setDrawingBufferSize(width, height, ratio);
    this.camera.aspect = width / height;
    this.camera.updateProjectionMatrix();
  }
}
