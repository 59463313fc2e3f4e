import { element, setChildren, setText } from "sametick";
import { badge, button, div, liveryOf, type Panel, pilotOf, type Scene, type Studio } from "./panel.ts";
import { add, ahead } from "./plane.ts";
import { Craft } from "./ships.ts";

/** The ship that cruises behind the list, as the numbers of its parts. */
const flagship = ["0007000", "0063600", "5032305", "2221222", "4022204", "0044400"];

/** Who is here, and the owner's Start button. */
export class Lobby implements Panel {
  readonly #list = div("crew");
  readonly #waiting = div("note");
  readonly #countdown = div("note");
  readonly #start = button("Start", async () => {
    this.#refusal = await this.studio.page.request("start", {});
  });
  readonly element = div(
    "lobby",
    div("title", element("h1", {}, "Shipyard"), "Build a ship from whatever turns up. The last core wins."),
    div("card", element("h2", {}, "Pilots"), this.#list, this.#waiting, this.#countdown, this.#start),
  );
  #craft: Craft | undefined;
  #refusal = "";

  constructor(private readonly studio: Studio) {
    this.#start.className = "go";
  }

  draw(scene: Scene): void {
    const { roomOwner, players, entities } = scene;
    const me = this.studio.page.watching ? undefined : scene.me;
    const rows = [...players].map(([player, { bot, connected }]) => {
      const wins = pilotOf(scene, player)?.wins ?? 0;
      const won = player === entities.round[0]?.state.winner;
      const roles = {
        you: player === me,
        owner: player === roomOwner,
        bot,
        away: !connected,
        "last winner": won,
      };
      const about = div(
        "note",
        Object.entries(roles)
          .flatMap(([role, has]) => (has ? role : []))
          .join(" · "),
      );
      return div(won ? "won" : "", badge(scene, player), about, `${wins} ${wins === 1 ? "win" : "wins"}`);
    });
    setChildren(this.#list, ...rows);
    this.#start.hidden = me !== roomOwner;
    const advice = players.size > 1 ? "Start when all are here." : "Start alone to practise.";
    if (me === roomOwner) setText(this.#waiting, this.#refusal || `${advice} Press Esc to invite friends.`);
    else
      setChildren(
        this.#waiting,
        ...(roomOwner ? ["Waiting for ", badge(scene, roomOwner), " to start."] : []),
      );
    const left = Math.ceil(scene.phase.left);
    this.#countdown.hidden = left === 0;
    setText(this.#countdown, `The round starts by itself in ${left} s.`);
    if (me === roomOwner && this.studio.page.controls.pressed("PadA")) this.#start.click();
    this.#cruise(scene);
  }

  #cruise(scene: Scene): void {
    const { camera, sky, page } = this.studio;
    const { time } = scene;
    const pos = ahead(-1, 14 * time);
    camera.follow(add(pos, { x: 0, y: 0.4 * Math.sin(time) }), -0.15, 21, scene.dt, true);
    const pieces = flagship.flatMap((row, line) =>
      [...row].map((part, i) => ({
        name: page.data.parts[+part]?.name ?? "",
        x: i - 3,
        y: 3 - line,
        facing: 0,
        wear: 0,
      })),
    );
    const solid = pieces.filter(({ name }) => name !== "empty");
    this.#craft = new Craft(solid, liveryOf(scene, scene.me), 1.5 * camera.zoom, this.#craft);
    sky.draw(camera);
    this.#craft.draw(camera, { pos, angle: -1 + 0.05 * Math.sin(0.7 * time) }, [true]);
  }
}
