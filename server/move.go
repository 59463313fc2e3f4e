package server

import (
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/protocol"
)

// Move is like Close for a room that has been [Resume]d elsewhere. Each player and spectator
// is sent its own directions, of at most 500 bytes, which client.Client.Moved returns.
func (s *Server) Move(now time.Duration, directions func(sametick.Player) string) {
	for seat := range s.everyone {
		s.part(now, seat, protocol.Bye{Reason: protocol.Moved, Text: directions(sametick.Player(seat.player))})
	}
	s.Close(now, "")
}
