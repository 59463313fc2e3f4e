import { byId, setText } from "../dom.ts";
import type { Inviter } from "../hosting/invitation.ts";
import { manifest } from "../manifest.ts";
import type { Room } from "../net/api.ts";
import type { Player, Quality } from "../sametick.ts";
import { copy, linksAreLocal, linkTo } from "../share.ts";
import { Invitations } from "./invitations.ts";
import { PlayerList } from "./players.ts";
import { soundIsOn } from "./speaker.ts";

const dialog = byId("menu", HTMLDialogElement);
const link = byId("menu-link", HTMLInputElement);
const copyButton = byId("menu-copy", HTMLButtonElement);
const sound = byId("menu-sound", HTMLInputElement);
const highQuality = byId("menu-quality", HTMLInputElement);

export interface MenuActions {
  resume(): void;
  setSound(on: boolean): void;
  setQuality(quality: Quality): void;
  leave(): void;
}

/** The menu of a match. The game goes on behind it. */
export class Menu {
  readonly #invitations: Invitations;
  readonly #players: PlayerList;

  constructor(
    private readonly room: Room,
    quality: Quality,
    actions: MenuActions,
    signal: AbortSignal,
  ) {
    setText(byId("menu-title", HTMLElement), room.name);
    link.value = linkTo(room.id);
    byId("menu-local", HTMLElement).hidden = !linksAreLocal();
    sound.checked = soundIsOn();
    highQuality.checked = quality === "high";
    this.#players = new PlayerList(room);
    this.showPlayers(new Map(), 0);
    this.#invitations = new Invitations(signal);

    const onClick = (id: string, act: () => void) =>
      byId(id, HTMLElement).addEventListener("click", act, { signal });
    onClick("menu-resume", actions.resume);
    onClick("menu-leave", actions.leave);
    onClick("menu-sound", () => actions.setSound(sound.checked));
    onClick("menu-quality", () => actions.setQuality(highQuality.checked ? "high" : "low"));
    onClick("menu-copy", async () => setText(copyButton, (await copy(link)) ? "Copied" : "Press Ctrl+C"));
    signal.addEventListener("abort", () => this.close());
  }

  get isOpen(): boolean {
    return dialog.open;
  }

  open(): void {
    setText(copyButton, "Copy link");
    void this.#players.refresh();
    if (!dialog.open) dialog.showModal();
  }

  close(): void {
    dialog.close();
  }

  /** Moves the focus among the controls, for a gamepad. */
  step(by: 1 | -1): void {
    const all = dialog.querySelectorAll<HTMLElement>("button, [type=checkbox]");
    const controls = [...all].filter((control) => !control.closest("[hidden], :disabled"));
    const at = controls.indexOf(document.activeElement as HTMLElement);
    controls.at((at + by) % controls.length)?.focus({ focusVisible: true });
  }

  activate(): void {
    dialog.querySelector<HTMLElement>(":focus")?.click();
  }

  /** Offers invitations by pasted code, for as long as this machine hosts a room that has no lobby. */
  showInviter(inviter: Inviter | undefined): void {
    this.#invitations.offer(inviter);
  }

  showPlayers(players: ReadonlyMap<number, Player>, me: number): void {
    const access = manifest.static ? "By invitation" : this.room.public ? "Public" : "By link only";
    setText(byId("menu-seats", HTMLElement), `${access} · ${players.size} of ${this.room.seats} seats`);
    this.#players.show(players, me);
  }
}
