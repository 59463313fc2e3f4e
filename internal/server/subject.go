package server

import (
	"fmt"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/core"
)

// MaxSubjectLength bounds a player's subject, in bytes.
const MaxSubjectLength = core.MaxSubjectLength

var errLongSubject = fmt.Errorf("a subject may be at most %d bytes long", MaxSubjectLength)

// JoinAs is like [Server.Join] for a player who has signed in. The game reads
// the subject with [sametick.World.Subject], and no client is told of it.
func (s *Server) JoinAs(now time.Duration, name, subject string) (sametick.Player, error) {
	if len(subject) > MaxSubjectLength {
		return 0, errLongSubject
	}
	p, err := s.Join(now, name)
	if err == nil {
		s.seatOf(core.Player(p)).subject = subject
	}
	return p, err
}
