import { byId, setText } from "../dom.ts";
import * as api from "../net/api.ts";
import { sentence } from "../sentence.ts";
import { Stored } from "../storage.ts";
import { suggestName } from "./suggest.ts";

/** With 256 suggestions, this many fail together only on a server that is crowded with them. */
const maxSuggestions = 8;

const field = byId("name", HTMLInputElement);
const note = byId("name-note", HTMLElement);

const inThisTab = new Stored("sessionStorage", "sametick.name");
const lastChosen = new Stored("localStorage", "sametick.name");

/** The player's name. It starts out filled in, so that nobody has to think of one before playing. */
export class NameField {
  /** Whether the player has chosen what is in the field. Only then is a clash theirs to settle. */
  #chosen = Boolean(inThisTab.value || lastChosen.value);

  constructor() {
    field.value = inThisTab.value || lastChosen.value || suggestName();
    field.addEventListener("input", () => {
      this.#chosen = true;
      this.#showNote("");
    });
    byId("name-suggest", HTMLElement).addEventListener("click", () => {
      this.#suggest();
      this.#showNote("");
    });
  }

  /** Takes the name. If the server refuses it, says why beside the field and returns false. */
  async claim(): Promise<boolean> {
    for (let tries = 1; ; tries++) {
      try {
        await this.#take(field.value.trim());
        return true;
      } catch (problem) {
        if (!(problem instanceof api.Refusal)) throw problem;
        if (problem.code !== "name_taken" || this.#chosen || tries === maxSuggestions) {
          this.#showNote(sentence(problem), true);
          field.focus();
          return false;
        }
        this.#suggest();
      }
    }
  }

  async #take(name: string): Promise<void> {
    await api.takeName(name);
    inThisTab.value = name;
    if (this.#chosen) lastChosen.value = name;
    this.#showNote("This name is yours.");
  }

  #suggest(): void {
    field.value = suggestName();
    this.#chosen = false;
  }

  #showNote(text: string, refused = false): void {
    setText(note, text);
    note.classList.toggle("problem", refused);
    field.ariaInvalid = String(refused);
  }
}
