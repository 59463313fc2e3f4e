import { BackSide, BoxGeometry, Mesh, MeshBasicMaterial } from "three";
import { inks, orders } from "./sign.ts";

/** In seconds. */
const [blackTime, clearingTime, painTime] = [0.1, 0.35, 0.3];

/** How opaque the tint of a hit begins. */
const painTint = 0.12;

/** A box around the head that hides a jump from one place to another. */
export class Fade extends Mesh<BoxGeometry, MeshBasicMaterial> {
  #left = 0;
  #pain = 0;

  constructor() {
    super(
      new BoxGeometry(2, 2, 2),
      new MeshBasicMaterial({ side: BackSide, transparent: true, depthTest: false, fog: false }),
    );
    this.renderOrder = orders.fade;
  }

  /** A jump is known only once it has happened, so the black comes at once and it is the return that is slow. */
  cut(): void {
    this.#left = blackTime + clearingTime;
  }

  /** A headset cannot be shaken, so a hit tints the view instead. */
  hurt(): void {
    this.#pain = painTime;
  }

  update(dt: number): void {
    const black = this.#left > 0;
    this.visible = black || this.#pain > 0;
    this.material.color.set(black ? "#000" : inks.danger);
    this.material.opacity = black
      ? Math.min(this.#left / clearingTime, 1)
      : (painTint * this.#pain) / painTime;
    this.#left -= dt;
    this.#pain -= dt;
  }
}
