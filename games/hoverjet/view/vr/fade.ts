import { BackSide, BoxGeometry, Mesh, MeshBasicMaterial } from "three";
import { overlayOrder } from "./sign.ts";

/** In seconds. */
const [blackTime, clearingTime] = [0.1, 0.35];

/** A box around the head that hides a jump from one place to another. */
export class Fade extends Mesh<BoxGeometry, MeshBasicMaterial> {
  #left = 0;

  constructor() {
    super(
      new BoxGeometry(2, 2, 2),
      new MeshBasicMaterial({ color: 0, side: BackSide, transparent: true, depthTest: false, fog: false }),
    );
    this.renderOrder = overlayOrder + 1;
  }

  /** A jump is known only once it has happened, so the black comes at once and it is the return that is slow. */
  cut(): void {
    this.#left = blackTime + clearingTime;
  }

  update(dt: number): void {
    this.visible = this.#left > 0;
    this.material.opacity = Math.min(this.#left / clearingTime, 1);
    this.#left -= dt;
  }
}
