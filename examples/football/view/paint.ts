// Everything here is drawn in metres from the centre spot.

import type { Canvas2D } from "sametick";
import type { Ball, Footballer, Pitch } from "./schema.gen";

type Pen = CanvasRenderingContext2D;

export const teams = [
  { name: "Reds", colour: "#ff6257" },
  { name: "Blues", colour: "#55b0ff" },
] as const;

export const gold = "#ffe066";
const chalk = "#ffffffb0";
const shadow = "#00000038";

function ring(pen: Pen, x: number, y: number, radius: number, colour: string, share = 1): void {
  pen.strokeStyle = colour;
  pen.beginPath();
  pen.arc(x, y, radius, -Math.PI * share, Math.PI * share);
  pen.stroke();
}

/** Writes outlined text. Fonts are set at 32 px and scaled, since browsers space tiny ones badly. */
export function label(pen: Pen, text: string, x: number, y: number, size: number, colour = "white"): void {
  pen.save();
  pen.transform(size / 32, 0, 0, size / 32, x, y);
  Object.assign(pen, { font: "bold 32px system-ui", textAlign: "center", textBaseline: "middle" });
  Object.assign(pen, { lineWidth: 5, lineJoin: "round", strokeStyle: "#0c1f16", fillStyle: colour });
  pen.strokeText(text, 0, 0);
  pen.fillText(text, 0, 0);
  pen.restore();
}

export function drawPitch(canvas: Canvas2D, { length, width, corner, mouth, net }: Pitch): void {
  const { pen } = canvas;
  const walls = new Path2D();
  walls.roundRect(-length, -width, 2 * length, 2 * width, corner);
  pen.lineWidth = 0.8;
  pen.strokeStyle = "#d9e4dc";
  pen.stroke(walls);
  pen.save();
  pen.clip(walls);
  for (let stripe = 0; stripe < 10; stripe++) {
    pen.fillStyle = stripe % 2 ? "#2f8a4a" : "#379553";
    pen.fillRect(length * (stripe / 5 - 1), -width, length, 2 * width);
  }
  pen.lineWidth = 0.15;
  for (const x of [-length, 0, length]) ring(pen, x, 0, x === 0 ? 4 : 6, chalk);
  pen.fillStyle = chalk;
  canvas.disc({ x: 0, y: 0 }, 0.25);
  pen.fillRect(-0.075, -width, 0.15, 2 * width);
  pen.restore();
  for (const [team, x] of [
    [teams[0], -length - net],
    [teams[1], length],
  ] as const) {
    pen.fillStyle = "#17382a";
    pen.fillRect(x, -mouth, net, 2 * mouth);
    pen.fillStyle = "#ffffff40";
    for (let y = -mouth; y < mouth; y += 0.4) pen.fillRect(x, y, net, 0.05);
    for (let along = 0; along < net; along += 0.4) pen.fillRect(x + along, -mouth, 0.05, 2 * mouth);
    pen.lineWidth = 0.2;
    pen.strokeStyle = team.colour;
    pen.strokeRect(x, -mouth, net, 2 * mouth);
  }
}

export function drawFootballer(
  canvas: Canvas2D,
  { body }: Pitch,
  p: Footballer,
  mine: boolean,
  time: number,
): void {
  const { pen } = canvas;
  const stride = Math.min(0.4, Math.hypot(p.vel.x, p.vel.y) / 15) * Math.sin(18 * time);
  canvas.disc({ x: p.pos.x + 0.15, y: p.pos.y + 0.2 }, body, shadow);
  pen.save();
  pen.translate(p.pos.x, p.pos.y);
  pen.rotate(p.facing);
  for (const side of [-1, 1]) canvas.disc({ x: 0.55 + side * stride, y: side * 0.35 }, 0.24, "#15191f");
  canvas.disc({ x: 0, y: 0 }, body, teams[p.team ? 1 : 0].colour);
  canvas.disc({ x: 0.15, y: 0 }, 0.38, "#f1c9a0");
  canvas.disc({ x: 0.02, y: 0 }, 0.36, "#46301f");
  pen.lineWidth = 0.12;
  if (mine) ring(pen, 0, 0, body, "white");
  pen.lineWidth = 0.2;
  if (p.power > 0) ring(pen, 0, 0, body + 0.35, gold, Math.min(1, p.power));
  pen.restore();
}

export function drawBall(canvas: Canvas2D, { ball }: Pitch, { pos, vel }: Ball): void {
  for (let back = 0.01; back < 0.07; back += 0.01)
    canvas.disc({ x: pos.x - back * vel.x, y: pos.y - back * vel.y }, ball - 4 * back, "#ffffff28");
  canvas.disc({ x: pos.x + 0.1, y: pos.y + 0.14 }, ball, shadow);
  canvas.disc(pos, ball, "white");
  // Patches that turn with the ball's place, so that it seems to roll.
  for (const patch of [0, 2.1, 4.2]) {
    const turn = patch + 1.5 * (pos.x + pos.y);
    canvas.disc({ x: pos.x + 0.24 * Math.cos(turn), y: pos.y + 0.24 * Math.sin(turn) }, 0.11, "#22262c");
  }
}
