import { Group, type Object3D, Vector3, type Vector3Like } from "three";
import { focusOf, leadPoint } from "../gunnery.ts";
import { livery } from "../palette.ts";
import type { Jet } from "../schema.gen";
import type { Rules, Situation } from "../situation.ts";
import { inks, orders, Sign } from "./sign.ts";

/** In radians from the line of sight. A jet that is further off it gets an arrow there instead of a marker. */
const widestMarker = 0.55;

/** In seconds, how long the reticle shows a hit. */
const hitTime = 0.25;

/** The signs for one jet: its name if it is in sight or else the way to it, and where to aim at it. */
class Marker extends Group {
  readonly tag = new Sign(0.32, 256, 160).overlay(orders.markers);
  readonly arrow = new Sign(0.08, 64, 64).overlay(orders.markers);
  readonly lead = new Sign(0.05, 64, 64).overlay(orders.markers);

  constructor() {
    super();
    this.add(this.tag, this.arrow, this.lead);
  }
}

/**
 * The gun reticle and the markers on jets. Each is as far away as what it marks, so that both eyes see it
 * there, and is scaled to look the same size from any distance.
 */
export class Visor extends Group {
  readonly #reticle = new Sign(0.12, 128, 128).overlay(orders.reticle);
  readonly #markers: Marker[] = [];
  #hitAt = -Infinity;

  /** It shares a parent with `head`. */
  constructor(
    private readonly head: Object3D,
    private readonly rules: Rules,
  ) {
    super();
    this.add(this.#reticle);
  }

  update(now: Situation): void {
    if (now.events.some(({ name, value }) => name === "struck" && value.by === now.me))
      this.#hitAt = now.time;
    this.#reticle.visible = now.jet !== undefined;
    if (now.jet) this.#showAim(now.jet.state, now.time - this.#hitAt < hitTime);

    const marked = now.entities.jet.filter(
      (jet) => jet === now.vacancy?.jet || (jet.owner && jet !== now.jet && !jet.state.wrecked),
    );
    for (const marker of this.#markers) marker.visible = false;
    for (const [i, { owner, state }] of marked.entries()) {
      this.#markers[i] ??= new Marker();
      const marker = this.#markers[i];
      if (!marker.parent) this.add(marker);
      marker.visible = true;
      this.#mark(marker, state, owner ? (now.players.get(owner)?.name ?? "") : "Free jet");
      this.#showLead(marker.lead, state, now.jet?.state);
    }
  }

  #showAim(jet: Jet, hit: boolean): void {
    this.#hang(this.#reticle, this.#within(focusOf(jet, jet.aimYaw, jet.aimPitch, this.rules)));
    this.#reticle.paint(hit ? inks.danger : inks.plain, (ink) => {
      const ring = "M28 64a36 36 0 1 0 72 0a36 36 0 1 0-72 0M64 8V28M64 100V120M8 64H28M100 64H120M62 64H66";
      this.#reticle.outline(ring, ink);
    });
  }

  #showLead(lead: Sign, target: Jet, own: Jet | undefined): void {
    const place = own && leadPoint(own, target, this.rules);
    lead.visible = place !== undefined;
    if (place) this.#hang(lead, this.#within(place));
    lead.paint(livery(target.pad).getStyle(), (ink) =>
      lead.outline("M14 32a18 18 0 1 0 36 0a18 18 0 1 0-36 0", ink),
    );
  }

  #mark({ tag, arrow }: Marker, jet: Jet, name: string): void {
    const [ink, place] = [livery(jet.pad).getStyle(), this.#within(jet.pos)];
    const seen = place.clone().sub(this.head.position).applyQuaternion(this.head.quaternion.clone().invert());
    const distance = seen.length();
    tag.visible = -seen.z > distance * Math.cos(widestMarker);
    arrow.visible = !tag.visible;
    if (tag.visible) {
      this.#hang(tag, place);
      const step = distance < 50 ? 1 : 10;
      tag.paint({ name, ink, metres: step * Math.round(distance / step) }, ({ metres }) => {
        tag.outline("M128 58l22 22l-22 22l-22-22Z", ink);
        tag.caption(name, 128, 30, 28, inks.plain, 248);
        tag.caption(`${metres} m`, 128, 130, 24, inks.plain, 248);
      });
    } else {
      this.#point(arrow, Math.atan2(seen.y, seen.x), distance);
      arrow.paint(ink, () => arrow.outline("M18 12L50 32L18 52L27 32Z", ink));
    }
  }

  #point(arrow: Sign, around: number, distance: number): void {
    const out = Math.tan(widestMarker);
    const way = new Vector3(out * Math.cos(around), out * Math.sin(around), -1).setLength(distance);
    arrow.position.copy(way.applyQuaternion(this.head.quaternion).add(this.head.position));
    arrow.quaternion.copy(this.head.quaternion);
    arrow.rotateZ(around).scale.setScalar(distance);
  }

  /** Puts a sign at a place, facing the head and upright in the cockpit. */
  #hang(sign: Sign, place: Vector3): void {
    const { x, y, z } = place.clone().sub(this.head.position);
    sign.position.copy(place);
    sign.rotation.set(Math.atan2(y, Math.hypot(x, z)), Math.atan2(-x, -z), 0, "YXZ");
    sign.scale.setScalar(Math.hypot(x, y, z));
  }

  #within(place: Vector3Like): Vector3 {
    return this.worldToLocal(new Vector3().copy(place));
  }
}
