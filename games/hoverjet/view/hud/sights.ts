import { type Entity, setText } from "sametick";
import { Vector2, Vector3, type Vector3Like } from "three";
import { focusOf, leadPoint } from "../gunnery.ts";
import { livery } from "../palette.ts";
import type { Jet } from "../schema.gen";
import { type Look, Part, type Rules, type Situation, soundness } from "../situation.ts";
import type { Stage } from "../stage.ts";
import { blink, fill, part } from "./parts.ts";

/** What is out of sight is pointed to from an ellipse that spans this share of the screen. */
const arrowRing = new Vector2(0.56, 0.78);

class Marker {
  readonly name = document.createElement("bdi");
  readonly range = part("range");
  readonly health = part("health bar");
  readonly pointer = part("pointer");
  readonly element = part("marker", this.pointer, part("label", this.name, this.range, this.health));
  readonly lead = part("lead");
}

/** What the HUD lays over places in the world: the reticle, other jets, and where to aim at them. */
export class Sights {
  readonly element: HTMLElement;
  readonly #hit = part("hit");
  readonly #reticle = part("reticle", this.#hit);
  readonly #nose = part("nose");
  readonly #markers: Marker[];

  constructor(
    private readonly stage: Stage,
    private readonly rules: Rules,
    pads: number,
  ) {
    this.#markers = Array.from({ length: pads }, (_, pad) => {
      const marker = new Marker();
      for (const { style } of [marker.element, marker.lead])
        style.setProperty("--livery", livery(pad).getStyle());
      return marker;
    });
    this.element = part(
      "sights",
      ...this.#markers.flatMap(({ element, lead }) => [element, lead]),
      this.#nose,
      this.#reticle,
    );
  }

  draw(now: Situation, look: Look): void {
    const own = now.jet?.state;
    this.#pin(this.#reticle, own && focusOf(own, look.yaw, look.pitch, this.rules));
    this.#pin(this.#nose, own && focusOf(own, 0, 0, this.rules));
    for (const [pad, marker] of this.#markers.entries()) {
      const jet = now.entities.jet.find(({ state }) => state.pad === pad && !state.wrecked);
      const foe = jet?.owner && jet.owner !== now.me ? jet : undefined;
      const marked = foe ?? (jet === now.vacancy?.jet ? jet : undefined);
      marker.element.hidden = !marked;
      if (marked) this.#mark(marker, marked, now);
      this.#pin(marker.lead, own && foe && leadPoint(own, foe.state, this.rules));
    }
    if (now.me && now.events.some(({ name, value }) => name === "struck" && value.by === now.me))
      blink(this.#hit, 0.25);
  }

  #mark(marker: Marker, { owner, state }: Entity<Jet>, now: Situation): void {
    const distance = new Vector3().copy(now.jet?.state.pos ?? this.stage.rig.position).distanceTo(state.pos);
    setText(marker.name, owner ? (now.players.get(owner)?.name ?? "") : "Free jet");
    setText(marker.range, `${distance < 100 ? Math.round(distance) : 10 * Math.round(distance / 10)} m`);
    fill(marker.health, soundness(state, Part.body, this.rules));
    const { spot, inSight } = this.#project(state.pos);
    marker.element.classList.toggle("astray", !inSight);
    marker.element.classList.toggle("free", !owner);
    // The label rides above the jet however large the jet looks.
    const above = Math.min(0.4, 4 / distance);
    if (inSight) spot.y = Math.min(spot.y + above, 0.8);
    else spot.divide(arrowRing).normalize().multiply(arrowRing);
    const { width, height } = this.stage.canvas;
    marker.pointer.style.rotate = inSight
      ? ""
      : `${Math.atan2(-spot.x * width, -spot.y * height).toFixed(2)}rad`;
    this.#move(marker.element, spot);
  }

  /** Shows an element over a place, if there is one and it is in sight. */
  #pin(element: HTMLElement, place: Vector3Like | undefined): void {
    const seen = place && this.#project(place);
    element.hidden = !seen?.inSight;
    if (seen?.inSight) this.#move(element, seen.spot);
  }

  /** From -1 to 1 across the screen and up it. For a place behind, it still points the shorter way round. */
  #project(place: Vector3Like): { spot: Vector2; inSight: boolean } {
    const { camera } = this.stage;
    const local = camera.worldToLocal(new Vector3().copy(place));
    const ahead = local.z < 0;
    const { x, y } = local.setZ(-Math.max(Math.abs(local.z), 0.01)).applyMatrix4(camera.projectionMatrix);
    return { spot: new Vector2(x, y || -1e-6), inSight: ahead && Math.abs(x) < 0.98 && Math.abs(y) < 0.98 };
  }

  #move({ style }: HTMLElement, spot: Vector2): void {
    const { width, height } = this.stage.canvas;
    style.translate = `${Math.round((spot.x * width) / 2)}px ${Math.round((-spot.y * height) / 2)}px`;
  }
}
