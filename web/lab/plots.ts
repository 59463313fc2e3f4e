import "uplot/dist/uPlot.min.css";
import uPlot from "uplot";
import { byId, element, setText } from "../dom.ts";
import { font, palette, rem } from "./palette.ts";
import { type Measure, machines, type Sample } from "./picture.ts";

/** How much of the past is plotted, and kept. */
const plottedSeconds = 15;
/** How much of that a figure sums up. */
const figureSeconds = 5;

interface Subject {
  measure: Measure;
  title: string;
  unit: string;
  about: string;
  /** The top of the scale, unless the values go past it. */
  top: number;
  figure(values: number[]): string;
  names?: string[];
}

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const mean = (values: number[]) => sum(values) / values.length;

const subjects: Subject[] = [
  {
    measure: "error",
    title: "Position error",
    unit: "metres",
    about: "Metres from where a screen draws A to where the server has it at that moment",
    top: 1,
    figure: (values) => mean(values).toFixed(2),
  },
  {
    measure: "delay",
    title: "Delay",
    unit: "ms",
    about: "Milliseconds from a change of A’s keys until each machine shows it",
    top: 100,
    figure: (values) => `${Math.round(mean(values))}`,
    names: ["A", "B", "Server"],
  },
  {
    measure: "corrections",
    title: "Corrections",
    unit: "metres",
    about: `Metres that a screen moved A by after a wrong guess, and how often in the last ${figureSeconds} s`,
    top: 1,
    figure: (values) => `${values.filter((metres) => metres > 0).length} in ${figureSeconds} s`,
  },
  {
    measure: "agreement",
    title: "Hit agreement",
    unit: "% of shots",
    about: "The share of the last shots that looked on a screen as they counted",
    top: 100,
    figure: (values) => `${Math.round(values.at(-1) ?? 0)}%`,
  },
  {
    measure: "bytes",
    title: "Bytes",
    unit: "a second",
    about: "What A sends and what B receives, without the transport’s headers",
    top: 500,
    figure: (values) => `${Math.round(mean(values))}`,
    names: ["A sends", "B gets"],
  },
];

/** Returns a round number at or above a value, whose half is round too. */
function roundUp(value: number): number {
  const power = 10 ** Math.floor(Math.log10(value));
  return ([1, 2, 3, 4, 5, 6, 8].find((digit) => digit * power >= value) ?? 10) * power;
}

class Plot {
  readonly #chart: uPlot;
  readonly #figures: HTMLElement[];

  constructor(
    private readonly subject: Subject,
    changes: () => number[],
  ) {
    const { measure, title, unit, about, names = ["A", "B"] } = subject;
    this.#figures = names.map(() => element("b", { className: "figure" }));
    const legend = this.#figures.map((figure, i) =>
      element("span", { className: `for-${machines[i]}` }, `${names[i]} `, figure),
    );
    const area = element("div", { className: "area", ariaHidden: "true" });
    const heading = element("h2", { className: "caption" }, title, " ", element("span", {}, unit));
    const figures = element("p", { className: "figures" }, ...legend);
    const card = element("section", {
      className: "card",
      id: `plot-${measure}`,
      title: about,
      ariaLabel: title,
    });
    card.append(heading, figures, area);
    byId("plots", HTMLElement).append(card);
    this.#chart = new uPlot(this.#options(changes), [[], ...names.map(() => [])], area);
    new ResizeObserver(() =>
      this.#chart.setSize({ width: area.clientWidth, height: area.clientHeight }),
    ).observe(area);
  }

  show(samples: Sample[], since: number): void {
    const now = samples.at(-1)?.time ?? 0;
    const series = this.#figures.map((_, i) =>
      samples.map((sample) => sample[this.subject.measure][i] ?? null),
    );
    this.#chart.setData([samples.map(({ time }) => time), ...series]);
    const first = samples.findIndex(({ time }) => time > Math.max(since, now - figureSeconds));
    this.#figures.forEach((figure, i) => {
      const values = first < 0 ? [] : (series[i] ?? []).slice(first).filter((value) => value !== null);
      setText(figure, values.length > 0 ? this.subject.figure(values) : "…");
    });
  }

  #options(changes: () => number[]): uPlot.Options {
    const { measure, top } = this.subject;
    const lines = this.#figures.map((_, i): uPlot.Series => {
      const stroke = palette[machines[i] ?? "server"];
      // Where the two screens are alike, B's narrower line lies within A's.
      const line = { stroke, width: rem() * (i === 0 ? 0.2 : 0.11), points: { show: false } };
      if (measure !== "corrections") return line;
      return {
        ...line,
        width: 0,
        fill: stroke,
        paths: uPlot.paths.bars?.({ size: [1, 8, 3], align: i ? 1 : -1 }),
      };
    });
    return {
      width: 100,
      height: 50,
      padding: [rem() * 0.45, 2, rem() * 0.45, 0],
      legend: { show: false },
      cursor: { show: false },
      scales: {
        x: { time: false, range: (_chart, _least, most) => [most - plottedSeconds, most] },
        y: { range: (_chart, _least, most) => [0, roundUp(Math.max(most ?? 0, top))] },
      },
      series: [{}, ...lines],
      axes: [
        { show: false },
        {
          stroke: palette.dim,
          font: `${Math.round(rem() * 0.68)}px ${font}`,
          size: rem() * 2.2,
          gap: 4,
          splits: (_chart, _axis, _least, most) => [0, most / 2, most],
          values: (_chart, splits) => splits.map(String),
          grid: { stroke: palette.line, width: 1 },
          ticks: { show: false },
        },
      ],
      hooks: { drawAxes: [(chart) => markChanges(chart, changes())] },
    };
  }
}

/** Draws a line at each moment when a setting changed, so that before and after can be compared. */
function markChanges(chart: uPlot, times: number[]): void {
  const { ctx, bbox } = chart;
  ctx.save();
  ctx.fillStyle = palette.dim;
  for (const x of times.map((time) => Math.round(chart.valToPos(time, "x", true))))
    if (x > bbox.left) ctx.fillRect(x, bbox.top, 1, bbox.height);
  ctx.restore();
}

/** The last seconds of each measure. */
export class Plots {
  #samples: Sample[] = [];
  #changes: number[] = [];
  readonly #plots = subjects.map((subject) => new Plot(subject, () => this.#changes));

  add(samples: Sample[]): void {
    const oldest = (samples.at(-1)?.time ?? 0) - plottedSeconds;
    this.#samples = [...this.#samples.filter(({ time }) => time >= oldest), ...samples];
    this.#changes = this.#changes.filter((time) => time >= oldest);
    this.#show();
  }

  /** Notes that the match or its network has changed. The figures start again from here. */
  mark(): void {
    const now = this.#samples.at(-1)?.time ?? 0;
    if (this.#changes.at(-1) !== now) this.#changes.push(now);
    this.#show();
  }

  #show(): void {
    for (const plot of this.#plots) plot.show(this.#samples, this.#changes.at(-1) ?? 0);
  }
}
