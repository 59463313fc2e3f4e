/** The number from `least` to `most` that is nearest to `value`. */
export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

/** The angle from -π to π that points the same way, and so the short way round for a difference of two. */
export function wrapAngle(radians: number): number {
  return Math.atan2(Math.sin(radians), Math.cos(radians));
}

/** Seconds left as a clock shows them, such as "2:05". It reads "0:00" only when none are. */
export function countdown(seconds: number): string {
  const whole = Math.ceil(Math.max(seconds, 0));
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}
