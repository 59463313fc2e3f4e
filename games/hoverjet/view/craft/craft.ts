import type { Quality } from "sametick";
import {
  Group,
  MathUtils,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  MeshPhongMaterial,
  Vector3,
} from "three";
import type { Facets, Point } from "../facets.ts";
import { heading } from "../gunnery.ts";
import { livery } from "../palette.ts";
import type { Jet } from "../schema.gen";
import { attitudeOf, Engine, Part, type Rules, soundness } from "../situation.ts";
import * as airframe from "./airframe.ts";

/** With less of it left than this, a wing has lost its end. */
export const snapsAt = 0.25;

export const wingOn = (side: number) => (side < 0 ? Part.leftWing : Part.rightWing);

/** The model of one jet. */
export class Craft extends Group {
  /** One for each part, which darkens as the part is damaged. */
  readonly #skins: (MeshLambertMaterial | MeshPhongMaterial)[];
  /** The seconds for which each part still shows a hit. */
  readonly #stings = [0, 0, 0, 0];
  readonly #canopy: Mesh;
  readonly #skids: Mesh;
  readonly #sides: { side: number; end: Mesh; gun: Mesh; mount: Vector3; flame: Mesh }[];

  constructor(
    pad: number,
    private readonly rules: Rules,
    quality: Quality,
  ) {
    super();
    const colour = livery(pad);
    this.#skins = Object.values(Part).map(() =>
      quality === "high"
        ? new MeshPhongMaterial({ vertexColors: true, shininess: 40, specular: "#303030" })
        : new MeshLambertMaterial({ vertexColors: true }),
    );
    const piece = (facets: Facets, part: number) => {
      const mesh = new Mesh(facets.geometry(), this.#skins[part]);
      this.add(mesh);
      return mesh;
    };
    piece(airframe.body(colour), Part.body);
    piece(airframe.engines(colour), Part.engine);
    this.#canopy = piece(airframe.canopy(), Part.body);
    this.#skids = piece(airframe.skids(), Part.body);
    const fire = new MeshBasicMaterial({
      vertexColors: true,
      opacity: 0.62,
      transparent: true,
      depthWrite: false,
    });
    this.#sides = airframe.sides.map((side, i) => {
      const mount = new Vector3().copy(rules.guns[i] ?? rules.eye);
      const flame = new Mesh(airframe.flame().geometry(), fire);
      flame.position.set(...airframe.spots.nozzle(side));
      this.add(flame);
      piece(airframe.wing(colour, side, mount.toArray()), wingOn(side));
      const [end, gun] = [airframe.wingEnd(colour, side), airframe.gun(colour)];
      return { side, mount, flame, end: piece(end, wingOn(side)), gun: piece(gun, wingOn(side)) };
    });
  }

  /** `inside` is set for the jet from whose cockpit the picture is drawn. */
  pose(jet: Jet, inside: boolean, dt: number): void {
    const { rules } = this;
    this.position.copy(jet.pos);
    this.quaternion.copy(attitudeOf(jet));
    this.#canopy.visible = !inside && !jet.wrecked;
    this.#skids.visible = !jet.wrecked && jet.altitude < rules.hoverHeight;
    this.#skids.scale.y = 1 - 0.8 * MathUtils.smoothstep(jet.altitude, 2, rules.hoverHeight);

    for (const [part, skin] of this.#skins.entries()) {
      const sting = this.#stings[part] ?? 0;
      const left = jet.wrecked ? -0.15 : soundness(jet, part, rules);
      skin.color.setRGB(0.36 + 0.64 * left, 0.3 + 0.7 * left, 0.28 + 0.72 * left);
      skin.emissive.setRGB(1, 0.55, 0.25).multiplyScalar(4 * sting);
      this.#stings[part] = Math.max(0, sting - dt);
    }

    const focus = heading(jet.aimYaw, jet.aimPitch).multiplyScalar(rules.converge).add(rules.eye);
    for (const { side, end, gun, mount, flame } of this.#sides) {
      const aim = focus.clone().sub(mount).normalize();
      // The barrel that fired last is the one that is not next.
      const recoil = jet.left === side > 0 ? jet.primary / rules.primaryInterval : 0;
      gun.quaternion.setFromUnitVectors(heading(0, 0), aim);
      gun.position.copy(mount).addScaledVector(aim, -0.3 * recoil);
      end.visible = !jet.wrecked && soundness(jet, wingOn(side), rules) > snapsAt;
      flame.visible = jet.engine !== Engine.off && jet.thrust > 0;
      flame.scale.z = (0.2 + 4.2 * jet.thrust) * (0.88 + 0.24 * Math.random());
    }
  }

  /** Lights up a part that was hit, and returns where it is. */
  wound(part: number): Vector3 {
    const { spine, wingJoint, engine } = airframe.spots;
    this.#stings[part] = 0.16;
    return this.at([spine, wingJoint(-1), wingJoint(1), engine][part] ?? spine);
  }

  /** Where one of the airframe's spots is in the world. */
  at(spot: Point): Vector3 {
    return new Vector3(...spot).applyQuaternion(this.quaternion).add(this.position);
  }

  muzzle(left: boolean): Vector3 {
    const { gun } = this.#sides[left ? 0 : 1] ?? { gun: this };
    return this.at(
      new Vector3(0, 0, -airframe.barrelLength).applyQuaternion(gun.quaternion).add(gun.position).toArray(),
    );
  }
}
