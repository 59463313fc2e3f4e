import { MathUtils } from "three";
import { magicArt } from "./art/magic.ts";
import { type Outfit, wizardArt } from "./art/wizard.ts";
import { faded, type Tint, tint, untinted } from "./layer.ts";
import { chestOf, type Kit } from "./scene.ts";
import type { Wizard } from "./schema.gen";
import { above, plus, polar, vec, zero } from "./vec.ts";

const { clamp, damp } = MathUtils;

/** The height of the puppet as it is painted, without its hat. */
const paintedHeight = 1.45;

const [flushed, chilled]: [Tint, Tint] = [
  [3, 1.6, 1.6, 1],
  [0.9, 1.08, 1.3, 1],
];

/** Animates one wizard. It lasts for one life, or until the wizard is out of this page's sight. */
export class Figure {
  #last: Wizard;
  #stride = 0;
  /** Each of these eases back to zero. A negative squash is a stretch. */
  #squash = 0;
  #thrust = 0;
  #pain = 0;
  #trailing = zero;
  #gem = "#bff4ff";
  readonly #quirk = 9 * Math.random();

  constructor(
    private readonly kit: Kit,
    wizard: Wizard,
  ) {
    this.#last = wizard;
  }

  cast(colour: string): void {
    [this.#thrust, this.#gem] = [1, colour];
  }

  hurt(): void {
    [this.#pain, this.#squash] = [1, 0.2];
  }

  /** Shakes leaves loose, as the wizard hides or is found. */
  rustle(): void {
    const { particles, sounds, data } = this.kit;
    const leaves = { colour: "#6cc954", size: 0.3, gravity: 6, drag: 2, spin: 7, seconds: 0.9 };
    particles.spray(magicArt.leaf, chestOf(this.#last, data), 8, 6, leaves);
    sounds.play("rustle", this.#last.pos);
  }

  draw(outfit: Outfit, time: number, alpha = 1): void {
    const wizard = this.#last;
    const { sprites, data } = this.kit;
    const facing = Math.cos(wizard.aim) < 0 ? -1 : 1;
    const pace = clamp(wizard.vel.x / data.rules.runSpeed, -1.5, 1.5);
    const stance = {
      size: data.rules.height / paintedHeight,
      wide: facing * (1 + this.#squash),
      tall: 1 - this.#squash,
      skew: 0.13 * pace,
      tint: faded(this.#pain > 0.5 ? flushed : wizard.slowed > 0 ? chilled : untinted, alpha),
    };
    sprites.group(wizard.pos, stance, () =>
      this.#drawPuppet(wizard, outfit, facing, pace, time + this.#quirk),
    );
    if (wizard.slowed > 0)
      sprites.put(wizardArt.frost, wizard.pos, { tall: Math.min(1, 4 * wizard.slowed), size: 1.1 });
    for (let i = 0; wizard.blinded > 0 && i < 4; i++) {
      const { x, y } = polar(6 * time + (i * Math.PI) / 2, 0.65);
      const orbit = plus(wizard.pos, vec(x, data.rules.height + 0.1 + y / 4));
      sprites.put(magicArt.twinkle, orbit, { size: 0.45, angle: 4 * time, tint: tint("#fff08a") });
    }
  }

  #drawPuppet(wizard: Wizard, outfit: Outfit, facing: number, pace: number, time: number): void {
    const { sprites } = this.kit;
    const effort = wizard.grounded ? Math.min(1, Math.abs(pace)) : 0;
    const bob = 0.012 * Math.sin(3 * time) + 0.07 * effort * Math.abs(Math.sin(this.#stride));
    const [back, fall] = [facing * this.#trailing.x, -this.#trailing.y];
    const flutter =
      0.07 * Math.sin(13 * time) * (Math.abs(back) + Math.abs(fall)) + 0.03 * Math.sin(2 * time);
    const aim = Math.atan2(Math.sin(wizard.aim), Math.abs(Math.cos(wizard.aim)));

    const billow = clamp(0.75 * back + 1.1 * Math.max(0, fall), -0.1, 1.5);
    sprites.put(outfit.cape, vec(-0.08, 0.98 + bob), { angle: flutter - billow });
    for (const side of [-1, 1]) {
      const step = polar(-facing * this.#stride + (side * Math.PI) / 2, effort);
      const planted = vec(0.12 * side + 0.24 * step.x, Math.max(0, 0.17 * step.y));
      const tucked = vec(0.17 * side, 0.06 + 0.06 * side);
      const angle = wizard.grounded ? 0.5 * step.x : 0.45 * side - 0.3;
      sprites.put(wizardArt.boot, wizard.grounded ? planted : tucked, { angle });
    }
    const hem = {
      skew: 0.14 * back,
      wide: 1 + 0.18 * Math.max(0, fall),
      tall: 0.95 - 0.1 * Math.max(0, fall),
    };
    sprites.put(outfit.robe, vec(0, 0.97 + bob), hem);
    sprites.group(vec(0.02, 1.13 + 1.3 * bob), { angle: 0.22 * aim + 0.3 * this.#pain }, () => {
      sprites.put(outfit.head, zero);
      const shut = this.#pain > 0.15 || wizard.blinded > 0;
      sprites.put(shut ? wizardArt.wince : wizardArt.eyes, vec(0.1, 0.04), {
        tall: time % 4 < 0.12 ? 0.2 : 1,
      });
      sprites.group(vec(-0.02, 0.2 + 0.09 * Math.max(0, fall) + 0.2 * this.#pain), { angle: 0.12 }, () => {
        sprites.put(outfit.hat, zero);
        sprites.put(outfit.hatTip, vec(-0.01, 0.37), { skew: flutter - 0.45 * back, tall: 1 + 0.25 * fall });
      });
    });
    sprites.group(vec(-0.06, 0.8 + bob), { angle: aim + 0.1 }, () => {
      const grip = vec(0.3 + 0.28 * this.#thrust, -0.03);
      const tip = plus(grip, vec(0.68, 0));
      sprites.put(wizardArt.staff, grip);
      sprites.put(outfit.sleeve, zero, { wide: grip.x / 0.38 });
      sprites.put(magicArt.glow, tip, { size: 0.8 + this.#thrust, tint: tint(this.#gem, 0.7, 0.8) });
      sprites.put(wizardArt.gem, tip, { tint: tint(this.#gem) });
    });
  }

  advance(wizard: Wizard, dt: number): void {
    const { particles, sounds, data } = this.kit;
    const [last, { pos, vel, grounded }] = [this.#last, wizard];
    const dust = (count: number, speed: number) =>
      particles.spray(magicArt.puff, above(pos, 0.1), count, speed, {
        colour: "#fff0dc",
        alpha: 0.8,
        size: 0.4,
        drag: 5,
        gravity: -3,
        spin: 2,
      });
    if (grounded && !last.grounded && last.vel.y < -3) {
      this.#squash = Math.min(0.32, -last.vel.y / 50);
      dust(5, 4);
      sounds.play("thud", pos);
    } else if (!grounded && last.grounded && vel.y > 3) {
      this.#squash = -0.25;
      dust(3, 2);
      sounds.play("hop", pos);
    } else if (grounded) dust(Math.abs(vel.x) * dt, 0.8);
    const chill = { colour: "#d6f6ff", size: 0.35, gravity: 2, drag: 2, spin: 4, seconds: 0.8 };
    if (wizard.slowed > 0) particles.spray(magicArt.twinkle, chestOf(wizard, data), 14 * dt, 2.5, chill);
    if (wizard.hidden !== last.hidden) this.rustle();
    this.#stride += 2.4 * vel.x * dt;
    this.#squash = damp(this.#squash, 0, 11, dt);
    this.#thrust = damp(this.#thrust, 0, 8, dt);
    this.#pain = damp(this.#pain, 0, 6, dt);
    const trail = (now: number, speed: number) =>
      damp(now, clamp(speed / data.rules.runSpeed, -1.2, 1.2), 10, dt);
    this.#trailing = vec(trail(this.#trailing.x, vel.x), trail(this.#trailing.y, grounded ? 0 : vel.y));
    this.#last = wizard;
  }
}
