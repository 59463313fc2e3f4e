import { setTimeout as pause } from "node:timers/promises";

/** Far longer than anything takes. It only turns a hang into a failure, so a busy machine does not reach it. */
export const patienceMs = 120_000;

/** Asks until the answer is truthy, and returns it. */
export async function until<T>(what: string, ask: () => T | Promise<T>): Promise<NonNullable<T>> {
  for (const deadline = performance.now() + patienceMs; performance.now() < deadline; await pause(20)) {
    const answer = await ask();
    if (answer) return answer;
  }
  throw new Error(`gave up waiting until ${what}`);
}
