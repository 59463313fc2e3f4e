package client

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/protocol"
)

// tracked is a projectile of the player's, whose way across the screen is being compared with the targets there.
type tracked struct {
	*flight
	trial *core.Trial
	first *core.Launch // as it was first drawn, which the server may not have agreed with
	drawn float64      // the moment that it has been followed to
	hitAt float64      // when it first met a target on this screen
}

// followFlights follows the player's projectiles through the frame just drawn, and asks about those that have ended.
func (e *explainer) followFlights() {
	m := e.match
	for _, f := range m.scene.flights.all {
		if f.Course != nil && f.Owner == m.me && !f.tracked {
			f.tracked = true
			e.flights = append(e.flights, &tracked{flight: f, trial: m.world.NewFlightTrial(f.Entity), first: f.Launch, drawn: float64(f.Launch.Tick)})
		}
	}
	e.flights = slices.DeleteFunc(e.flights, func(t *tracked) bool {
		if to := min(t.Course.Drawn, t.Course.Stop); to > t.drawn {
			if m.world.TryDrawn(t.trial, t.Entity, t.drawn, to); t.trial.Struck != 0 && t.hitAt == 0 {
				t.hitAt = to
			}
			t.drawn = to
		}
		if t.told {
			e.askOfFlight(t)
		}
		return t.told
	})
}

func (e *explainer) askOfFlight(t *tracked) {
	landing, mark := t.Course.Landing, t.trial.Mark()
	if landing != nil && t.trial.Struck == 0 {
		mark = cmp.Or(t.trial.Pass(landing.Target), mark)
	}
	s, q := shotOf(t.trial, t.Launch.Tick, mark)
	if landing != nil && !s.SeenHit && landing.Target != 0 && landing.Target != q.Target && e.knows(t.trial.Targets, landing.Target) {
		s.Target, s.Seen, q.Target = sametick.ID(landing.Target), nil, 0 // It had yet to be drawn.
	}
	switch {
	case !t.ended && e.now-e.refused < lately:
		e.recordShot(s, Refused, "the server did not believe this machine's account of its launch")
	case !t.ended:
		e.recordShot(s, NotFired, unfired)
	case landing == nil:
		e.recordShot(s, Blocked, "the game took it away before it landed")
	default:
		q.About, q.ID, q.Tick = protocol.AboutFlight, t.ID, t.endedAt
		e.ask(q, func(a protocol.Answer, lack string) {
			s.Tested = a.Tested
			cause, why := e.causeOfFlight(&s, t, a, lack)
			e.recordShot(s, cause, why)
		})
	}
}

// knows reports whether an entity is no secret to the player.
func (e *explainer) knows(k *core.Kind, id core.ID) bool {
	return !e.match.world.Hides(k) || e.match.receiver.Find(id) != nil
}

func (e *explainer) causeOfFlight(s *Shot, t *tracked, a protocol.Answer, lack string) (Cause, string) {
	w, struck := e.match.world, t.Course.Landing.Target
	if !s.SeenHit && struck != core.ID(s.Target) {
		struck = 0 // What this player was never sent is not spoken of.
	}
	if cause, why, ok := s.settled(struck); ok {
		return cause, why
	}
	switch cut := t.Course.Stop <= t.hitAt; {
	case cut && struck != 0:
		return Blocked, fmt.Sprintf("on the server, another %s was in the way", s.Kind)
	case cut:
		return Blocked, "on the server it had ended before it got there, as at a wall"
	case !a.Known:
		return Unknown, lack
	case a.Far:
		return Unknown, crowded
	case a.Tested == nil:
		return TargetGone, gone
	case s.apart() <= samePlace && !slices.Equal(t.first.Row, t.Launch.Row):
		return ShooterMoved, "the server launched it from another place, or sent it another way"
	case t.trial.Rule == core.Victim && w.PolicyOf(t.trial.Targets).Ahead():
		return Dodged, fmt.Sprintf("it missed on the target's own screen, which decides; the server had it %.2f from where it was drawn", s.apart())
	}
	return TargetMoved, moved(s.apart())
}
