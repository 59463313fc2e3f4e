import { byId, element, setText, words } from "../dom.ts";
import { room as describe, kick, type Room } from "../net/api.ts";
import type { Player } from "../sametick.ts";
import { sentence } from "../sentence.ts";

const list = byId("menu-players", HTMLElement);
const gallery = byId("menu-spectators", HTMLElement);
const note = byId("menu-players-note", HTMLElement);

/** The menu's list of who is in the room, where its owner can kick a person out. */
export class PlayerList {
  #owns = false;

  constructor(private readonly room: Room) {
    gallery.hidden = true;
  }

  show(players: ReadonlyMap<number, Player>, me: number): void {
    const peopleFirst = [...players].sort(([a, p], [b, q]) => Number(p.bot) - Number(q.bot) || a - b);
    // Players are numbered as they take seats, and the server lets the holder of the oldest kick.
    const owner = this.room.hosted ? undefined : peopleFirst[0]?.[0];
    this.#owns = me === owner;
    const chips = peopleFirst.map(([id, { name, bot, connected }]) => {
      const state = id === me ? "you" : connected ? "" : "away";
      const notes = [state, id === owner && "owner"].filter(Boolean).join(", ");
      return element(
        "li",
        { className: bot ? "bot" : state },
        words(name),
        notes && element("small", {}, notes),
        me === owner && id !== me && !bot ? this.#kickButton(name) : "",
      );
    });
    list.replaceChildren(...chips);
  }

  /** Clears the last refusal, and asks the lobby who is watching, which the match does not know. */
  async refresh(): Promise<void> {
    note.hidden = true;
    if (this.room.spectate === "none") return;
    const { spectators } = await describe(this.room.id).catch(() => ({ spectators: [] }));
    const role = this.room.spectate === "full" ? "watching, sees all" : "watching";
    const chips = spectators.map((name) =>
      element("li", {}, words(name), element("small", {}, role), this.#owns ? this.#kickButton(name) : ""),
    );
    gallery.replaceChildren(...chips);
    gallery.hidden = chips.length === 0;
  }

  /** It takes two presses, since the list shifts under the pointer as people come and go. */
  #kickButton(name: string): HTMLButtonElement {
    const button = element("button", { type: "button" });
    const arm = (armed: boolean) => {
      button.classList.toggle("armed", armed);
      setText(button, armed ? "Really kick?" : "Kick");
      button.ariaLabel = `${armed ? "Really kick" : "Kick"}: ${name}`;
    };
    arm(false);
    button.onblur = () => arm(false);
    button.onclick = () => {
      const confirmed = button.classList.contains("armed");
      arm(!confirmed);
      note.hidden = true;
      if (!confirmed) return;
      kick(name).then(
        () => this.refresh(),
        (problem) => {
          setText(note, sentence(problem));
          note.hidden = false;
        },
      );
    };
    return button;
  }
}
