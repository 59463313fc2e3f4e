package server

import (
	"cmp"
	"slices"
	"time"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/protocol"
)

// sameShot is how far from its tick the server can fire a shot that its shooter's machine did not name, and be taken to mean the same one.
const sameShot = 250 * time.Millisecond

// answerTo returns the answer to a question, and false if that must wait for later ticks.
func (s *Server) answerTo(p *peer, asked question) (protocol.Answer, bool) {
	q := p.inquiry
	switch asked.About {
	case protocol.AboutCorrection:
		if asked.Tick > s.world.Tick {
			return protocol.Answer{}, false
		}
		a := q.ofCorrection(asked.Question)
		if a.Known && !a.OtherInput && a.Touches == nil {
			if q.unroundedAt != s.world.Tick {
				q.unrounded, q.unroundedAt = s.world.Unrounded(), s.world.Tick
			}
			a.Unrounded = q.unrounded
		}
		return a, true
	case protocol.AboutRay:
		overdue := s.world.Tick >= max(asked.Tick, asked.came)+s.game.Ticks(sameShot)
		t := q.rayOf(asked.Question, 0)
		if t == nil && overdue {
			t = q.rayOf(asked.Question, s.game.Ticks(sameShot))
		}
		var a protocol.Answer
		if t != nil {
			a = s.ofTrial(t, asked.Question)
			a.Shift, a.OtherAim = t.Tick-asked.Tick, t.Aim != asked.Aim
		}
		if u := q.inputAt(asked.Tick); u != nil {
			a.Known, a.Late, a.OtherInput = true, u.late, uint16(core.Digest(0, u.row)) != asked.Inputs
		}
		return a, t != nil || overdue
	default:
		i := slices.IndexFunc(q.dossier.Trials, func(t *core.Trial) bool { return t.Source == asked.ID && !t.Asked })
		if i < 0 {
			return protocol.Answer{}, true
		}
		return s.ofTrial(q.dossier.Trials[i], asked.Question), true
	}
}

func (q *inquiry) ofCorrection(asked protocol.Question) protocol.Answer {
	var a protocol.Answer
	var sum uint64
	for tick := asked.Since + 1; tick <= asked.Tick; tick++ {
		u := q.inputAt(tick)
		if u == nil {
			return protocol.Answer{}
		}
		sum, a.Late = core.Digest(sum, u.row), max(a.Late, u.late)
	}
	a.Known, a.OtherInput = true, uint16(sum) != asked.Inputs
	for _, t := range q.dossier.Touches {
		if t.ID == asked.ID && t.Tick > asked.Since && t.Tick <= asked.Tick && len(a.Touches) < protocol.MaxTouches && !slices.Contains(a.Touches, t.Field) {
			a.Touches = append(a.Touches, t.Field)
		}
	}
	return a
}

// matchesRay reports whether a question is of a ray that the server cast just as the client did.
func (q *inquiry) matchesRay(asked protocol.Question) bool {
	if asked.About != protocol.AboutRay {
		return false
	}
	t := q.rayOf(asked, 0)
	return t != nil && t.Aim == asked.Aim
}

// rayOf returns the server's ray for one of a client's: one that was named for its tick, or else the nearest
// within some ticks that was named for none. Of several in the very tick, one with the same aim comes first.
func (q *inquiry) rayOf(asked protocol.Question, within int64) (best *core.Trial) {
	for _, t := range q.dossier.Trials {
		apart := max(t.Tick-asked.Tick, asked.Tick-t.Tick)
		switch {
		case t.Source != asked.ID || t.Asked || t.Arm() != asked.Arm:
		case t.Aim == asked.Aim && cmp.Or(t.Named, t.Tick) == asked.Tick:
			return t
		case t.Named == asked.Tick && (best == nil || best.Named == 0):
			best, within = t, -1
		case t.Named == 0 && apart <= within:
			best, within = t, apart-1
		}
	}
	return best
}

// ofTrial tells of a shot, as far as its player may know. Each is told of once.
func (s *Server) ofTrial(t *core.Trial, asked protocol.Question) protocol.Answer {
	t.Asked = true
	a, open := protocol.Answer{Known: true, Fired: true, Clamped: t.Clamped}, !s.world.Hides(t.Targets)
	if t.View != nil {
		a.Rewind = min(max(t.Tick*core.ViewSteps-t.View.At*s.game.TicksPerSnapshot(), 0), s.game.Ticks(core.MaxEvidence)*core.ViewSteps)
	}
	if open || t.Struck == 0 || t.Pass(t.Struck) != nil {
		a.Struck, a.Refused = t.Struck, t.Refused
	}
	if pass := t.Pass(asked.Target); pass == nil {
		a.Far = len(t.Passes) == core.MaxPasses && (!open || s.world.Alive(core.Life{Kind: t.Targets, ID: asked.Target, Number: asked.Life}))
	} else if pass.Life == asked.Life && !t.Lost(pass) {
		a.Tested, a.Met, a.Beyond = &pass.Centre, pass.Hit, pass.Beyond
	}
	return a
}
