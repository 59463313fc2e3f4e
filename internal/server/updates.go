package server

import (
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/link"
	"github.com/sametick/sametick/internal/protocol"
)

// A client may have a burst of repairs at once, and then waits an interval for each. A
// repair is far larger than the message that asks for it.
const repairBurst, repairInterval = 4, time.Second

// repairs is how one connection stands with the InputDriven entities.
type repairs struct {
	pace    link.Allowance
	doubted int64 // the snapshot whose checksum the client disputes, until that is answered
	mended  bool  // it has been repaired, and has yet to say what it found
}

// setOut has a client start afresh from the InputDriven entities as they are now.
func (s *Server) setOut(p *peer, was []core.State) {
	outset, updates := s.world.Outset()
	s.encodeUpdates(protocol.Updates{Outset: &outset, Was: was, List: updates}, p.queue)
}

// repair answers a client's doubt. It comes after the news so far, and replaces what the client made of that.
func (s *Server) repair(now time.Duration, p *peer) {
	if p.repairs.doubted == 0 || !p.repairs.pace.Spend(now) {
		return
	}
	was := s.history.Shared(p.repairs.doubted)
	if len(was) > protocol.MaxBatch {
		was = nil
	}
	s.setOut(p, was)
	s.queueEvents(p, s.world.Launches(core.ID.Shared))
	p.repairs.doubted, p.repairs.mended = 0, true
	s.stats.Desyncs++
}

// noteFinding passes on what a client found in a repair.
func (s *Server) noteFinding(p *peer, finding core.Desync) {
	if p.repairs.mended = false; s.config.OnDesync != nil {
		s.config.OnDesync(sametick.Player(p.seat.player), finding.Err())
	}
}
