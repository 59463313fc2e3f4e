import type { Art } from "./art/brush.ts";
import type { Atlas } from "./atlas.ts";
import { Layer, type Tint, untinted } from "./layer.ts";
import { type Vec, vec } from "./vec.ts";

export interface Pose {
  /** Anticlockwise. */
  readonly angle?: number;
  readonly size?: number;
  /** These stretch it further, before it is turned. A negative one mirrors it. */
  readonly wide?: number;
  readonly tall?: number;
  /** How far it leans to the right for each metre of height. */
  readonly skew?: number;
  readonly tint?: Tint;
}

type Joint = (x: number, y: number) => Vec;

/** A layer of pictures from an atlas. */
export class Sprites extends Layer {
  #joint: Joint = vec;
  #tint = untinted;

  constructor(
    placing: "behind" | "inFront",
    private readonly atlas: Atlas,
  ) {
    super(placing, atlas.texture);
  }

  put(art: Art, at: Vec, pose: Pose = {}): void {
    const place = this.#attach(at, pose);
    const [left, top, right, bottom] = [
      art.box[0] / 100,
      art.box[1] / -100,
      art.box[2] / 100,
      art.box[3] / -100,
    ];
    this.quad(
      [place(left, top), place(right, top), place(right, bottom), place(left, bottom)],
      this.atlas.patch(art),
      pose.tint ?? this.#tint,
    );
  }

  /** Whatever `parts` puts is placed relative to this pose, and has its tint unless given another. */
  group(at: Vec, pose: Pose, parts: () => void): void {
    const outer = [this.#joint, this.#tint] as const;
    [this.#joint, this.#tint] = [this.#attach(at, pose), pose.tint ?? this.#tint];
    parts();
    [this.#joint, this.#tint] = outer;
  }

  #attach(at: Vec, { angle = 0, size = 1, wide = 1, tall = 1, skew = 0 }: Pose): Joint {
    const [parent, cos, sin] = [this.#joint, size * Math.cos(angle), size * Math.sin(angle)];
    return (x, y) => {
      const [across, up] = [x * wide + y * skew, y * tall];
      return parent(at.x + across * cos - up * sin, at.y + across * sin + up * cos);
    };
  }
}
