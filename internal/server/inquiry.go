package server

import (
	"cmp"
	"slices"
	"time"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/protocol"
	"github.com/sametick/sametick/internal/wire"
)

const pulseInterval = 500 * time.Millisecond

// An inquiry is what the server keeps for a client that has asked for explanations.
type inquiry struct {
	dossier   *core.Dossier
	since     int64  // the last tick that it has no evidence of
	inputs    []used // a ring, by tick
	questions []question

	unrounded   core.Reads // as last worked out
	unroundedAt int64

	ticks         int64 // since the last pulse
	spent, utmost time.Duration
}

// used is the input that the server used in a tick.
type used struct {
	tick int64
	row  wire.Row
	late int64 // by how many ticks a change came late that was meant for this tick, or for one just before
}

type question struct {
	protocol.Question
	came int64
}

// inquire acts on a message about explanations, and reports whether it is one that a client may send now.
func (s *Server) inquire(p *peer, m protocol.Message) bool {
	switch m := m.(type) {
	case protocol.Explain:
		if !m.On {
			s.endInquiry(p)
		} else if p.inquiry == nil {
			p.inquiry = &inquiry{since: s.world.Tick + 1}
			s.inquiring = append(s.inquiring, p)
		}
		return true
	case protocol.Question:
		if p.inquiry == nil {
			return false
		}
		if q := p.inquiry; len(q.questions) == protocol.MaxQuestions || m.Tick > s.world.Tick+s.game.Ticks(protocol.MaxLead) {
			s.stats.Refused++
		} else {
			q.questions = append(q.questions, question{m, s.world.Tick})
		}
		return true
	}
	return false
}

func (s *Server) endInquiry(p *peer) {
	if p.inquiry != nil {
		s.world.CloseDossier(p.seat.player)
		p.inquiry, s.inquiring = nil, slices.DeleteFunc(s.inquiring, func(other *peer) bool { return other == p })
	}
}

// tickObserved runs a tick for which some clients want evidence.
func (s *Server) tickObserved(now time.Duration) {
	for _, p := range s.inquiring {
		// Evidence starts with a tick, so that switching on and off again in one packet costs nothing.
		if q := p.inquiry; q.dossier == nil {
			q.dossier, q.inputs = s.world.OpenDossier(p.seat.player), make([]used, s.game.Ticks(core.MaxEvidence))
			q.dossier.Sent = func(id core.ID, number int64) bool { return p.sender.Listed(id, cmp.Or(number, s.history.Newest)) }
		}
	}
	began := s.readClock()
	s.tick(now)
	took := s.readClock() - began
	for _, p := range s.inquiring {
		q := p.inquiry
		if p.seat.joined {
			q.noteInput(s.world.Tick, p.seat.controls)
		}
		q.ticks, q.spent, q.utmost = q.ticks+1, q.spent+took, max(q.utmost, took)
		if s.world.Tick%s.game.TicksPerSnapshot() == 0 {
			s.explain(p)
		}
	}
}

func (s *Server) readClock() time.Duration {
	if s.config.Stopwatch == nil {
		return 0
	}
	return s.config.Stopwatch()
}

func (q *inquiry) noteInput(tick int64, c *controls) {
	slot := &q.inputs[tick%int64(len(q.inputs))]
	*slot = used{tick: tick, row: append(slot.row[:0], c.row...)}
	for t := max(c.meantFor, tick-int64(len(q.inputs))); t < tick; t++ {
		if u := q.inputAt(t); u != nil {
			u.late = max(u.late, tick-c.meantFor)
		}
	}
}

func (q *inquiry) inputAt(tick int64) *used {
	if tick <= q.since || q.inputs[tick%int64(len(q.inputs))].tick != tick {
		return nil
	}
	return &q.inputs[tick%int64(len(q.inputs))]
}

// explain sends a client the answers that are ready, just after a snapshot, and now and then a pulse.
func (s *Server) explain(p *peer) {
	q := p.inquiry
	settle := func(asked question) bool {
		answer, ready := s.answerTo(p, asked)
		if answer.Serial = asked.Serial; ready {
			p.queue(protocol.Encode(s.game, answer))
		}
		return ready
	}
	// Rays that match go first, or one that was never cast would take the trial of another in its tick.
	q.questions = slices.DeleteFunc(q.questions, func(asked question) bool { return q.matchesRay(asked.Question) && settle(asked) })
	q.questions = slices.DeleteFunc(q.questions, settle)
	q.dossier.Forget(s.world.Tick - int64(len(q.inputs)))
	if q.ticks >= s.game.Ticks(pulseInterval) {
		p.queue(protocol.Encode(s.game, protocol.Pulse{Tick: q.spent / time.Duration(q.ticks), SlowestTick: q.utmost, Loss: p.link.SeenLoss}))
		q.ticks, q.spent, q.utmost = 0, 0, 0
	}
}
