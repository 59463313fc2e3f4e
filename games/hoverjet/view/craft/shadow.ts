import { type BufferGeometry, Mesh, MeshBasicMaterial, type Vector3Like } from "three";
import type { Ground } from "../world/ground.ts";

/** A shadow has faded away under anything higher than this. */
const highest = 90;

/** A dark shape on the ground straight below something, by which its height can be judged. */
export class Shadow extends Mesh<BufferGeometry, MeshBasicMaterial> {
  constructor(shape: BufferGeometry) {
    const offset = { polygonOffset: true, polygonOffsetFactor: -3, polygonOffsetUnits: -6 };
    super(
      shape,
      new MeshBasicMaterial({ color: "#151532", transparent: true, depthWrite: false, ...offset }),
    );
  }

  cast({ x, y, z }: Vector3Like, yaw: number, ground: Ground): void {
    const [floor, normal] = [ground.heightAt(x, z), ground.normalAt(x, z, 3)];
    this.material.opacity = 0.42 * (1 - (y - floor) / highest);
    this.visible = this.material.opacity > 0;
    // On a slope it is lifted clear of the creases between facets.
    this.position.set(x, floor + 0.02 + Math.min(0.6, 12 * (1 - normal.y)), z);
    this.quaternion.setFromUnitVectors(this.up, normal);
    this.rotateY(yaw);
  }
}
