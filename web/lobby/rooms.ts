import { byId, element, setText, words } from "../dom.ts";
import type { GameInfo, Room } from "../net/api.ts";

/** Beyond this a seat's mark would be too thin to see, so each stands for several. */
const maxSeatMarks = 16;

const list = byId("rooms", HTMLElement);
const empty = byId("rooms-empty", HTMLElement);
const cutOff = byId("rooms-cut-off", HTMLElement);
const live = byId("rooms-live", HTMLElement);

type Join = (room: Room, spectating: boolean) => void;

/** Shows the public rooms of the games on offer, or that they are unknown while cut off. */
export function showRooms(rooms: Room[] | undefined, games: GameInfo[], join: Join): void {
  setText(live, rooms ? "Live" : "Reconnecting…");
  live.dataset.health = rooms ? "good" : "down";
  const rows = (rooms ?? []).flatMap((room) => {
    const game = games.find(({ name }) => name === room.game);
    return game ? [rowOf(room, game, join)] : [];
  });
  // Rows that have not changed stay in place, or an update could swallow a click or the keyboard's focus.
  const focused = list.querySelector("li:focus-within")?.id;
  const control = list.querySelector(".watch:focus") ? ".watch" : "button:last-child";
  const wanted = rows.map((row) => [...list.children].find((old) => old.isEqualNode(row)) ?? row);
  for (const old of [...list.children]) if (!wanted.includes(old)) old.remove();
  for (const [index, row] of wanted.entries()) {
    if (list.children[index] !== row) list.insertBefore(row, list.children[index] ?? null);
  }
  if (focused)
    document.getElementById(focused)?.querySelector<HTMLElement>(control)?.focus({ preventScroll: true });
  empty.hidden = rows.length > 0 || !rooms;
  cutOff.hidden = Boolean(rooms);
}

/** A room's name, and a mark if it runs in a player's browser. */
export function titleOf(room: Room): Node[] {
  const title = "This room runs in a player’s browser, not on the server";
  const mark = element("small", { className: "hosted", title }, "Player-hosted");
  return room.hosted ? [words(room.name), mark] : [words(room.name)];
}

/** Who is in a room, such as "Ada, Bo and 2 bots · 3 watching". */
export function occupants(room: Room): (Node | string)[] {
  const people = room.players.flatMap((name, index) => (index > 0 ? [", ", words(name)] : [words(name)]));
  const bots = room.bots > 0 ? ` and ${room.bots} ${room.bots === 1 ? "bot" : "bots"}` : "";
  return [...people, bots + (room.spectators.length > 0 ? ` · ${room.spectators.length} watching` : "")];
}

function rowOf(room: Room, game: GameInfo, join: Join): Element {
  const full = room.players.length >= room.seats;
  const about = element(
    "div",
    { className: "about" },
    element("h3", {}, ...titleOf(room)),
    element("p", { className: "hint" }, `${game.title} · `, ...occupants(room)),
  );
  const seats = element(
    "div",
    { className: "seats" },
    element("span", {}, `${room.players.length} / ${room.seats}`),
    element("div", { className: "marks", ariaHidden: "true" }, ...seatMarks(room)),
  );
  // A full room can still be tried: the list may be a moment behind, and the server says why not.
  const label = full ? "Full" : "Join";
  const button = element(
    "button",
    { ariaLabel: `${label}: ${room.name}`, onclick: () => join(room, false) },
    label,
  );
  const watch = element(
    "button",
    { className: "watch", ariaLabel: `Watch: ${room.name}`, onclick: () => join(room, true) },
    "Watch",
  );
  return element(
    "li",
    { id: `room-${room.id}`, className: full ? "room full" : "room" },
    about,
    seats,
    ...(room.spectate === "none" ? [] : [watch]),
    button,
  );
}

function seatMarks(room: Room): HTMLElement[] {
  const marks = Math.min(room.seats, maxSeatMarks);
  return Array.from({ length: marks }, (_, mark) => {
    const seat = Math.floor((mark * room.seats) / marks);
    const holder =
      seat < room.players.length ? "person" : seat < room.players.length + room.bots ? "bot" : "";
    return element("i", { className: holder });
  });
}
