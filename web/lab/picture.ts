// What the lab's program answers with. internal/lab has the other half of each type, and says what it means.

/** In metres from the middle of the field. Y is up. */
export interface Point {
  X: number;
  Y: number;
}

export interface Body {
  pos: Point;
  vel: Point;
}

export interface Mark {
  kind: "state" | "beam" | "tested" | "hit" | "miss" | "robbed" | "unfair" | "corrected" | "shoved";
  at: Point;
  to: Point;
  age: number;
}

export interface Pane {
  a?: Body;
  b?: Body;
  balls?: Body[];
  bolts?: Body[];
  received: [Mark[] | null, Mark[] | null];
  marks?: Mark[];
  shots?: { hit: boolean; agrees: boolean }[];
}

export type Measure = "error" | "delay" | "corrections" | "agreement" | "bytes";

export type Sample = { time: number } & Record<Measure, (number | null)[]>;

export interface Picture {
  time: number;
  panes: [a: Pane, b: Pane, server: Pane];
  samples?: Sample[];
}

/** The machines, in the order of a picture's panes and of a sample's values. */
export const machines = ["a", "b", "server"] as const;

export type Settings = Record<string, string>;

export interface Control {
  name: string;
  label: string;
  unit: string;
  choices?: { value: string; label: string; text: string }[];
  most: number;
}

export interface Sizes {
  halfWidth: number;
  halfHeight: number;
  runner: number;
  ball: number;
}

export interface Offer {
  settings: Settings;
  query: string;
  notes?: string[];
  controls: Control[];
  presets: { label: string; values: Settings }[];
  caveats: Record<string, string>;
  sizes: Sizes;
}
