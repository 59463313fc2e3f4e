package lobby

import (
	"cmp"
	"maps"
	"net/netip"
	"slices"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/internal/core"
)

// A Company is who holds each name and each seat. Unlike a room that moves, it has nothing of
// any match, so a lobby with other rules can take it over. It can be encoded as JSON.
type Company struct {
	Guests []card
	Rooms  []party
}

// A party is one room of a company. Its request has only what differs from the game's usual, so that a new default takes effect.
type party struct {
	ID                  string
	Request             api.RoomRequest
	Players, Spectators []string // the digests of their tokens, in the order of their coming
}

// Company waits for no room, so it answers while a game is stuck in a loop.
func (l *Lobby) Company() (c Company) {
	rooms := l.allRooms()
	l.mu.Lock()
	defer l.mu.Unlock()
	var seats []*seat
	for _, g := range l.guests.byToken {
		if c.Guests = append(c.Guests, g.card()); g.seat != nil {
			seats = append(seats, g.seat)
		}
	}
	slices.SortFunc(seats, func(a, b *seat) int { return cmp.Or(a.taken.Compare(b.taken), cmp.Compare(a.player, b.player)) })
	for _, r := range rooms {
		game, _ := l.game(r.request.Game) // It has a room.
		p := party{ID: r.id, Request: unusual(r.request, game)}
		for _, s := range seats {
			if s.room == r && s.spectates {
				p.Spectators = append(p.Spectators, s.guest.digest)
			} else if s.room == r {
				p.Players = append(p.Players, s.guest.digest)
			}
		}
		c.Rooms = append(c.Rooms, p)
	}
	return c
}

func unusual(request api.RoomRequest, game *sametick.Game) api.RoomRequest {
	def := core.GameOf(game)
	values, _ := def.ParseSettings(nil)
	usual := def.FormatSettings(values)
	request.Settings = maps.Clone(request.Settings)
	maps.DeleteFunc(request.Settings, func(name, value string) bool { return usual[name] == value })
	if request.Seats == def.Seats {
		request.Seats = 0
	}
	return request
}

// Reopen gives a company its names again, and starts a new match in each of its rooms, under the old id. What the
// game no longer allows is left out: a setting, a seat, or a whole room. The seats are held as any others are.
func (l *Lobby) Reopen(c Company) {
	l.mu.Lock()
	for _, guest := range c.Guests {
		_, _ = l.guests.adopt(guest) // They fitted in the last lobby.
	}
	l.mu.Unlock()
	for _, p := range c.Rooms {
		if err := l.reopen(p); err != nil {
			l.log.Warn("a room could not be opened again", "room", p.ID, "error", err)
		}
	}
}

func (l *Lobby) reopen(p party) error {
	game, err := l.game(p.Request.Game)
	if err != nil || len(p.Players) == 0 {
		return err
	}
	owner := l.guestBy(p.Players[0])
	if owner == nil {
		return errUnknownToken
	}
	request, err := complete(allowed(p.Request, game), game, owner)
	if err != nil {
		return err
	}
	r := newRoom(l, p.ID, request, netip.Prefix{})
	if _, err := r.start(game, owner); err != nil {
		return err
	}
	for _, digest := range slices.Concat(p.Players[1:], p.Spectators) {
		enter := r.join
		if slices.Contains(p.Spectators, digest) {
			enter = r.spectate
		}
		if g := l.guestBy(digest); g != nil {
			_, _ = enter(g) // One who no longer fits finds the lobby.
		}
	}
	return nil
}

// allowed fits a request to a game that has changed since it was made.
func allowed(request api.RoomRequest, game *sametick.Game) api.RoomRequest {
	def, kept := core.GameOf(game), map[string]string{}
	// Backwards, "tick" comes before "send", which must divide it.
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(request.Settings))) {
		kept[name] = request.Settings[name]
		if _, err := def.ParseSettings(kept); err != nil {
			delete(kept, name)
		}
	}
	request.Settings, request.Seats = kept, min(request.Seats, def.Seats)
	if request.Bots = min(request.Bots, cmp.Or(request.Seats, def.Seats)); def.NewBot == nil {
		request.Bots = 0
	}
	return request
}
