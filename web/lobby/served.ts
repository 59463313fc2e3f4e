import { byId } from "../dom.ts";
import { viewOf } from "../manifest.ts";
import * as api from "../net/api.ts";
import { pause } from "../pause.ts";
import { sentence } from "../sentence.ts";
import { linkedRoom, showInAddress } from "../share.ts";
import { Lobby } from "./lobby.ts";
import { NameField } from "./name.ts";
import { occupants, showRooms, titleOf } from "./rooms.ts";
import { SignedOut, SignIn } from "./signin.ts";

/** How long the lobby waits for the server to hear that the player left. Unheard, the seat lapses by itself. */
const farewellMs = 1500;

const invitation = byId("invitation", HTMLElement);
const watchButton = byId("invitation-watch", HTMLElement);

/** The lobby of a Sametick server, which gives out the names and the seats. */
export class ServedLobby extends Lobby {
  #watching = new AbortController();
  /** What went wrong before the lobby was there to say so. */
  #problem: unknown = "";

  private constructor(
    games: api.GameInfo[],
    private readonly me: api.Identity | undefined,
    private readonly signIn: SignIn,
  ) {
    super(games, new NameField((name) => signIn.takeName(name)), "Quick play");
    byId("invitation-join", HTMLElement).addEventListener("click", () => this.#join(linkedRoom()));
    watchButton.addEventListener("click", () => this.#join(linkedRoom(), true));
  }

  static async open(): Promise<ServedLobby> {
    const [games, me, login] = await Promise.all([api.games(), api.me(), api.login()]);
    const playable = games.filter((game) => viewOf(game.name));
    return new ServedLobby(playable, me, new SignIn(login));
  }

  /** After a reload the player goes straight back to their seat, unless the address now names another place. */
  async heldSeat(): Promise<api.Ticket | undefined> {
    // A credential may be good for a minute alone, so it is traded for a name before anything is clicked.
    if (this.signIn.login.required) await this.#claim().catch((problem) => (this.#problem = problem));
    const { room, spectating } = this.signIn.identity ?? this.me ?? {};
    if (room && room === linkedRoom()) return api.join(room, spectating).catch(() => undefined);
    if (room && this.me) await api.leave();
    // A seat that came with the account's name is another tab's, which may be open still.
    else if (room && !linkedRoom()) showInAddress(room);
    return undefined;
  }

  async leaveSeat(): Promise<void> {
    const [me] =
      (await Promise.race([Promise.all([api.me(), api.leave()]).catch(() => {}), pause(farewellMs)])) ?? [];
    if (me?.ended) showInAddress(""); // One who was kicked is not offered the room again.
  }

  override async choose(ending: string): Promise<api.Ticket> {
    this.#watch();
    void this.#showInvitation();
    const ticket = await super.choose(ending || sentence(this.#problem));
    this.#problem = "";
    this.#watching.abort();
    return ticket;
  }

  protected create(request: api.RoomRequest): Promise<api.Ticket> {
    return api.create(request);
  }

  protected quickPlay(game: api.GameInfo): Promise<api.Ticket> {
    return api.quickPlay(game.name);
  }

  protected override nameEntered(): void {
    if (invitation.hidden) super.nameEntered();
    else this.#join(linkedRoom());
  }

  protected override async claimName(): Promise<boolean> {
    const claimed = await this.#claim();
    if (claimed) this.#watch(); // Anew, since it is a watcher's name that the server keeps.
    return claimed;
  }

  #claim(): Promise<boolean> {
    return super
      .claimName()
      .catch((problem) => (problem instanceof SignedOut ? false : Promise.reject(problem)));
  }

  #watch(): void {
    this.#watching.abort();
    this.#watching = new AbortController();
    void api.watch(
      (rooms) => showRooms(rooms, this.games, (room, spectating) => this.#join(room.id, spectating)),
      this.#watching.signal,
    );
  }

  async #showInvitation(): Promise<void> {
    invitation.hidden = true;
    if (this.signIn.identity?.only) showInAddress(this.signIn.identity.only);
    if (!linkedRoom()) return;
    try {
      const room = await api.room(linkedRoom());
      const game = this.games.find(({ name }) => name === room.game);
      if (!game) throw new Error(`that room plays ${room.game}, which cannot be played in a browser`);
      byId("invitation-room", HTMLElement).replaceChildren(...titleOf(room));
      byId("invitation-about", HTMLElement).replaceChildren(`${game.title} · `, ...occupants(room));
      watchButton.hidden = room.spectate === "none";
      invitation.hidden = false;
    } catch (problem) {
      showInAddress("");
      this.showProblem(problem);
    }
  }

  #join(room: string, spectating = false): void {
    this.sit(() => api.join(room, spectating));
  }
}
