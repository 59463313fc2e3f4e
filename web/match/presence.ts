import type { Entity } from "../sametick.ts";

type ByKind = Readonly<Record<string, readonly Entity<unknown>[]>>;

/** Compares each scene with the one before. It starts from an empty one, as a view does. */
export class Presence {
  #before: ByKind = {};

  compare(entities: ByKind): { entered: ByKind; left: ByKind } {
    const [entered, left]: [Record<string, Entity<unknown>[]>, Record<string, Entity<unknown>[]>] = [{}, {}];
    for (const [kind, now] of Object.entries(entities)) {
      const before = this.#before[kind] ?? [];
      entered[kind] = without(now, before);
      left[kind] = without(before, now);
    }
    this.#before = entities;
    return { entered, left };
  }
}

/** The entities of one list whose ids the other lacks. Both are in order of id. */
function without(some: readonly Entity<unknown>[], others: readonly Entity<unknown>[]): Entity<unknown>[] {
  let at = 0;
  return some.filter(({ id }) => {
    while ((others[at]?.id ?? id) < id) at++;
    return others[at]?.id !== id;
  });
}
