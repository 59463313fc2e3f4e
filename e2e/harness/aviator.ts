import { Quaternion, Vector3, type Vector3Like } from "three";
import type { Jet, Schema } from "../../games/hoverjet/view/schema.gen.ts";
import { radiansPerPixel } from "../../games/hoverjet/view/steering.ts";
import { painted } from "./paint.ts";
import { until } from "./until.ts";
import type { Drawn, Visitor } from "./visitor.ts";

/** The share of an error that one movement of the mouse corrects. The guns lag, so all of it would overshoot. */
const gain = 0.5;
/** The throttle is opened only with the goal within this angle of the nose. */
const onCourse = 0.9;

/**
 * Plays Hoverjet with the real keyboard and mouse, correcting each move by the frames that the page draws.
 * Relative steering stops turning when the mouse stops, so a machine that stalls does not send a jet astray.
 */
export class Aviator {
  readonly #mouse = { x: 300, y: 200 };
  readonly #held = new Set<string>();

  private constructor(
    readonly visitor: Visitor<Schema>,
    readonly name: string,
    readonly player: number,
  ) {}

  /** Captures the mouse. */
  static async takeOver(visitor: Visitor<Schema>, name: string): Promise<Aviator> {
    const aviator = new Aviator(visitor, name, (await visitor.frame()).me);
    await visitor.page.mouse.click(aviator.#mouse.x, aviator.#mouse.y);
    await visitor.page.waitForFunction(() => document.pointerLockElement);
    return aviator;
  }

  /** The jet that this aviator sits in, on anyone's page. */
  jetIn(frame: Drawn<Schema>): Jet | undefined {
    return frame.entities.jet.find(({ owner }) => owner === this.player)?.state;
  }

  /** Waits until the aviator's own page draws their jet in some state. */
  flies(how: string, so: (jet: Jet) => boolean = () => true): Promise<Jet> {
    return this.visitor.draws(`${this.name}'s jet ${how}`, (frame) => {
      const jet = this.jetIn(frame);
      return jet && so(jet) ? jet : undefined;
    });
  }

  photograph(stage: string): Promise<void> {
    return painted(this.visitor.page, () => this.visitor.screenshot(`hoverjet-${stage}`));
  }

  press(key: string): Promise<void> {
    return this.visitor.page.keyboard.press(key);
  }

  async hold(key: string, held: boolean): Promise<void> {
    if (held === this.#held.has(key)) return;
    this.#held[held ? "add" : "delete"](key);
    await this.visitor.page.keyboard[held ? "down" : "up"](key);
  }

  /** Moves the mouse by what turns the aim so many radians. */
  async nudge(left: number, up: number): Promise<void> {
    this.#mouse.x -= Math.round(left / radiansPerPixel);
    this.#mouse.y -= Math.round(up / radiansPerPixel);
    await this.visitor.page.mouse.move(this.#mouse.x, this.#mouse.y);
  }

  /** Walks to the nearest free jet, and presses the key that the prompt names. Returns the jet's id. */
  board(): Promise<number> {
    const { visitor } = this;
    return until(`${this.name} boards`, async () => {
      const { entities } = await visitor.frame();
      const pilot = entities.pilot.find(({ owner }) => owner === this.player)?.state;
      if (!pilot || pilot.jet) return pilot?.jet;
      const [way = new Vector3()] = entities.jet
        .filter(({ owner }) => !owner)
        .map(({ state }) => new Vector3().subVectors(state.pos, pilot.pos))
        .sort((a, b) => a.length() - b.length());
      const there = await visitor.hud("prompt").getByText("Board").isVisible();
      await this.hold("KeyW", !there);
      if (there) await this.#ask("KeyF");
      else await this.nudge(gain * bearing(way.applyAxisAngle(new Vector3(0, 1, 0), -pilot.yaw)).left, 0);
      return undefined;
    });
  }

  /** Makes one correction toward a place, with the throttle open until it is `near`. Returns the distance. */
  async steer(jet: Jet, goal: Vector3Like, near: number): Promise<number> {
    const { x, y, z, w } = jet.rot;
    const way = new Vector3()
      .subVectors(goal, jet.pos)
      .applyQuaternion(new Quaternion(x, y, z, w).normalize().invert());
    const { left, up } = bearing(way);
    await this.hold("KeyW", way.length() > near && Math.hypot(left, up) < onCourse);
    await this.nudge(gain * (left - jet.aimYaw), gain * (up - jet.aimPitch));
    return way.length();
  }

  /** Presses a key that asks to board, and waits for that or for a refusal: asking twice would get out again. */
  async #ask(key: string): Promise<void> {
    const news = this.visitor.hud("news");
    await news.evaluate((line) => line.replaceChildren());
    await this.press(key);
    await until(
      "the server answers",
      async () => this.jetIn(await this.visitor.frame()) || news.textContent(),
    );
  }
}

function bearing({ x, y, z }: Vector3): { left: number; up: number } {
  return { left: Math.atan2(-x, -z), up: Math.atan2(y, Math.hypot(x, z)) };
}
