import { element } from "../dom.ts";
import type { Controls, Frame, GameSchema, Player } from "../sametick.ts";
import "./picker.css";

/** Lets someone who watches choose whose camera to look through, or a free one. */
export class CameraPicker {
  readonly element: HTMLElement;
  readonly #list = element("select", { id: "camera", ariaLabel: "Camera" });
  readonly #hint = element("p", {});
  #players: ReadonlyMap<number, Player> = new Map();
  /** Undefined until there is a player to follow. It outlasts the player's seat, since a replay can seek back. */
  #wanted: number | undefined;
  #lastFollowed = 0;
  #shown: number | undefined;
  #listed: string | undefined;

  constructor(private readonly controls: Controls) {
    const stepper = (label: string, title: string, by: 1 | -1) =>
      element("button", { type: "button", title, ariaLabel: title, onclick: () => this.#step(by) }, label);
    const [back, on] = [stepper("‹", "Previous player", -1), stepper("›", "Next player", 1)];
    this.element = element("div", { id: "cameras" }, element("div", {}, back, this.#list, on), this.#hint);
    this.#list.onchange = () => {
      this.follow(Number(this.#list.value));
      this.#list.blur();
    };
    // Or a button would keep the focus, and a later key would press it again.
    for (const button of [back, on]) button.onmousedown = (event) => event.preventDefault();
  }

  /** Follows a player from the next frame on. 0 is the free camera. */
  follow(player: number): void {
    this.#wanted = player;
  }

  /** Reads the keys, and returns the members of a frame that depend on the camera. */
  choose(
    players: ReadonlyMap<number, Player>,
    jumped: boolean,
  ): Pick<Frame<GameSchema>, "me" | "cut" | "jumped"> {
    this.#players = players;
    this.#wanted ??= this.#order[0];
    const { controls } = this;
    if (controls.pressed("KeyN", "PadRightBumper")) this.#step(1);
    if (controls.pressed("KeyP", "PadLeftBumper")) this.#step(-1);
    if (controls.pressed("KeyF", "PadX")) this.follow(this.#me ? 0 : this.#lastFollowed);
    const me = this.#me;
    this.#lastFollowed = me || (players.has(this.#lastFollowed) ? this.#lastFollowed : (this.#order[0] ?? 0));
    this.#show(me);
    const cut = jumped || me !== this.#shown;
    this.#shown = me;
    return { me, cut, jumped };
  }

  /** While the wanted player is not there, the first who is stands in. */
  get #me(): number {
    const wanted = this.#wanted ?? 0;
    return wanted === 0 || this.#players.has(wanted) ? wanted : (this.#order[0] ?? 0);
  }

  /** People come before bots. */
  get #order(): number[] {
    return [...this.#players]
      .sort(([a, p], [b, q]) => Number(p.bot) - Number(q.bot) || a - b)
      .map(([player]) => player);
  }

  #step(by: 1 | -1): void {
    const order = this.#order;
    const at = order.indexOf(this.#me);
    this.follow(order.at(at < 0 ? Math.min(by, 0) : (at + by) % order.length) ?? 0);
  }

  #show(me: number): void {
    const names = this.#order.map((player) => [this.#players.get(player)?.name ?? "", `${player}`] as const);
    // Rewriting a list that is open would close it.
    const listed = JSON.stringify([me, names]);
    if (listed === this.#listed) return;
    this.#listed = listed;
    this.#list.replaceChildren(new Option("Free camera", "0"), ...names.map((item) => new Option(...item)));
    this.#list.value = `${me}`;
    const hints = me
      ? { "P N": "player", F: "free camera" }
      : { "WASD QE": "move", Drag: "look", F: "follow" };
    this.#hint.replaceChildren(
      ...Object.entries(hints).map(([keys, deed]) => element("span", {}, element("kbd", {}, keys), deed)),
    );
  }
}
