import { Color, ColorManagement, Vector3 } from "three";

// Colours are painted as they are to be seen, which spares a software renderer a conversion for each pixel.
ColorManagement.enabled = false;

/** Makes a colour. One that was made before this module had run would have been converted, and be too dark. */
export const tint = (hex: string) => new Color(hex);

/** The direction toward the sun. It is low, so that one wall of each canyon is in shade. */
export const sun = new Vector3(-0.7, 0.44, -0.56).normalize();

export const white = tint("#ffffff");
export const sunlight = tint("#fff3dc");
const skylight = tint("#9790c8");

const liveries = ["#f4433c", "#2f8cff", "#ffc21f", "#22c96b", "#c05cff", "#ff8324", "#19d6dc", "#ff66b3"].map(
  tint,
);

/** The colour of a pad, and of the jet whose home it is. */
export function livery(pad: number): Color {
  return liveries[pad % liveries.length] ?? white;
}

/** The colour of scenery that faces a way, when a share of the sun reaches it. */
export function daylit(paint: Color, normal: Vector3, sunshine = 1): Color {
  const direct = Math.min(1, 1.45 * Math.max(0, normal.dot(sun))) ** 0.7 * sunshine;
  const light = skylight.clone().multiplyScalar(0.9 + 0.16 * normal.y + 0.12 * normal.x);
  return light.lerp(sunlight.clone().multiplyScalar(1.1), direct).multiply(paint);
}
