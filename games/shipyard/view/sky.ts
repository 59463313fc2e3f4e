import type { Camera } from "./camera.ts";
import { disc, fill, haze, picture } from "./paint.ts";
import { dice, turn } from "./plane.ts";

/** What lies behind the arena: a nebula and a planet that only turn, and stars that slide by their depth. */
export class Sky {
  readonly #backdrop = paintBackdrop();
  readonly #stars;

  constructor(private readonly camera: Camera) {
    const roll = dice(3);
    this.#stars = Array.from({ length: camera.quality === "high" ? 700 : 400 }, () => ({
      x: roll(),
      y: roll(),
      near: roll() ** 3,
      colour: ["#fff6e0", "#b5d2ff", "#8d94d6"][Math.floor(roll() * 3)] ?? "",
    }));
  }

  draw(): void {
    const { pen, reach, pos, angle, density, quality } = this.camera;
    const { width, height } = pen.canvas;
    const across = turn({ x: 1, y: 0 }, angle);
    pen.setTransform(across.x, across.y, -across.y, across.x, width / 2, height / 2);
    // Without a graphics card, smoothing a whole window takes most of a frame.
    pen.imageSmoothingEnabled = quality === "high";
    pen.drawImage(this.#backdrop, -reach, -reach, 2 * reach, 2 * reach);
    pen.imageSmoothingEnabled = true;
    const wrap = (share: number) => (share - Math.floor(share) - 0.5) * 2 * reach;
    for (const { x, y, near, colour } of this.#stars) {
      const [slide, size] = [(0.03 + 0.55 * near) / 90, (1 + 1.5 * near) * density];
      pen.fillStyle = colour;
      pen.fillRect(wrap(x - pos.x * slide), wrap(y + pos.y * slide), size, size);
    }
  }
}

function paintBackdrop(): HTMLCanvasElement {
  const roll = dice(11);
  const clouds = picture(200, 200, 2, (pen) => {
    haze(pen, 0, 0, 150, "#10153a", "#070918");
    for (let i = 0; i < 130; i++) {
      const along = roll() * 220 - 110;
      const colour = along < roll() * 80 - 40 ? "#b0348a" : i % 3 ? "#1c7fb0" : "#5a3fd0";
      const y = 0.45 * along + 14 * Math.sin(along / 19) + 44 * (roll() - 0.5);
      haze(pen, along, y, 6 + 26 * roll() ** 2, `${colour}20`, `${colour}0e`, `${colour}00`);
    }
    // Gradients are dithered, which would show as a weave once enlarged.
    pen.filter = "blur(2px)";
    pen.drawImage(pen.canvas, -100, -100, 200, 200);
  });
  return picture(200, 200, 8, (pen) => {
    pen.drawImage(clouds, -100, -100, 200, 200);
    pen.translate(62, -32);
    pen.rotate(-0.4);
    haze(pen, 0, 0, 23, "#5878e0", "#5878e0", "#5878e080", "#5878e018", "#5878e000");
    pen.clip(new Path2D(disc(0, 0, 15)));
    for (let y = -19; y < 15; y += 0.5 + 2.5 * roll())
      fill(pen, `hsl(${215 + 45 * roll()} 42% ${30 + 13 * roll()}%)`, `M-16 ${y}q16 5 32 0v40h-32z`);
    haze(pen, -9, -7, 28, "#9fc0ff40", "#0a0d2420", "#0a0d24d0", "#0a0d24");
  });
}
