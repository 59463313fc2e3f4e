import { byId } from "../dom.ts";
import type { StaticSite } from "../manifest.ts";
import { type GameInfo, type Identity, Refusal, type RoomRequest, type Ticket } from "../net/api.ts";
import { maxHostedSeats } from "./create.ts";
import { FriendForm } from "./friend.ts";
import { Lobby } from "./lobby.ts";
import { NameField } from "./name.ts";

/** These are the server's. */
const maxNameLength = 24;
const quickBots = 5;

/** The lobby of a site with no server: a player opens a room in this browser, or joins a friend's by a code. */
export class StaticLobby extends Lobby {
  readonly #friend: FriendForm;

  constructor(private readonly site: StaticSite) {
    super(site.games, new NameField(takeName), "Play now");
    this.#friend = new FriendForm(site, {
      withName: (act) => this.withName(() => act(this.name.claimed)),
      arrived: (invitation, name) => {
        const hosting = { peer: invitation.self, opens: false, ice: site.ice, name };
        this.seat({ room: invitation.room, path: "", certificates: [], hosting, invitation });
      },
    });
    byId("friends-nearby", HTMLElement).hidden = site.ice.length > 0;
  }

  /** A seat here lasts only as long as the page, and nobody keeps a list of them. */
  async heldSeat(): Promise<undefined> {}
  async leaveSeat(): Promise<void> {}

  override async choose(ending: string): Promise<Ticket> {
    const ticket = await super.choose(ending);
    this.#friend.cancel();
    return ticket;
  }

  protected async create(request: RoomRequest): Promise<Ticket> {
    const [player, given] = [this.name.claimed, request.name.trim()];
    if (given) checkName("the room's name", given);
    return {
      room: {
        ...request,
        id: "",
        name: given || `${player}’s room`,
        public: false,
        players: [player],
        spectators: [],
      },
      path: "",
      certificates: [],
      hosting: { peer: 1, opens: true, ice: this.site.ice, name: player },
    };
  }

  protected quickPlay(game: GameInfo): Promise<Ticket> {
    const seats = Math.min(game.seats, maxHostedSeats);
    const bots = game.bots ? Math.min(quickBots, seats - 1) : 0;
    return this.create({
      game: game.name,
      name: "",
      seats,
      bots,
      public: false,
      hosted: true,
      settings: {},
      spectate: "none",
    });
  }
}

/** The rule of protocol.CleanText. The room applies that too, but too late to say so beside the field. */
function checkName(what: string, name: string): void {
  const refuse = (why: string) => new Refusal("bad_name", `${what} ${why}`);
  const { length } = [...name];
  if (length > maxNameLength)
    throw refuse(`has ${length} characters and the limit is ${maxNameLength}: shorten it`);
  if (/[\p{Cc}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/u.test(name))
    throw refuse("holds a control character: use plain text on one line");
  if (!/[^\p{Z}\p{M}\p{Cf}\p{Default_Ignorable_Code_Point}]/u.test(name))
    throw refuse("is empty: type something");
}

function takeName(name: string): Identity {
  checkName("the name", name);
  return { name };
}
