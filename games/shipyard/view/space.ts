import { clamp, type Entity, PanningCamera } from "sametick";
import { Battle } from "./battle.ts";
import { Hud } from "./hud.ts";
import { drawMarkers } from "./markers.ts";
import type { Sprite } from "./modules.ts";
import type { Panel, Scene, Studio } from "./panel.ts";
import { add, ahead, distance, origin } from "./plane.ts";
import type { Input, Ship } from "./schema.gen";
import { drawRing, paintAsteroid } from "./terrain.ts";

/** Seconds for which the camera stays on a wreck. */
const mourning = 2.5;

/** The metres that a free camera leaves round the ships. */
const margin = 18;

/** The fight, seen from the player's ship, from another once that is gone, or by a free camera. */
export class Space implements Panel {
  readonly element: HTMLElement;
  readonly #hud: Hud;
  readonly #battle: Battle;
  readonly #asteroids = new Map<number, Sprite>();
  readonly #panning: PanningCamera;
  #goal = { pos: origin, angle: 0, span: 50 };
  #followed = 0;
  #heir = 0;
  #lostFor = 0;
  #skip = 0;
  #life: number | undefined;

  constructor(
    private readonly studio: Studio,
    private readonly input: () => Input | undefined,
  ) {
    this.#battle = new Battle(studio);
    this.#hud = new Hud(studio, (step) => {
      this.#skip = step;
    });
    this.element = this.#hud.element;
    this.#panning = new PanningCamera(studio.page, { least: 25, most: 400 });
  }

  draw(scene: Scene): void {
    const { camera, sky, page } = this.studio;
    const ship = scene.me ? this.#choose(scene) : undefined;
    if (scene.me) {
      this.#track(scene, ship);
    } else {
      const places = scene.entities.ship.map(({ state }) => state.pos);
      this.#panning.update(scene, places, margin);
      camera.follow(this.#panning.centre, 0, this.#panning.span, scene.realDt, true);
    }

    sky.draw(camera);
    for (const { id, state } of scene.entities.asteroid) {
      const sprite = this.#asteroids.get(id) ?? paintAsteroid(id, state.radius);
      this.#asteroids.set(id, sprite);
      camera.stamp(sprite, state.pos, 0);
    }
    for (const ring of scene.entities.ring) drawRing(camera, Math.max(0, ring.state.radius));
    this.#battle.draw(scene, this.input()?.thrust);
    drawMarkers(camera, scene, page.data);
    this.#hud.draw(scene, ship);
  }

  #track(scene: Scene, ship: Entity<Ship> | undefined): void {
    const { camera } = this.studio;
    if (ship) {
      const { pos, vel, angle } = ship.state;
      const enemies = scene.entities.ship.flatMap((other) => (other === ship ? [] : other.state.pos));
      const span = clamp(22 + 1.5 * Math.min(...enemies.map((enemy) => distance(enemy, pos))), 46, 72);
      // The camera leans toward enemies who are near, and leads by enough to make up for its spring's lag.
      let lean = origin;
      for (const enemy of enemies)
        lean = add(lean, add(enemy, pos, -1), 0.3 * Math.exp(-((distance(enemy, pos) / 50) ** 2)));
      const limit = Math.min(1, span / 9 / distance(lean, origin));
      const lead = add(ahead(angle, span / 13), vel, 0.45);
      this.#goal = { pos: add(add(pos, lead), lean, limit), angle, span };
    }
    // Every ship is teleported at its launch, and the camera cuts to it.
    const life = ship?.owner === scene.me || this.#life === undefined ? ship?.life : this.#life;
    camera.follow(
      this.#goal.pos,
      this.#goal.angle,
      this.#goal.span,
      scene.dt,
      scene.cut || life !== this.#life,
    );
    this.#life = life;
  }

  /** The ship to follow: the player's own, or the one that they picked, or else the killer of the last. */
  #choose({ entities, events, me, dt, cut }: Scene) {
    const { controls, watching } = this.studio.page;
    if (cut) this.#followed = this.#heir = 0;
    const ships = entities.ship;
    const indexOf = (player: number) => ships.findIndex(({ owner }) => owner === player);
    for (const { name, value } of events)
      if (name === "killed" && value.victim === this.#followed) this.#heir = value.killer;
    this.#lostFor = this.#followed && indexOf(this.#followed) < 0 ? this.#lostFor + dt : 0;
    if (this.#lostFor > 0 && this.#lostFor < mourning) return undefined;
    const key = +controls.pressed("KeyD", "PadRightBumper") - +controls.pressed("KeyA", "PadLeftBumper");
    const index = [this.#followed, this.#heir].map(indexOf).find((i) => i >= 0) ?? 0;
    const ship = ships[indexOf(me)] ?? ships.at((index + (watching ? 0 : key) + this.#skip) % ships.length);
    [this.#followed, this.#skip] = [ship?.owner ?? 0, 0];
    return ship;
  }
}
