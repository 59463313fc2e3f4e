const style = getComputedStyle(document.documentElement);
const named = (name: string) => style.getPropertyValue(`--${name}`).trim();

/** The style sheets' colours, for canvases. */
export const palette = {
  a: named("accent"),
  b: named("caution"),
  server: named("server"),
  ball: named("ball"),
  danger: named("danger"),
  ground: named("ground"),
  line: named("line"),
  ink: named("ink"),
  dim: named("dim"),
};

export const font = named("font");

/** The size of the page's type, which follows that of the window. */
export function rem(): number {
  return Number.parseFloat(style.fontSize);
}
