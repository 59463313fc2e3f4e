package client

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/protocol"
)

// tracked is a projectile of the player's, whose way across the screen is being compared with the targets there.
type tracked struct {
	trial *core.Trial
	drawn float64 // the moment that it has been followed to
	hitAt float64 // when it first met a target on this screen
}

// followFlights follows the player's projectiles through the frame just drawn, and asks about those that have ended.
func (e *explainer) followFlights() {
	m := e.match
	for _, f := range m.scene.flights.all {
		if f.Course != nil && f.Owner == m.me && !f.told && !f.ended && e.flights[f] == nil {
			e.flights[f] = &tracked{trial: m.world.NewFlightTrial(f.Entity), drawn: float64(f.Launch.Tick)}
		}
	}
	for _, f := range slices.SortedFunc(maps.Keys(e.flights), func(a, b *flight) int { return cmp.Compare(a.ID, b.ID) }) {
		t := e.flights[f]
		if to := min(f.Course.Drawn, f.Course.Stop); to > t.drawn {
			if m.world.TryDrawn(t.trial, f.Entity, t.drawn, to); t.trial.Struck != 0 && t.hitAt == 0 {
				t.hitAt = to
			}
			t.drawn = to
		}
		if f.told {
			delete(e.flights, f)
			e.askOfFlight(f, t)
		}
	}
}

func (e *explainer) askOfFlight(f *flight, t *tracked) {
	landing, mark := f.Course.Landing, t.trial.Mark()
	if landing != nil && t.trial.Struck == 0 {
		mark = cmp.Or(t.trial.Pass(landing.Target), mark)
	}
	s, q := shotOf(t.trial, f.Launch.Tick, mark)
	switch {
	case !f.ended && e.now-e.refused < lately:
		e.recordShot(s, Refused, "the server did not believe this machine's account of its launch")
	case !f.ended:
		e.recordShot(s, NotFired, unfired)
	case landing == nil:
		e.recordShot(s, Blocked, "the game took it away before it landed")
	default:
		q.About, q.ID, q.Tick = protocol.AboutFlight, f.ID, f.endedAt
		e.ask(q, func(a protocol.Answer) {
			s.Tested = a.Tested
			cause, why := e.causeOfFlight(&s, f, t, a)
			e.recordShot(s, cause, why)
		})
	}
}

func (e *explainer) causeOfFlight(s *Shot, f *flight, t *tracked, a protocol.Answer) (Cause, string) {
	w, struck := e.match.world, f.Course.Landing.Target
	if !s.SeenHit && struck != core.ID(s.Target) {
		struck = 0 // What this screen never showed is not spoken of.
	}
	if cause, why, ok := s.settled(struck); ok {
		return cause, why
	}
	switch cut := f.Course.Stop <= t.hitAt; {
	case cut && struck != 0:
		return Blocked, fmt.Sprintf("on the server, another %s was in the way", s.Kind)
	case cut:
		return Blocked, "on the server it had ended before it got there, as at a wall"
	case !a.Known:
		return Unknown, unanswered
	case a.Far:
		return Unknown, crowded
	case a.Tested == nil:
		return TargetGone, gone
	case t.trial.Rule == core.Victim && w.PolicyOf(t.trial.Targets).Ahead():
		return Dodged, fmt.Sprintf("it missed on the target's own screen, which decides; the server had it %.2f from where it was drawn", s.apart())
	}
	return TargetMoved, moved(s.apart())
}
