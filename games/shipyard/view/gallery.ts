import { countdown, setChildren, setText } from "sametick";
import { drawName } from "./markers.ts";
import { badge, div, liveryOf, type Panel, type Scene, type Studio } from "./panel.ts";
import { origin } from "./plane.ts";
import { Craft, piecesOf } from "./ships.ts";

/** The garage as a watcher sees it: the followed player's ship taking shape, or everyone's side by side. */
export class Gallery implements Panel {
  readonly #clock = div("clock");
  readonly #crew = div("left");
  readonly element = div("space", this.#clock, this.#crew);
  #crafts = new Map<number, Craft>();

  constructor(private readonly studio: Studio) {}

  draw(scene: Scene): void {
    const { camera, sky, page } = this.studio;
    const { ship: all, garage } = scene.entities;
    const followed = all.filter(({ owner }) => owner === scene.me);
    const ships = followed.length > 0 ? followed : all;
    const berth = page.data.rules.side + 2;
    const columns = Math.ceil(Math.sqrt(1.5 * ships.length));
    const [across, down] = [Math.min(columns, ships.length), Math.ceil(ships.length / columns)];
    const stretch = Math.sqrt(camera.canvas.width / camera.canvas.height);
    camera.follow(origin, 0, berth * Math.max((across + 0.5) / stretch, (down + 0.3) * stretch), 0, true);
    sky.draw(camera);

    const before = this.#crafts;
    this.#crafts = new Map();
    for (const [i, { owner, state }] of ships.entries()) {
      const [column, row] = [i % columns, Math.floor(i / columns)];
      const inRow = Math.min(columns, ships.length - row * columns);
      const pos = { x: berth * (column - (inRow - 1) / 2), y: berth * ((down - 1) / 2 - row) };
      const pieces = piecesOf(state.cells, page.data);
      const craft = new Craft(pieces, liveryOf(scene, owner), 1.5 * camera.zoom, before.get(owner));
      this.#crafts.set(owner, craft);
      craft.draw(camera, { pos, angle: 0 }, []);
      drawName(camera, scene, owner, pos, 1 + Math.max(...pieces.map(({ y }) => y)));
    }

    setText(this.#clock, `Building · launch in ${countdown(scene.phase.left)}`);
    const crew = garage.map(({ owner, state }) => div("", badge(scene, owner), state.ready ? " ready" : ""));
    setChildren(this.#crew, ...crew);
  }
}
