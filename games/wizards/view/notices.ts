import { element, type Watching } from "sametick";
import { badge, box, keyed, panel } from "./markup.ts";
import { type Data, type Scene, scoreOf, wizardOf } from "./scene.ts";
import type { Killed } from "./schema.gen";
import { epitaph } from "./standings.ts";

const hintSeconds = 14;

const hints = {
  keys: { "A D": "run", Space: "jump", Mouse: "aim and cast" },
  pad: { L: "run", LB: "jump", R: "aim" },
};

/** What is written across the picture: the winner, one's own death, being hidden, and at first the controls. */
export class Notices {
  readonly element: HTMLElement;
  readonly #showBanner: ReturnType<typeof keyed>;
  readonly #showHint: ReturnType<typeof keyed>;
  #death: Killed | undefined;

  constructor(
    private readonly data: Data,
    private readonly watching: Watching | undefined,
  ) {
    const [banner, hint] = [panel("banner"), panel("hint")];
    [this.#showBanner, this.#showHint] = [keyed(banner), keyed(hint)];
    this.element = box("notices", banner, hint);
  }

  forget(): void {
    this.#death = undefined;
  }

  tell(death: Killed, scene: Scene): void {
    if (death.victim === scene.me) this.#death = death;
  }

  draw(scene: Scene, time: number, usingPad: boolean): void {
    const [own, death] = [wizardOf(scene, scene.me), this.#death];
    const banner = (title: (Node | string)[], seconds: number, until: string) =>
      this.#showBanner([until, Math.ceil(seconds), scene.entities.round[0]?.state.winner], () => [
        box("title", ...title),
        `${until} in ${Math.ceil(seconds)}`,
      ]);
    const respawn = scoreOf(scene, scene.me)?.respawn ?? 0;
    if (scene.phase.name === "over")
      banner(verdict(scene, this.watching ? 0 : scene.me), scene.phase.left, "Next round");
    else if (own?.dead && death && respawn > 0) banner(epitaph(death, scene, this.data), respawn, "Back");
    else this.#showBanner("none", () => []);

    if (this.watching) {
      const hiding = scene.me !== 0 && (!own || (own.hidden && !own.dead));
      this.#showHint([hiding, scene.me], () => (hiding ? [badge(scene, scene.me), "is hiding"] : []));
    } else if (own?.hidden && !own.dead) {
      this.#showHint("hidden", () => [
        element("b", {}, "Hidden"),
        "until you cast, are hit or someone comes close",
      ]);
    } else if (time < hintSeconds) {
      const hint = Object.entries(usingPad ? hints.pad : hints.keys);
      this.#showHint(hint, () => hint.flatMap(([key, deed]) => [element("kbd", {}, key), deed]));
    } else this.#showHint("none", () => []);
  }
}

function verdict(scene: Scene, you: number): (Node | string)[] {
  const winner = scene.entities.round[0]?.state.winner ?? 0;
  if (winner === 0) return ["A draw"];
  return winner === you ? ["You win!"] : [badge(scene, winner), " wins"];
}
