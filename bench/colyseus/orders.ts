// How the benchmark talks to a child: a word on standard input, and a line of JSON in answer.
import { createInterface } from "node:readline";

/** The entities of one room at one tick, in metres and radians. bench/check.go is the other half. */
export interface Scene {
  room: number;
  tick: number;
  bodies: { id: number; x: number; y: number; z: number; yaw: number; health: number }[];
}

/** Answers orders until standard input ends, and then exits, so that no child outlives the benchmark. */
export async function obey(answers: Record<string, () => unknown>): Promise<never> {
  for await (const order of createInterface({ input: process.stdin })) {
    const answer = answers[order];
    if (!answer) throw new Error(`there is no order "${order}": use one of ${Object.keys(answers)}`);
    console.log(JSON.stringify(answer()));
  }
  process.exit();
}
