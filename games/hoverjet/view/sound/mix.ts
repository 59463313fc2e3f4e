import { MathUtils } from "three";
import type { Jet } from "../schema.gen";
import { Engine, type Rules } from "../situation.ts";
import type { Layer } from "./waves.ts";

const { clamp, lerp, smoothstep } = MathUtils;

/** As multiples of a loop's own pitch, at idle and at full thrust. */
const [lowPitch, highPitch] = [0.8, 1.2];

/** The hover layer's volume at the ground, and at the top of its range. */
const [hoverLow, hoverHigh] = [0.5, 0.1];

export type Mix = Record<Layer, { volume: number; pitch: number }>;

/**
 * How each layer of a jet sounds. It depends on the jet's state alone, so it is right for
 * someone who joins halfway through a start-up, and after a rollback.
 */
export function mixOf(jet: Jet, rules: Rules): Mix {
  const left = jet.engine === Engine.startup ? clamp(jet.starting / rules.startupTime, 0, 1) : 0;
  const [running, started] = [Number(jet.engine !== Engine.off && !jet.wrecked), 1 - left];
  /** Rises between the first two moments of the start-up, and falls between the others. */
  const during = (rise: number, full: number, fall: number, gone: number) =>
    running * (smoothstep(started, rise, full) - smoothstep(started, fall, gone));

  const power = clamp((jet.thrust - rules.idleThrust) / (1 - rules.idleThrust), 0, 1);
  const pitch = lerp(lowPitch, highPitch, power);
  const height = Math.max(jet.altitude / rules.hoverRange, 0);
  const hover = height > 1 ? 0 : lerp(hoverLow, hoverHigh, height);
  return {
    starter: { volume: 0.6 * during(-0.05, 0.1, 0.7, 1), pitch: lerp(0.15, 1, started) },
    igniter: { volume: 0.5 * during(0.15, 0.2, 0.5, 0.55), pitch: 1 },
    flame: { volume: 1.5 * during(0.48, 0.55, 0.6, 1), pitch: lerp(0.6, 1.2, started) },
    // A quarter circle keeps the sum of the two powers constant, where a straight line would dip.
    idle: { volume: running * started * Math.sin(((1 - power) * Math.PI) / 2), pitch },
    acceleration: { volume: running * Math.sin((power * Math.PI) / 2), pitch },
    hover: { volume: running * started * hover, pitch: 1 },
  };
}
