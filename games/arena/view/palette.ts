import { Color, ColorManagement, Vector3 } from "three";

// Flat colours need no physical lighting, and converting each pixel from it slows a software renderer.
ColorManagement.enabled = false;

/** The direction toward the sun, low enough to throw long shadows. */
export const sun = new Vector3(-0.58, 0.62, 0.4).normalize();

export const palette = {
  zenith: new Color("#2f62d8"),
  sky: new Color("#74b9f5"),
  horizon: new Color("#ffdfc2"),
  depths: new Color("#9a8be0"),
  sunlight: new Color("#fff6e4"),
  shade: new Color("#aab2ff"),
  stone: new Color("#fbeedb"),
  paving: new Color("#c9e6d6"),
  slate: new Color("#8fa0d4"),
  rock: new Color("#8b6f93"),
  grass: new Color("#6fd08c"),
  timber: new Color("#eaa85e"),
  steel: new Color("#343b63"),
  white: new Color("#ffffff"),
  fire: new Color("#ffd23f"),
  health: new Color("#2fe584"),
  ammo: new Color("#ffb020"),
  energy: new Color("#5be7ff"),
};

const wings = ["#ff6b5e", "#17bfae", "#ffb62e", "#8f6bf2"].map((hex) => new Color(hex));

/** Each quarter of the map has a colour, so that players know where they are. */
export function wingColor(wing: number): Color {
  return wings[wing] ?? palette.stone;
}

/** Steps of the golden angle keep the hues of players who joined together far apart. */
export function playerColor(player: number): Color {
  return new Color(`hsl(${Math.round(player * 137.5 + 215) % 360}, 95%, 61%)`);
}

/** A surface's colour as it is seen: lit by the sky alone, or by the sun as well. */
export function lit(color: Color, normal: Vector3, shadowed = false): Color {
  // Some light has bounced off the surface's own kind, which keeps warm colours from turning muddy in shade.
  const light = palette.shade.clone().lerp(color, 0.25);
  light.multiplyScalar(1.01 + 0.05 * normal.y + 0.07 * normal.z);
  const facing = normal.dot(sun);
  if (!shadowed && facing > 0) light.lerp(palette.sunlight, Math.min(1, 0.5 + facing));
  return light.multiply(color);
}
