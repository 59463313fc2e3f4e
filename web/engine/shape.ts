/** A Go struct as a tree. Its leaves, in order, are the numbers that stand for it in wasm memory. */
export type Shape = "number" | "boolean" | Shape[] | { [field: string]: Shape };

/** What internal/page says of a game. Each list is in the order of definition. */
export interface Definition {
  input: Shape;
  kinds: { name: string; shape: Shape }[];
  events: { name: string; shape: Shape }[];
  requests: { name: string; shape: Shape }[];
  shown: { name: string; shape: Shape }[];
  phases: string[];
  data: object;
}

/** Builds a value of a shape from the numbers that `next` returns. */
export function inflate(shape: Shape, next: () => number): unknown {
  if (shape === "number") return next();
  if (shape === "boolean") return next() !== 0;
  if (Array.isArray(shape)) return shape.map((item) => inflate(item, next));
  const value: Record<string, unknown> = {};
  for (const field in shape) value[field] = inflate(shape[field] as Shape, next);
  return value;
}

/** The numbers of a value. `path` is what to call it in an error. */
export function flatten(shape: Shape, value: unknown, path: string): number[] {
  if (typeof shape !== "string") {
    const members = value as Record<string, unknown> | undefined;
    return Object.entries(shape).flatMap(([key, member]) =>
      flatten(member, members?.[key], `${path}.${key}`),
    );
  }
  if (typeof value !== shape || !Number.isFinite(Number(value))) {
    throw new Error(
      `the view's ${path} is ${value}: make it a ${shape === "number" ? "finite number" : shape}`,
    );
  }
  return [Number(value)];
}
