package lobby

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/internal/server"
)

var (
	errNoSpectators = refuse(http.StatusForbidden, "no_spectators",
		"that room takes no spectators: join it as a player, or watch another")
	errLastPlayer = refuse(http.StatusConflict, "last_player",
		"you are that room's only player, and it would close without you: wait for another to join")
)

// spectatingIn returns a room's rule for spectators, with the default filled in.
func spectatingIn(request api.RoomRequest) (string, error) {
	switch rule := request.Spectate; {
	case rule == api.SpectateNone || rule == "" && request.Hosted:
		return api.SpectateNone, nil
	case rule != "" && rule != api.SpectateFair && rule != api.SpectateFull:
		return "", fmt.Errorf("spectate cannot be %q: use %q, %q or %q", rule, api.SpectateFair, api.SpectateFull, api.SpectateNone)
	case request.Hosted: // Any member of its mesh may be handed the whole world, as the host's successor.
		return "", errors.New("a room that a player hosts cannot take spectators: let the server run it")
	case rule == "":
		return api.SpectateFair, nil
	default:
		return rule, nil
	}
}

func (l *Lobby) postSpectate(r *http.Request, g *guest) (*seat, error) {
	room, err := l.findRoom(r)
	if err != nil {
		return nil, err
	}
	return room.spectate(g)
}

// spectate returns the place from which g watches the room, or a new one.
func (r *room) spectate(g *guest) (s *seat, err error) {
	if r.request.Spectate == api.SpectateNone {
		return nil, errNoSpectators
	}
	err = r.ask(func(now time.Duration) error {
		if i := slices.IndexFunc(r.spectators, func(s *seat) bool { return s.guest == g }); i >= 0 {
			s = r.spectators[i]
			return nil
		}
		if len(r.seats) == 1 && r.seats[0].guest == g {
			return errLastPlayer
		}
		if err := r.barred(now, g); err != nil {
			return err
		}
		s, err = r.addSpectator(now, g, time.Time{})
		return err
	})
	return s, err
}

// addSpectator is given the time at which the place was taken if that was on another server.
func (r *room) addSpectator(now time.Duration, g *guest, taken time.Time) (*seat, error) {
	sight := server.FairSight
	if r.request.Spectate == api.SpectateFull {
		sight = server.FullSight
	}
	place, err := r.keeper.(*server.Server).Spectate(now, g.name, sight)
	if errors.Is(err, server.ErrCrowded) {
		return nil, refuse(http.StatusConflict, "room_full", "%v: try again later", err)
	}
	if err != nil {
		return nil, err
	}
	s := &seat{room: r, guest: g, player: place, taken: taken, spectates: true}
	r.spectators = append(r.spectators, s)
	r.issue(s)
	return s, nil
}

// everyone returns the people's seats, and then the spectators' places. The caller holds mu.
func (r *room) everyone() []*seat { return slices.Concat(r.seats, r.spectators) }
