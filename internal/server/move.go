package server

import (
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/protocol"
)

// Direct tells those who are connected where the room is about to move, so that they can connect there while play goes on.
// Each has its own directions, of at most 500 bytes, which client.Client.Directions returns. None take back the last.
// It returns how many were told.
func (s *Server) Direct(directions map[sametick.Player]string) (told int) {
	for seat := range s.everyone {
		if p := seat.peer; p != nil && p.greeted && seat.bot == nil {
			p.queue(protocol.Encode(s.game, protocol.Directions{Text: directions[sametick.Player(seat.player)]}))
			told++
		}
	}
	return told
}

// Move is like Close for a room that has been [Resume]d elsewhere. It has clients follow directions like those of [Server.Direct].
func (s *Server) Move(now time.Duration, directions map[sametick.Player]string) {
	for seat := range s.everyone {
		s.part(now, seat, protocol.Bye{Reason: protocol.Moved, Text: directions[sametick.Player(seat.player)]})
	}
	s.Close(now, "")
}
