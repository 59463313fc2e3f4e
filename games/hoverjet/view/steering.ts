/**
 * Absolute: the aim stays where the mouse put it, and the jet keeps turning until it is brought back.
 * Relative: the aim drifts back to the nose as the jet turns, so the jet turns only while the mouse moves.
 */
export type SteeringMode = "absolute" | "relative";

export const radiansPerPixel = 0.002;
/** How far from the nose the aim asks for the hardest turn. */
const hardestTurnAt = 0.45;
/** A second's share of the relative aim's way back. It is near the rate at which a jet closes on its aim. */
const recentring = 3;

/** The mouse as a pilot's aim, in radians from the nose. */
export class Steering {
  right = 0;
  up = 0;

  constructor(
    public mode: SteeringMode,
    private readonly arcs: { readonly gunYaw: number; readonly gunPitch: number },
  ) {}

  /** Takes the pixels that the mouse moved during `dt` seconds. */
  move(pixels: { readonly x: number; readonly y: number }, dt: number): void {
    // This solves "steady movement against a steady pull to the centre" exactly, for a frame of any length.
    const pull = this.mode === "relative" ? recentring * dt : 0;
    const kept = Math.exp(-pull);
    const gain = radiansPerPixel * (pull > 0 ? (1 - kept) / pull : 1);
    this.right = within(this.right * kept + pixels.x * gain, this.arcs.gunYaw);
    this.up = within(this.up * kept - pixels.y * gain, this.arcs.gunPitch);
  }

  centre(): void {
    this.right = this.up = 0;
  }

  /** The stick, from -1 to 1, that turns the jet toward the aim. */
  get stick(): { yaw: number; pitch: number } {
    return { yaw: within(this.right / hardestTurnAt, 1), pitch: within(this.up / hardestTurnAt, 1) };
  }
}

export function within(value: number, limit: number): number {
  return Math.max(-limit, Math.min(limit, value));
}
