import { element, setText } from "sametick";
import { type Piece, paintShip, type Sprite } from "./modules.ts";
import { liveryOf } from "./paint.ts";
import { badge, button, div, type Panel, type Scene, type Studio, show } from "./panel.ts";
import { add, ahead } from "./plane.ts";
import { drawCraft } from "./ships.ts";

const legend: Record<string, string> = {
  O: "core",
  h: "hull",
  a: "armour",
  e: "engine",
  c: "cannon",
  g: "gun",
  t: "torpedo",
};

/** The ship that cruises behind the list. */
const flagship: Piece[] = ["   t   ", "  gag  ", "c aha c", "hhhOhhh", "e hhh e", "  eee  "].flatMap(
  (row, line) =>
    [...row].flatMap((letter, column) => {
      const name = legend[letter];
      return name ? { name, x: column - 3, y: 3 - line, facing: 0, wear: 0 } : [];
    }),
);

/** Who is here, and the owner's Start button. */
export class Lobby implements Panel {
  readonly #list = div("crew");
  readonly #waiting = div("note");
  readonly #start = button("Start", async () => {
    this.#refusal = await this.studio.host.request("start", {});
  });
  readonly element = div(
    "lobby",
    div("title", element("h1", {}, "Shipyard"), "Build a ship from whatever turns up. The last core wins."),
    div("card", element("h2", {}, "Pilots"), this.#list, this.#waiting, this.#start),
  );
  #sprite: Sprite | undefined;
  #refusal = "";
  #age = 0;

  constructor(private readonly studio: Studio) {
    this.#start.className = "go";
  }

  draw(scene: Scene): void {
    const { me, roomOwner, players, entities } = scene;
    const rows = [...players].map(([player, { bot, connected }]) => {
      const wins = entities.pilot.find(({ owner }) => owner === player)?.state.wins ?? 0;
      const won = player === entities.round[0]?.state.winner;
      const roles = [
        player === me && "you",
        player === roomOwner && "owner",
        bot && "bot",
        !connected && "away",
      ];
      const about = div("note", [...roles, won && "last winner"].filter(Boolean).join(" · "));
      return div(won ? "won" : "", badge(scene, player), about, `${wins} ${wins === 1 ? "win" : "wins"}`);
    });
    show(this.#list, ...rows);
    this.#start.hidden = me !== roomOwner;
    const advice = players.size > 1 ? "Start when everyone is here." : "Start alone to practise.";
    if (me === roomOwner) setText(this.#waiting, this.#refusal || `${advice} Esc has the invite link.`);
    else show(this.#waiting, "Waiting for ", badge(scene, roomOwner), " to start.");
    if (me === roomOwner && this.studio.host.controls.pressed("PadA")) this.#start.click();
    this.#cruise(scene);
  }

  #cruise({ dt, me }: Scene): void {
    const { camera, sky } = this.studio;
    this.#age += dt;
    const pos = ahead(-0.6, 14 * this.#age);
    camera.follow(add(pos, { x: 1, y: 0.4 * Math.sin(this.#age) }), 0.25, 23, dt, true);
    this.#sprite ??= paintShip(flagship, liveryOf(me), 1.5 * camera.zoom);
    sky.draw();
    const body = { pos, angle: -0.6 + 0.05 * Math.sin(0.7 * this.#age) };
    drawCraft(camera, { pieces: flagship, sprite: this.#sprite }, body, [true]);
  }
}
