import type { Camera } from "./camera.ts";
import { type Piece, paintShip, type Sprite } from "./modules.ts";
import { colours, fill, glow, haze, picture } from "./paint.ts";
import { add, ahead, between, distance, onBody, quarter } from "./plane.ts";
import type { Schema, Ship } from "./schema.gen";

const flame = picture(2, 4, 32, (pen) => {
  pen.scale(1, 2);
  haze(pen, 0, -0.4, 0.6, `${colours.flame}a0`, "#3050ff40", "#3050ff00");
  fill(pen, "#3f7dffb0", "M-.34-.72Q-.5-.2 0 1 .5-.2 .34-.72z");
  fill(pen, "#8fe0ff", "M-.26-.72Q-.3-.3 0 .4 .3-.3 .26-.72z");
  fill(pen, "#fff", "M-.16-.72Q-.16-.4 0-.05 .16-.4 .16-.72z");
});
const halo = glow(colours.core);

export function piecesOf(cells: Ship["cells"], { parts, rules }: Schema["data"]): Piece[] {
  const middle = (rules.side - 1) / 2;
  return cells.flatMap(({ part, facing, health }, i) => {
    const spec = parts[part];
    if (!part || !spec) return [];
    const [x, y] = [(i % rules.side) - middle, Math.floor(i / rules.side) - middle];
    return { x, y, name: spec.name, facing, wear: Math.ceil(3 * (1 - health / spec.health)) };
  });
}

export function coreOf({ cells }: Ship, { parts }: Schema["data"]) {
  const { part = 0, health = 0 } = cells[(cells.length - 1) / 2] ?? {};
  return { health, share: health / (parts[part]?.health || 1) };
}

/** A ship's modules, and a picture that is kept until they look different. */
export class Craft {
  readonly sprite: Sprite;

  constructor(
    readonly pieces: Piece[],
    readonly livery: string,
    readonly pixelsPerCell: number,
    before?: Craft,
  ) {
    const look = (craft: Craft) =>
      `${craft.livery} ${craft.pixelsPerCell} ${craft.pieces.map((piece) => Object.values(piece))}`;
    this.sprite =
      before && look(before) === look(this) ? before.sprite : paintShip(pieces, livery, pixelsPerCell);
  }

  draw(camera: Camera, body: Pick<Ship, "pos" | "angle">, burning: readonly boolean[]): void {
    const { pen } = camera;
    camera.stamp(this.sprite, body.pos, body.angle);
    pen.globalCompositeOperation = "lighter";
    for (const piece of this.pieces) {
      if (piece.name !== "engine" || !burning[piece.facing]) continue;
      const [length, behind] = [between(3, 4.2), add(piece, ahead(-piece.facing * quarter, -1))];
      // A flame that crosses the ship is faint, so as not to hide it.
      pen.globalAlpha = this.pieces.some((other) => distance(other, behind) < 0.5) ? 0.4 : 1;
      if (camera.enter(onBody(body, piece), body.angle - piece.facing * quarter, 5))
        pen.drawImage(flame, -1, 0.58 - 0.14 * length, 2, length);
    }
    pen.globalAlpha = 0.4 + 0.15 * Math.sin(performance.now() / 250);
    if (camera.enter(body.pos, body.angle, 1)) pen.drawImage(halo, -0.9, -0.9, 1.8, 1.8);
    [pen.globalAlpha, pen.globalCompositeOperation] = [1, "source-over"];
  }
}
