import type { Quality } from "../sametick.ts";
import { Stored } from "../storage.ts";

const chosen = new Stored("localStorage", "sametick.quality");

/** The quality to start with: the address's `?quality=`, or the player's last choice, or what the machine suits. */
export function initialQuality(): Quality {
  const wishes = [new URLSearchParams(location.search).get("quality"), chosen.value];
  return wishes.find((wish) => wish === "low" || wish === "high") ?? (hasGraphicsCard() ? "high" : "low");
}

export function rememberQuality(quality: Quality): void {
  chosen.value = quality;
}

function hasGraphicsCard(): boolean {
  const gl = document.createElement("canvas").getContext("webgl2", { failIfMajorPerformanceCaveat: true });
  if (!gl) return false;
  const details = gl.getExtension("WEBGL_debug_renderer_info");
  const renderer: string = gl.getParameter(details?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  gl.getExtension("WEBGL_lose_context")?.loseContext();
  return !/swiftshader|llvmpipe|softpipe|software|basic render/i.test(renderer);
}
