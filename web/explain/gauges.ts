import { element, setText } from "../dom.ts";
import type { Explanation } from "../engine/explanation.ts";
import { poorLoss, poorRoundTrip } from "../net/health.ts";

/** How many readings a gauge's line shows. */
const historyLength = 60;

interface Gauge {
  name: string;
  hint: string;
  value(vitals: Explanation): number;
  text(vitals: Explanation): string;
  isPoor(value: number): boolean;
}

const ms = (seconds: number, digits = 0) => `${(seconds * 1000).toFixed(digits)} ms`;
const percent = (share: number) => (share * 100).toFixed(share < 0.0995 ? 1 : 0);

function timeGauge(
  name: string,
  hint: string,
  value: Gauge["value"],
  isPoor: Gauge["isPoor"],
  digits = 0,
): Gauge {
  return { name, hint, value, isPoor, text: (vitals) => ms(value(vitals), digits) };
}

const gauges: Gauge[] = [
  timeGauge(
    "Round trip",
    "From here to the server and back",
    (v) => v.roundTrip,
    (s) => s > poorRoundTrip,
  ),
  timeGauge(
    "Jitter",
    "How far a snapshot's delay is from the usual",
    (v) => v.jitter,
    (s) => s > 0.02,
    1,
  ),
  {
    name: "Loss ↓ ↑",
    hint: "Packets that did not arrive. Over a WebSocket, loss shows as jitter.",
    value: (v) => Math.max(v.lossDown, v.lossUp),
    text: (v) => `${percent(v.lossDown)} · ${percent(v.lossUp)}%`,
    isPoor: (share) => share > poorLoss,
  },
  timeGauge(
    "Input margin",
    "How long before its tick your input reaches the server. Below zero it is late.",
    (v) => v.inputMargin,
    (s) => s < 0,
  ),
  timeGauge(
    "View delay",
    "How far in the past others are drawn",
    (v) => v.viewDelay,
    (s) => s > 0.25,
  ),
  {
    name: "Server tick",
    hint: "What a tick takes on the server: the mean, and the slowest",
    value: (v) => v.slowestTick,
    text: (v) => (v.slowestTick ? `${(v.serverTick * 1000).toFixed(1)} · ${ms(v.slowestTick, 1)}` : "–"),
    isPoor: (s) => s > 0.012,
  },
];

/** The figures of a connection, each over a line of its last readings. */
export class Gauges {
  readonly #tiles = gauges.map((gauge) => ({
    gauge,
    figure: element("dd", {}, "–"),
    line: element("canvas", { width: 2 * historyLength, height: 24, ariaHidden: "true" }),
    history: [] as number[],
  }));

  readonly root = element(
    "dl",
    { className: "gauges" },
    ...this.#tiles.map(({ gauge, figure, line }) =>
      element("div", { title: gauge.hint }, element("dt", {}, gauge.name), figure, line),
    ),
  );

  show(vitals: Explanation): void {
    for (const { gauge, figure, line, history } of this.#tiles) {
      const value = gauge.value(vitals);
      if (history.push(value) > historyLength) history.shift();
      setText(figure, gauge.text(vitals));
      figure.classList.toggle("poor", gauge.isPoor(value));
      plot(line, history, gauge.isPoor(value) ? "#ffc857" : "#5ef0c0");
    }
  }
}

function plot(canvas: HTMLCanvasElement, values: number[], colour: string): void {
  const pen = canvas.getContext("2d");
  if (!pen) return;
  const [low, high] = [Math.min(0, ...values), Math.max(0.005, ...values)];
  const { width, height } = canvas;
  pen.clearRect(0, 0, width, height);
  pen.beginPath();
  for (const [i, value] of values.entries())
    pen.lineTo(
      width - 2 * (values.length - 1 - i),
      height - 1 - ((value - low) / (high - low)) * (height - 3),
    );
  pen.strokeStyle = colour;
  pen.lineWidth = 1.5;
  pen.stroke();
}
