import { byId } from "../dom.ts";
import { type Identity, Refusal } from "../net/api.ts";
import { Note } from "../note.ts";
import { Stored } from "../storage.ts";
import { suggestName } from "./suggest.ts";

/** With 256 suggestions, this many fail together only on a server that is crowded with them. */
const maxSuggestions = 8;

const field = byId("name", HTMLInputElement);
const suggestButton = byId("name-suggest", HTMLElement);
const note = new Note(field);

const inThisTab = new Stored("sessionStorage", "sametick.name");
const lastChosen = new Stored("localStorage", "sametick.name");

/** The player's name. It starts out filled in, so that nobody has to think of one before playing. */
export class NameField {
  /** Whether the player has chosen what is in the field. Only then is a clash theirs to settle. */
  #chosen = Boolean(inThisTab.value || lastChosen.value);

  /** `take` returns the name that was given, which an account may have decided. It throws a Refusal if none was. */
  constructor(private readonly take: (name: string) => Identity | Promise<Identity>) {
    field.value = inThisTab.value || lastChosen.value || suggestName();
    field.addEventListener("input", () => {
      this.#chosen = true;
      note.say("");
    });
    suggestButton.addEventListener("click", () => {
      this.#suggest();
      note.say("");
    });
  }

  /** The name that was last claimed. */
  get claimed(): string {
    return inThisTab.value;
  }

  /** Takes the name. If it is refused, says why beside the field and returns false. */
  async claim(): Promise<boolean> {
    for (let tries = 1; ; tries++) {
      try {
        await this.#take(field.value.trim());
        return true;
      } catch (problem) {
        if (!(problem instanceof Refusal)) throw problem;
        if (problem.code !== "name_taken" || this.#chosen || tries === maxSuggestions) {
          note.refuse(problem);
          field.focus();
          return false;
        }
        this.#suggest();
      }
    }
  }

  async #take(name: string): Promise<void> {
    const given = await this.take(name);
    const asAsked = given.name === name && !given.fixed;
    inThisTab.value = given.name;
    if (this.#chosen && asAsked) lastChosen.value = name;
    if (!asAsked) field.value = given.name;
    field.readOnly = suggestButton.hidden = given.fixed === true;
    note.say(given.fixed ? "This is your account’s name." : "This name is yours.");
  }

  #suggest(): void {
    field.value = suggestName();
    this.#chosen = false;
  }
}
