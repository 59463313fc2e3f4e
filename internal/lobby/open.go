package lobby

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/server"
	"github.com/sametick/sametick/internal/transport"
)

const (
	// roomIDLength is 60 random bits: an id is all that guards a by-link room.
	roomIDLength = 12

	// quickBots makes a lively match for one person, at a small cost to the server.
	quickBots = 5
)

// open makes a room and seats its creator.
func (l *Lobby) open(r *http.Request, creator *guest, request api.RoomRequest) (*seat, error) {
	game, err := l.game(request.Game)
	if err != nil {
		return nil, err
	}
	if request, err = complete(request, game, creator); err != nil {
		return nil, badRoom(err)
	}
	if err := l.place(r, request.Game); err != nil {
		return nil, err
	}
	if err := l.addresses.spend(r, roomPace); err != nil {
		return nil, err
	}
	room := newRoom(l, strings.ToLower(rand.Text()[:roomIDLength]), request, transport.NetworkOf(r.RemoteAddr))
	return room.start(game, creator)
}

func badRoom(err error) error { return refuse(http.StatusBadRequest, "bad_room", "%v", err) }

// complete fills in what a request left out, and checks what a room's keeper does not.
func complete(request api.RoomRequest, game *sametick.Game, creator *guest) (api.RoomRequest, error) {
	def := core.GameOf(game)
	values, err := def.ParseSettings(request.Settings)
	if err != nil {
		return request, err
	}
	request.Settings = def.FormatSettings(values)
	if request.Spectate, err = spectatingIn(request); err != nil {
		return request, err
	}
	if request.Hosted {
		request.Seats = cmp.Or(request.Seats, min(def.Seats, maxHostedSeats))
	}
	request.Seats = cmp.Or(request.Seats, def.Seats)
	if request.Bots > maxBots {
		return request, fmt.Errorf("a room cannot have %d bots: use at most %d", request.Bots, maxBots)
	}
	if strings.TrimSpace(request.Name) == "" {
		request.Name = creator.name + "’s room"
	} else if request.Name, err = server.CleanName(request.Name); err != nil {
		return request, fmt.Errorf("the room's name will not do: %w", err)
	}
	return request, nil
}

// quickPlay seats g in the fullest public room that has a seat, or else in a new
// one with bots. It passes over rooms that players host: to join one is to trust a
// stranger's machine, which is a choice to leave to the player.
func (l *Lobby) quickPlay(r *http.Request, g *guest, gameName string) (*seat, error) {
	game, err := l.game(gameName)
	if err != nil {
		return nil, err
	}
	request := api.RoomRequest{Game: gameName, Public: true}
	if def := core.GameOf(game); def.NewBot != nil {
		request.Bots = min(quickBots, def.Seats-1)
	}
	// A room may fill or close between being picked and being joined, or be stuck, or have kicked g.
	var tried []*room
	for {
		l.quick.Lock()
		room := l.fullest(gameName, tried)
		if err := l.fullerElsewhere(r, gameName, room); err != nil {
			l.quick.Unlock()
			return nil, err
		}
		if room == nil {
			defer l.quick.Unlock()
			request.Bots = min(request.Bots, l.botsLeft(g))
			return l.open(r, g, request)
		}
		l.quick.Unlock()
		if s, err := room.join(g); err == nil {
			return s, nil
		}
		tried = append(tried, room)
	}
}

func (l *Lobby) fullest(game string, except []*room) *room {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.draining.Load() { // A room that is waiting to empty must not fill.
		return nil
	}
	var best *room
	for _, r := range l.publicRooms() {
		if suitsQuickPlay(r.summary, game) && !slices.Contains(except, r) && (best == nil || len(r.summary.Players) > len(best.summary.Players)) {
			best = r
		}
	}
	return best
}

func suitsQuickPlay(room api.Room, game string) bool {
	return room.Public && room.Game == game && !room.Hosted && len(room.Players) < room.Seats
}
