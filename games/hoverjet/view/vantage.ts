import { Vector3 } from "three";
import type { Situation } from "./situation.ts";

/** In metres: how far behind and above a jet the camera keeps, and where it waits while nobody flies. */
const [behind, above] = [40, 12];
const overAirfield = new Vector3(0, 60, 110);

/** A camera that eases after a jet lags it by so many seconds, and so is sent that far ahead. */
const lag = 0.4;

/** Where a free camera shows the action from, and what it looks at: over one jet's shoulder at its nearest foe. */
export function vantageOf({ entities }: Situation): [from: Vector3, toward: Vector3] {
  const [first, ...others] = entities.jet.filter(({ owner, state }) => owner && !state.wrecked);
  if (!first) {
    const airfield = new Vector3(0, entities.jet[0]?.state.pos.y ?? 0, 0);
    return [airfield.clone().add(overAirfield), airfield];
  }
  const { pos, vel } = first.state;
  const [gap = new Vector3(0, 0, -1)] = others
    .map(({ state }) => new Vector3().subVectors(state.pos, pos))
    .sort((a, b) => a.lengthSq() - b.lengthSq());
  const middle = new Vector3().copy(pos).addScaledVector(vel, lag);
  const from = gap.clone().setLength(-behind).add(middle);
  from.y += above;
  return [from, gap.clampLength(0, behind).add(middle)];
}
