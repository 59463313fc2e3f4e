package protocol

import (
	"errors"

	"github.com/sametick/sametick"
)

// ErrSpectating is how both ends refuse a spectator's chat and requests.
var ErrSpectating = errors.New("a spectator can only watch: take a seat to join in")

// An Occupant describes one player of a room, to the programs around a server or a client.
type Occupant struct {
	Player sametick.Player
	Name   string
	Bot    bool
	// Connected is false while the seat is held for someone who is not there.
	Connected bool
}

// Occupant returns the player that the message tells of.
func (m Seat) Occupant() Occupant {
	return Occupant{sametick.Player(m.Player), m.Name, m.Bot, m.Connected}
}
