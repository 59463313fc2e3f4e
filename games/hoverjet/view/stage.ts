import type { Quality } from "sametick";
import {
  DirectionalLight,
  Group,
  HemisphereLight,
  LinearSRGBColorSpace,
  PerspectiveCamera,
  Scene,
  Vector2,
  WebGLRenderer,
} from "three";
import { sun, sunlight } from "./palette.ts";

/** A larger window stretches the picture. A software renderer can fill the lower number. */
const pixelBudget = { low: 800 * 450, high: 3200 * 1800 };
/** From a cockpit's canopy to the planet's horizon. */
const [nearest, farthest] = [0.1, 16000];

/** The canvas, the lights, and a camera on a rig. */
export class Stage {
  readonly scene = new Scene();
  readonly rig = new Group();
  readonly camera = new PerspectiveCamera(70, 1, nearest, farthest);
  readonly renderer: WebGLRenderer;
  /** In CSS pixels. */
  readonly size = new Vector2(1, 1);
  readonly #watcher: ResizeObserver;
  #fitted = false;

  constructor(
    root: HTMLElement,
    private readonly quality: Quality,
  ) {
    this.renderer = new WebGLRenderer({ antialias: quality === "high", powerPreference: "high-performance" });
    this.renderer.outputColorSpace = LinearSRGBColorSpace;
    root.appendChild(this.renderer.domElement).className = "hoverjet-canvas";

    const key = new DirectionalLight(sunlight, 1.5);
    key.position.copy(sun);
    this.scene.add(key, new HemisphereLight("#f0f4ff", "#c9b0b0", 2.7), this.rig.add(this.camera));

    const measure = () => {
      this.size.set(root.clientWidth || 1, root.clientHeight || 1);
      this.#fitted = false;
    };
    this.#watcher = new ResizeObserver(measure);
    this.#watcher.observe(root);
    measure();
  }

  /** Fits the canvas to the window. A headset chooses its own size, which is undone when it is put away. */
  fit(presenting: boolean): void {
    if (!presenting && !this.#fitted) {
      const { x, y } = this.size;
      const density = Math.min(devicePixelRatio, Math.sqrt(pixelBudget[this.quality] / (x * y)));
      this.renderer.setDrawingBufferSize(x, y, density);
      this.camera.aspect = x / y;
    }
    this.#fitted = !presenting;
  }

  render(): void {
    this.renderer.render(this.scene, this.camera);
  }

  stop(): void {
    this.#watcher.disconnect();
    this.renderer.dispose();
    this.renderer.forceContextLoss();
  }
}
