import type { Brush } from "./brush.ts";
import type { Point } from "./picture.ts";

/** What a person can do to the match. */
export interface Actions {
  steer(move: Point): void;
  fire(aim?: Point): void;
  pause(): void;
  step(): void;
}

const ways: Record<string, [number, number]> = {
  KeyW: [0, 1],
  KeyA: [-1, 0],
  KeyS: [0, -1],
  KeyD: [1, 0],
  ArrowUp: [0, 1],
  ArrowLeft: [-1, 0],
  ArrowDown: [0, -1],
  ArrowRight: [1, 0],
};

/** How far a finger must move, in metres of the field, to be a drag and not a tap. */
const leastDrag = 0.6;

/** Reads the keyboard anywhere on the page, and a pointer on A's screen. */
export function listen(brush: Brush, actions: Actions): void {
  listenToKeys(brush.canvas, actions);
  listenToPointer(brush, actions);
}

function listenToKeys(screen: HTMLElement, actions: Actions): void {
  const held = new Set<string>();
  const steer = () => {
    const along = (axis: 0 | 1) =>
      Math.sign([...held].reduce((sum, code) => sum + (ways[code]?.[axis] ?? 0), 0));
    actions.steer({ X: along(0), Y: along(1) });
  };
  const fire = () => actions.fire();
  const presses: Record<string, () => void> = {
    KeyF: fire,
    Space: fire,
    KeyP: actions.pause,
    KeyN: actions.step,
  };
  addEventListener("keydown", (event) => {
    const { code, repeat } = event;
    // Away from A's screen, the arrows and the space bar work the controls and scroll the page.
    if (
      event.ctrlKey ||
      event.metaKey ||
      event.altKey ||
      (!code.startsWith("Key") && event.target !== screen)
    )
      return;
    if (!ways[code] && !presses[code]) return;
    event.preventDefault();
    if (!repeat || code !== "KeyP") presses[code]?.();
    if (ways[code] && !repeat) {
      held.add(code);
      steer();
    }
  });
  addEventListener("keyup", ({ code }) => held.delete(code) && steer());
  addEventListener("blur", () => {
    if (held.size === 0) return;
    held.clear();
    steer();
  });
}

function listenToPointer(brush: Brush, actions: Actions): void {
  const { canvas } = brush;
  let touch: { id: number; from: Point; dragged: boolean } | undefined;
  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return;
    if (event.pointerType === "mouse" || touch) actions.fire(brush.placeOf(event));
    else touch = { id: event.pointerId, from: brush.placeOf(event), dragged: false };
  };
  canvas.onpointermove = (event) => {
    // While the bot drives, a drag scrolls the page.
    if (touch?.id !== event.pointerId || !canvas.classList.contains("driven")) return;
    const at = brush.placeOf(event);
    const [x, y] = [at.X - touch.from.X, at.Y - touch.from.Y];
    const length = Math.hypot(x, y);
    touch.dragged ||= length > leastDrag;
    // Eight ways, as with keys, so that a trembling finger is not a turn in every frame.
    if (touch.dragged) actions.steer({ X: Math.round(x / length || 0), Y: Math.round(y / length || 0) });
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (touch?.id !== event.pointerId) return;
    if (touch.dragged) actions.steer({ X: 0, Y: 0 });
    else if (event.type === "pointerup") actions.fire(touch.from);
    touch = undefined;
  };
}
