import { countdown, type Entity, Feed, setChildren, setText } from "sametick";
import { badge, button, div, gauge, keys, type Scene, type Studio } from "./panel.ts";
import { flightControls } from "./pilot.ts";
import { distance, origin } from "./plane.ts";
import type { Killed, Ship } from "./schema.gen";
import { coreOf } from "./ships.ts";

/** All that is written over the fight. */
export class Hud {
  readonly element: HTMLElement;
  readonly #clock = div("clock");
  readonly #left = div("left");
  readonly #feed = new Feed(div("feed"), { lines: 8, seconds: 7 });
  readonly #banner = div("banner");
  readonly #core = div("card core");
  readonly #controls = div("strip", ...flightControls());
  readonly #watched = div("");
  readonly #watching: HTMLElement;
  #over = false;

  constructor(
    private readonly studio: Studio,
    skip: (step: number) => void,
  ) {
    const [back, on] = [button("Previous", () => skip(-1)), button("Next", () => skip(1))];
    const strip = studio.page.watching
      ? [this.#watched]
      : [...keys("A"), back, this.#watched, on, ...keys("D")];
    this.#watching = div("strip", ...strip);
    this.element = div("space", this.#clock, this.#left, this.#feed.element, this.#banner, this.#core);
    this.element.append(this.#controls, this.#watching);
  }

  draw(scene: Scene, followed: Entity<Ship> | undefined): void {
    const { entities, phase } = scene;
    const { sounds, page } = this.studio;
    const mine = followed?.owner === scene.me;
    const flying = mine && !page.watching;
    const over = phase.name === "over";
    const deaths = scene.events.flatMap(({ name, value }) =>
      name === "killed" ? this.#report(scene, value) : [],
    );
    this.#feed.update(scene, deaths);
    setText(
      this.#clock,
      over ? "Round over" : `${entities.ship.length} left · ring closes ${countdown(phase.left)}`,
    );
    setChildren(this.#left, ...entities.ship.map(({ owner }) => badge(scene, owner)));

    this.#controls.hidden = !flying;
    this.#watching.hidden = mine || !followed;
    this.#core.hidden = !followed;
    if (followed) {
      const { health, share } = coreOf(followed.state, page.data);
      setChildren(this.#core, gauge(share, `${health}`, "Core"));
      const lead = page.watching ? [badge(scene, scene.me), " has no ship. This is "] : ["Watching "];
      setChildren(this.#watched, ...lead, badge(scene, followed.owner));
    }

    const radius = entities.ring[0]?.state.radius ?? Infinity;
    const outside = flying && !over && distance(followed.state.pos, origin) > radius;
    this.element.classList.toggle("outside", outside);
    if (outside) sounds.play("alarm", { gap: 0.7 });
    if (over && !this.#over && !scene.jumped) sounds.play("fanfare");
    this.#over = over;

    const { winner = 0, practice = false } = entities.round[0]?.state ?? {};
    if (over && winner === scene.me && !page.watching) setChildren(this.#banner, "You win");
    else if (over && winner) setChildren(this.#banner, badge(scene, winner), " wins");
    else if (over) setChildren(this.#banner, practice ? "Practice over" : "A draw");
    else
      setChildren(
        this.#banner,
        ...(outside ? ["Get back inside the ring"] : followed || !scene.me ? [] : ["Core lost"]),
      );
  }

  #report(scene: Scene, { killer, victim, weapon }: Killed): HTMLElement {
    const cause =
      weapon && killer
        ? [badge(scene, killer), `’s ${this.studio.page.data.parts[weapon]?.name}`]
        : ["The ring"];
    return div("", ...cause, " destroyed ", badge(scene, victim));
  }
}
