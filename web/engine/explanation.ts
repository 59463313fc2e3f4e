// Reads the numbers that internal/bridge/explain.go writes. The two must keep to the same order.

import type { Reader } from "./report.ts";

/** How the connection is doing, and what has been explained since the last time. Times are in seconds. */
export interface Explanation {
  roundTrip: number;
  jitter: number;
  lossUp: number;
  lossDown: number;
  inputMargin: number;
  viewDelay: number;
  serverTick: number;
  slowestTick: number;
  /** These two only ever grow. */
  bytesUp: number;
  traffic: Traffic[];
  corrections: Correction[];
  shots: Shot[];
}

export interface Traffic {
  name: string;
  bytes: number;
  fields: Traffic[];
}

/** What corrections and shots have in common. `id` is the entity that was corrected, or the target, or 0. */
export interface Explained {
  tick: number;
  cause: string;
  why: string;
  kind: string;
  id: number;
}

export interface Correction extends Explained {
  fields: { name: string; predicted: number; actual: number }[];
}

export interface Shot extends Explained {
  rewind: number;
  rule: string;
  seen: number[] | undefined;
  tested: number[] | undefined;
}

export function readExplanation(read: Reader): Explanation {
  const traffic = (): Traffic[] =>
    read.list(() => ({ name: read.text(), bytes: read.number(), fields: traffic() }));
  const explained = (): Explained => ({
    tick: read.number(),
    cause: read.text(),
    why: read.text(),
    kind: read.text(),
    id: read.number(),
  });
  const place = () => (read.flag() ? [read.number(), read.number(), read.number()] : undefined);
  return {
    roundTrip: read.number(),
    jitter: read.number(),
    lossUp: read.number(),
    lossDown: read.number(),
    inputMargin: read.number(),
    viewDelay: read.number(),
    serverTick: read.number(),
    slowestTick: read.number(),
    bytesUp: read.number(),
    traffic: traffic(),
    corrections: read.list(() => ({
      ...explained(),
      fields: read.list(() => ({ name: read.text(), predicted: read.number(), actual: read.number() })),
    })),
    shots: read.list(() => ({
      ...explained(),
      rewind: read.number(),
      rule: read.text(),
      seen: place(),
      tested: place(),
    })),
  };
}
