import type { Camera } from "./camera.ts";
import { disc, fill, haze, penOf, picture } from "./paint.ts";
import { dice, turn } from "./plane.ts";

/** What lies behind the arena: a nebula and a planet that only turn, and stars that slide by their depth. */
export class Sky {
  readonly #nebula = paintNebula();
  readonly #planet = paintPlanet();
  /** Turning a whole window's pixels is slow without a graphics card, so the nebula is turned here, small. */
  readonly #small = penOf(document.createElement("canvas"), true);
  readonly #stars = Array.from({ length: 500 }, (_, i) => ({
    x: Math.random(),
    y: Math.random(),
    near: Math.random() ** 3,
    colour: ["#fff6e0", "#b5d2ff", "#8d94d6"][i % 3] ?? "",
  }));

  draw({ pen, reach, pos, angle, density, quality }: Camera): void {
    const [small, { width, height }] = [this.#small, pen.canvas];
    const { x: cos, y: sin } = turn({ x: 1, y: 0 }, angle);
    small.resetTransform();
    small.scale(small.canvas.width / width, small.canvas.height / height);
    small.transform(cos, sin, -sin, cos, width / 2, height / 2);
    small.drawImage(this.#nebula, -reach, -reach, 2 * reach, 2 * reach);
    pen.resetTransform();
    pen.imageSmoothingEnabled = quality === "high";
    pen.drawImage(small.canvas, 0, 0, width, height);
    pen.imageSmoothingEnabled = true;

    pen.setTransform(cos, sin, -sin, cos, width / 2, height / 2);
    const wrap = (share: number) => (share - Math.floor(share) - 0.5) * 2 * reach;
    for (const { x, y, near, colour } of this.#stars) {
      const [slide, size] = [(0.03 + 0.55 * near) / 90, (1 + 1.5 * near) * density];
      pen.fillStyle = colour;
      pen.fillRect(wrap(x - pos.x * slide), wrap(y + pos.y * slide), size, size);
    }
    pen.drawImage(this.#planet, 0.2 * reach, -0.48 * reach, 0.3 * reach, 0.3 * reach);
  }
}

function paintNebula(): HTMLCanvasElement {
  const roll = dice(11);
  return picture(200, 200, 2, (pen) => {
    haze(pen, 0, 0, 150, "#10153a", "#070918");
    for (let i = 0; i < 130; i++) {
      const along = roll() * 220 - 110;
      const colour = along < roll() * 80 - 40 ? "#8f38b0" : i % 3 ? "#1c7fb0" : "#5a3fd0";
      const y = 0.45 * along + 14 * Math.sin(along / 19) + 44 * (roll() - 0.5);
      haze(pen, along, y, 6 + 26 * roll() ** 2, `${colour}1c`, `${colour}0c`, `${colour}00`);
    }
    // Gradients are dithered, which would show as a weave once enlarged.
    pen.filter = "blur(2px)";
    pen.drawImage(pen.canvas, -100, -100, 200, 200);
  });
}

/** It is dim and ringed, so that nobody takes it for an asteroid. */
function paintPlanet(): HTMLCanvasElement {
  const roll = dice(5);
  return picture(60, 60, 6, (pen) => {
    pen.rotate(-0.4);
    fill(pen, "#8094e040", "M-29 0a29 7 0 1 1 58 0h-8a21 4.5 0 1 0-42 0z");
    pen.save();
    pen.clip(new Path2D(disc(0, 0, 14)));
    for (let y = -19; y < 15; y += 0.5 + 2.5 * roll())
      fill(pen, `hsl(${215 + 35 * roll()} 42% ${24 + 10 * roll()}%)`, `M-16 ${y}q16 5 32 0v40h-32z`);
    haze(pen, -9, -7, 28, "#9fc0ff30", "#0e133420", "#0e1334d0", "#0e1334");
    pen.restore();
    fill(pen, "#8094e040", "M-29 0a29 7 0 1 0 58 0h-8a21 4.5 0 1 1-42 0z");
  });
}
