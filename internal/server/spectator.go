package server

import (
	"fmt"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/core"
)

// MaxSpectators bounds a room's spectators. Each costs about as much as a player does.
const MaxSpectators = 32

// ErrCrowded is returned by Spectate when the room has all the spectators that it can.
var ErrCrowded = fmt.Errorf("the room is at its limit of %d spectators", MaxSpectators)

// A Sight says what a spectator is sent.
type Sight uint8

const (
	// FairSight leaves out all that the game keeps from any player, so a player gains nothing by also
	// spectating: owner fields, kinds with a radius or a team, and entities that VisibleIf hides from anyone.
	FairSight Sight = iota
	// FullSight has every entity, with its owner's fields.
	FullSight
)

// Spectate reserves a place for someone who watches and takes no seat. The game is never told. The number
// that it returns is no player's, but Connect, Leave, Kick and OnVacate treat it as one, and the place is
// held as a seat is. A spectator hears the chat and cannot speak, and is in no checkpoint.
func (s *Server) Spectate(now time.Duration, name string, sight Sight) (sametick.Player, error) {
	name, err := CleanName(name)
	switch {
	case err != nil:
		return 0, err
	case s.closed:
		return 0, ErrNoSeat
	case len(s.spectators) == MaxSpectators:
		return 0, ErrCrowded
	}
	number := core.FirstSpectator + s.spectated
	if sight == FullSight {
		number = core.FirstOverseer + s.spectated
	}
	s.spectated++
	s.spectators = append(s.spectators, s.newSeat(now, number, name))
	return sametick.Player(number), nil
}

// Spectators lists who watches, in the order of their coming. One is Connected while it is being sent the match.
func (s *Server) Spectators() []Seat {
	list := make([]Seat, len(s.spectators))
	for i, one := range s.spectators {
		list[i] = Seat{Player: sametick.Player(one.player), Name: one.name, Connected: one.playing()}
	}
	return list
}

// everyone yields the players' seats, and then the spectators' places.
func (s *Server) everyone(yield func(*seat) bool) {
	for _, list := range [...][]*seat{s.seats, s.spectators} {
		for _, one := range list {
			if !yield(one) {
				return
			}
		}
	}
}

// placeOf is like seatOf, and finds spectators too.
func (s *Server) placeOf(p sametick.Player) *seat {
	for _, one := range s.spectators {
		if one.player == core.Player(p) {
			return one
		}
	}
	return s.seatOf(core.Player(p))
}
