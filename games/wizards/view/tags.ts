import { MathUtils } from "three";
import type { Camera } from "./camera.ts";
import { badge, box, panel, setShare } from "./markup.ts";
import { chestOf, type Data, dressOf, type Scene, wizardOf } from "./scene.ts";
import type { Hurt } from "./schema.gen";
import { above, bearing, minus, plus, scatter, type Vec, vec } from "./vec.ts";

/** Metres from the top of a wizard to its tag, which clears the hat. */
const headroom = 0.85;

/** How far inside the window's side, top and bottom the marker of someone out of sight stays, in metres. */
const [sideMargin, topMargin, bottomMargin] = [1.7, 1.8, 4.4];

/** A name and health over each wizard, which become a marker at the window's edge when it is out of sight. */
export class Tags {
  readonly element = panel("tags");
  readonly #tags = new Map<string, HTMLElement>();

  constructor(
    private readonly camera: Camera,
    private readonly data: Data,
  ) {}

  draw(scene: Scene): void {
    const { camera, data } = this;
    // Tags would show a blinded player what the white-out hides.
    this.element.hidden = (wizardOf(scene, scene.me)?.blinded ?? 0) > 0;
    const gone = new Map(this.#tags);
    for (const { owner, state } of scene.entities.wizard) {
      if (state.dead) continue;
      const { colour } = dressOf(scene, owner);
      // A name or a colour may arrive after the wizard does.
      const id = `${owner}${colour}${scene.players.get(owner)?.name}`;
      gone.delete(id);
      const tag =
        this.#tags.get(id) ??
        this.element.appendChild(box("tag", badge(scene, owner), box("life"), box("arrow")));
      this.#tags.set(id, tag);
      const chest = chestOf(state, data);
      const away = !camera.sees(chest, 0.4);
      const place = away ? this.#atEdge(chest) : above(state.pos, data.rules.height + headroom);
      moveTo(tag, camera.toPage(place));
      tag.classList.toggle("away", away);
      tag.classList.toggle("lurking", state.hidden);
      tag.style.color = colour;
      if (away) tag.style.setProperty("--toward", `${-bearing(minus(chest, place)).toFixed(1)}rad`);
      setShare(tag, state.health / data.rules.fullHealth);
    }
    for (const [id, tag] of gone) {
      tag.remove();
      this.#tags.delete(id);
    }
  }

  /** Floats the damage up from a hit. */
  hurt({ damage, at }: Hurt): void {
    if (damage < 1 || !this.camera.sees(at)) return;
    const figure = this.element.appendChild(box("damage", String(Math.round(damage))));
    moveTo(figure, this.camera.toPage(plus(above(at, 0.7), scatter(0.6))));
    figure.onanimationend = () => figure.remove();
  }

  #atEdge({ x, y }: Vec): Vec {
    const [least, most] = [
      minus(this.camera.centre, this.camera.half),
      plus(this.camera.centre, this.camera.half),
    ];
    return vec(
      MathUtils.clamp(x, least.x + sideMargin, most.x - sideMargin),
      MathUtils.clamp(y, least.y + bottomMargin, most.y - topMargin),
    );
  }
}

function moveTo(target: HTMLElement, { x, y }: Vec): void {
  target.style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
}
