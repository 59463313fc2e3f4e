import { byId, element, setText } from "../dom.ts";
import { manifest } from "../manifest.ts";
import type { GameInfo, RoomRequest, Setting } from "../net/api.ts";

/** A room for a handful of friends, with enough bots that its creator has company meanwhile. */
const usualSeats = 8;
const usualBots = 3;
/** The lobby's limit for a room that a player hosts. */
export const maxHostedSeats = 32;

const dialog = byId("create", HTMLDialogElement);
const gameField = byId("create-game", HTMLSelectElement);
const nameField = byId("create-name", HTMLInputElement);
const seatsField = byId("create-seats", HTMLInputElement);
const botsField = byId("create-bots", HTMLInputElement);
const settingsBox = byId("create-settings", HTMLElement);
const advancedBox = byId("create-advanced", HTMLDetailsElement);
const ratesBox = byId("create-rates", HTMLElement);
const publicField = byId("create-public", HTMLInputElement);
const hostedField = byId("create-hosted", HTMLInputElement);
const spectateField = byId("create-spectate", HTMLSelectElement);
const problemLine = byId("create-problem", HTMLElement);

/** The form that describes a new room. */
export class RoomForm {
  constructor(
    private readonly games: GameInfo[],
    submit: (request: RoomRequest) => void,
  ) {
    if (manifest.static) hostedField.checked = true;
    gameField.append(...games.map((game) => new Option(game.title, game.name)));
    gameField.addEventListener("change", () => this.#showGame());
    seatsField.addEventListener("input", limitBots);
    hostedField.addEventListener("change", () => this.#limitSeats());
    // A browser cannot point at a bad value that is folded away.
    ratesBox.addEventListener("invalid", () => advancedBox.toggleAttribute("open", true), true);
    byId("create-cancel", HTMLElement).addEventListener("click", () => this.close());
    byId("create-form", HTMLFormElement).addEventListener("submit", (event) => {
      event.preventDefault();
      submit(readRequest());
    });
  }

  get isOpen(): boolean {
    return dialog.open;
  }

  open(game: GameInfo): void {
    gameField.value = game.name;
    this.#showGame();
    this.showProblem("");
    dialog.showModal();
  }

  close(): void {
    dialog.close();
  }

  showProblem(text: string): void {
    setText(problemLine, text);
  }

  #showGame(): void {
    const game = this.games[gameField.selectedIndex];
    if (!game) return;
    seatsField.valueAsNumber = Math.min(usualSeats, game.seats);
    botsField.disabled = !game.bots;
    botsField.valueAsNumber = game.bots ? usualBots : 0;
    this.#limitSeats();
    settingsBox.replaceChildren(...game.settings.filter((s) => !s.advanced).map(settingField));
    ratesBox.replaceChildren(...game.settings.filter((s) => s.advanced).map(rateField));
  }

  #limitSeats(): void {
    const ofGame = this.games[gameField.selectedIndex]?.seats ?? 1;
    const most = hostedField.checked ? Math.min(ofGame, maxHostedSeats) : ofGame;
    spectateField.disabled = hostedField.checked;
    seatsField.max = String(most);
    if (seatsField.valueAsNumber > most) seatsField.valueAsNumber = most;
    limitBots();
  }
}

/** The creator takes one seat. */
function limitBots(): void {
  if (!seatsField.validity.valid) return;
  const most = seatsField.valueAsNumber - 1;
  botsField.max = String(most);
  if (botsField.valueAsNumber > most) botsField.valueAsNumber = most;
}

function settingField({ name, label, min, max, options, default: value }: Setting): HTMLElement {
  const control = options
    ? element(
        "select",
        { name },
        ...options.map((option) => new Option(option, option, false, option === value)),
      )
    : element("input", { name, type: "number", required: true, min: String(min), max: String(max), value });
  return element("label", {}, label, control);
}

/** A rate that is left empty is not sent, so that the room fits it to the other. */
function rateField({ name, label, min, max, default: usual }: Setting): HTMLElement {
  const limits = { min: String(min), max: String(max) };
  return element(
    "label",
    {},
    label,
    element("input", { name, type: "number", placeholder: `Usually ${usual}`, ...limits }),
  );
}

function readRequest(): RoomRequest {
  const settings = [settingsBox, ratesBox]
    .flatMap((box) => [...box.querySelectorAll<HTMLInputElement | HTMLSelectElement>("[name]")])
    .filter((control) => control.value !== "");
  return {
    game: gameField.value,
    name: nameField.value,
    seats: seatsField.valueAsNumber,
    bots: botsField.valueAsNumber,
    public: publicField.checked,
    hosted: hostedField.checked,
    spectate: hostedField.checked ? "none" : (spectateField.value as RoomRequest["spectate"]),
    settings: Object.fromEntries(settings.map((control) => [control.name, control.value])),
  };
}
