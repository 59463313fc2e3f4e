/** Turns an error, or a message in Go's lower-case style, into a sentence to show. */
export function sentence(problem: unknown): string {
  const text = problem instanceof Error ? problem.message : String(problem);
  const capitalised = text.charAt(0).toUpperCase() + text.slice(1);
  return /(^|[.!?])$/.test(text) ? capitalised : `${capitalised}.`;
}
