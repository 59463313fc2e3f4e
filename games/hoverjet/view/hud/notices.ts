import { setChildren } from "sametick";
import type { Hands } from "../hands.ts";
import { Engine, type Rules, type Situation } from "../situation.ts";
import { nearBorder } from "../world/bearings.ts";
import { blink, type Content, callsign, key, part } from "./parts.ts";

/** Each line is a deed, its keys, and its buttons on a gamepad. A deed that a pad lacks is left out there. */
const keyLists = {
  walking: [
    ["Walk", "W A S D", "L"],
    ["Look", "Mouse", "R"],
    ["Jump", "Space", "A"],
    ["Board", "F", "X"],
  ],
  flying: [
    ["Throttle, brake", "W S", "L↕"],
    ["Steer and aim", "Mouse", "R"],
    ["Guns, cannon", "LMB RMB", "RT LT"],
    ["Slide", "A D", "L↔"],
    ["Yaw", "Shift A D", ""],
    ["Lift, sink", "Space C", "A B"],
    ["Roll", "Q E", "LB RB"],
    ["View", "V", "Y"],
    ["Mouse mode", "M", ""],
    ["Leave", "F", "X"],
  ],
  watching: [["View", "V", "Y"]],
  always: [
    ["Scores", "Tab", "Back"],
    ["Hide keys", "H", "↑"],
  ],
} as const;

/** What the HUD says in words: what to do next, what was refused, how one died, and the keys. */
export class Notices {
  readonly element: HTMLElement;
  readonly #prompt = part("prompt");
  readonly #news = part("news");
  readonly #death = part("death");
  readonly #keys = part("keys");
  readonly #pain = part("pain");
  /** 0 for a crash, and undefined for a death that a watcher did not see. */
  #killer: number | undefined = 0;
  #listed = "";

  constructor(private readonly rules: Rules) {
    this.element = part("notices", this.#pain, this.#keys, this.#prompt, this.#news, this.#death);
  }

  announce(...words: Content[]): void {
    this.#news.replaceChildren(...words);
    blink(this.#news, 2.5);
  }

  draw(now: Situation, hands: Hands): void {
    const who = () => (now.watched ? callsign(now, now.me) : "You");
    if (now.cut) this.#killer = undefined;
    for (const { name, value } of now.me ? now.events : []) {
      if (name === "struck" && value.jet === now.jet?.id) blink(this.#pain, 0.25);
      if (name === "killed" && value.victim === now.me) this.#killer = value.killer;
      else if (name === "killed" && value.killer === now.me)
        this.announce(who(), " shot down ", callsign(now, value.victim));
    }
    const pilot = now.pilot?.state;
    if (pilot?.dead && now.phase.name === "fight") {
      const cause = this.#killer
        ? ["Shot down by ", callsign(now, this.#killer)]
        : [who(), this.#killer === 0 ? " crashed" : " is down"];
      setChildren(this.#death, part("title", ...cause), `Back in ${Math.max(1, Math.ceil(pilot.respawn))}`);
    } else setChildren(this.#death);
    setChildren(this.#prompt, ...this.#advice(now, hands.onPad));
    this.#listKeys(now.watched ? "watching" : now.jet ? "flying" : "walking", hands);
  }

  #advice({ jet, pilot, vacancy, watched }: Situation, onPad: boolean): Content[] {
    if (jet?.state.engine === Engine.startup) return [`Starting up: ${Math.ceil(jet.state.starting)}`];
    if (jet)
      return !watched && nearBorder(jet.state.pos, this.rules) ? ["Edge of the airspace: turn back"] : [];
    if (vacancy && vacancy.distance <= this.rules.reach) return [key(onPad ? "X" : "F"), "Board this jet"];
    const stranded = pilot && !pilot.state.dead && pilot.state.respawn > 0;
    return stranded ? [`Back to the airfield in ${Math.ceil(pilot.state.respawn)}`] : [];
  }

  #listKeys(list: "walking" | "flying" | "watching", { onPad, wantsKeyList }: Hands): void {
    this.#keys.hidden = !wantsKeyList;
    if (this.#listed === list + onPad) return;
    this.#listed = list + onPad;
    const lines = [...keyLists[list], ...keyLists.always].flatMap(([deed, keys, buttons]) => {
      const labels = onPad ? buttons : keys;
      return labels ? [part("deed", deed), part("caps", ...labels.split(" ").map(key))] : [];
    });
    this.#keys.replaceChildren(...lines);
  }
}
