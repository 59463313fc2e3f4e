import { countdown, element, ownedBy, setChildren, setText } from "sametick";
import { type Deed, Hand } from "./hand.ts";
import { badge, button, div, gauge, keys, liveryOf, type Panel, type Scene, type Studio } from "./panel.ts";
import { flightControls } from "./pilot.ts";
import type { Garage as State } from "./schema.gen";
import { Tutorial } from "./tutorial.ts";

/** The acceleration that fills a thrust gauge, in metres a second each second. */
const brisk = 30;

/** Where a ship is built. */
export class Garage implements Panel {
  readonly element: HTMLElement;
  readonly #hand: Hand;
  readonly #tutorial = new Tutorial();
  readonly #clock = div("countdown");
  readonly #crew = div("crew");
  readonly #stats = div("card");
  readonly #message = div("message");
  readonly #readyButton = button("Ready", () => void this.#toggleReady());
  #ready = false;
  #refusal = { text: "", seconds: 0 };

  constructor(private readonly studio: Studio) {
    this.#hand = new Hand(studio.page, (deed, refusal) => this.#answered(deed, refusal));
    const { bench, ghost } = this.#hand;
    const help = div("card", element("h2", {}, "In space"), ...flightControls());
    this.element = div(
      "garage",
      div("side lessons", this.#tutorial.element, help),
      div("bay", bench.board, this.#message, bench.shelf),
      div("side", div("card", this.#clock, this.#crew, this.#readyButton), this.#stats),
      ghost,
    );
    this.#hand.listen(this.element);
  }

  draw(scene: Scene): void {
    const { entities, me, phase, dt } = scene;
    const garage = ownedBy(entities.garage, me)?.state;
    const ship = ownedBy(entities.ship, me)?.state;
    if (phase.left < 5 && countdown(phase.left) !== this.#clock.textContent) this.studio.sounds.play("tick");
    setText(this.#clock, countdown(phase.left));
    this.#clock.classList.toggle("urgent", phase.left < 10);
    const crew = entities.garage.map(({ owner, state }) =>
      div(state.ready ? "won" : "", badge(scene, owner), div("note", state.ready ? "ready" : "building")),
    );
    setChildren(this.#crew, ...crew);
    this.element.classList.toggle("watching", !garage);
    if (!garage || !ship) {
      setText(this.#message, "This round began without you. You will watch it, and build in the next.");
      return;
    }
    this.#ready = garage.ready;
    this.#readyButton.className = garage.ready ? "" : "go";
    setText(this.#readyButton, garage.ready ? "Keep building" : "Ready");
    if (this.studio.page.controls.pressed("PadA")) this.#readyButton.click();
    this.#hand.draw(ship.cells, garage, liveryOf(scene, me));
    this.element.classList.toggle("dragging", Boolean(this.#hand.held));
    this.#showStats(garage.stats);
    this.#refusal.seconds -= dt;
    const refused = this.#refusal.seconds > 0 && !this.#hand.held;
    this.#message.classList.toggle("urgent", refused);
    setChildren(
      this.#message,
      ...(refused ? [this.#refusal.text] : this.#describe(this.#hand.target?.part ?? 0)),
    );
  }

  #describe(part: number): (Node | string)[] {
    const spec = this.studio.page.data.parts[part];
    const tools = div("note", ...keys("R"), "or right click turns a module · ", ...keys("X"), "scraps it");
    if (!part || !spec) return ["Drag modules onto the ship. Its nose is at the top.", tools];
    const figures = [`${spec.mass} t`, `${spec.health} health`];
    if (spec.thrust) figures.push(`${spec.thrust} kN`);
    if (spec.damage)
      figures.push(
        `${spec.damage} damage every ${spec.cooldown} s`,
        `${Math.round(spec.speed * spec.lifetime)} m range`,
      );
    return [spec.about, div("note", figures.join(" · "))];
  }

  #showStats({ mass, centre, thrust, turn }: State["stats"]): void {
    const offset = Math.hypot(centre.x, centre.y);
    const pushes = ["W Forward", "E Right", "S Back", "Q Left"].map((label, facing) => {
      const force = thrust[facing] ?? 0;
      return gauge(force / mass / brisk, `${force} kN`, ...keys(label.charAt(0)), label.slice(1));
    });
    setChildren(
      this.#stats,
      gauge(mass / 60, `${mass} t`, "Mass"),
      gauge(offset / 2, `${offset.toFixed(1)} m off`, "Centre of mass"),
      gauge(turn / 3, `${Math.round((turn * 180) / Math.PI)}°/s`, "Steering"),
      ...pushes,
    );
  }

  async #toggleReady(): Promise<void> {
    this.#answered("ready", await this.studio.page.request("ready", { ready: !this.#ready }));
  }

  #answered(deed: Deed | "ready", refusal: string): void {
    this.#refusal = { text: refusal, seconds: refusal ? 4 : 0 };
    this.studio.sounds.play(
      refusal ? "refuse" : deed === "scrap" ? "crack" : deed === "turn" ? "tick" : "bolt",
    );
    if (!refusal) this.#tutorial.did(deed);
  }
}
