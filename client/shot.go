package client

import (
	"fmt"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/protocol"
)

// What can become of a [Shot], besides [LateInput], [Refused] and [Unknown].
const (
	// Counted: the server counted a hit on the target.
	Counted Cause = "counted"
	// Missed: it missed on this screen, and on the server.
	Missed Cause = "missed"
	// NotFired: the server's shooter did not fire, as when it had just died.
	NotFired Cause = "not fired"
	// TooOld: the view was older than the server rewinds.
	TooOld Cause = "view too old"
	// TargetGone: the target had died, been teleported, or left the player's sight.
	TargetGone Cause = "target gone"
	// TargetMoved: the rule tests targets where the server has them, which is not where this one was drawn.
	TargetMoved Cause = "target moved"
	// ShooterMoved: the server's shooter was elsewhere or fired at another time, since its prediction was wrong.
	ShooterMoved Cause = "shooter moved"
	// StaleView: the target was drawn from other states than the server rewound to, since some were lost or held back.
	StaleView Cause = "stale view"
	// Blocked: on the server it met a wall, or another target, first.
	Blocked Cause = "blocked"
	// Dodged: the target's own machine decides, and there it missed.
	Dodged Cause = "dodged"
)

// samePlace is well above the error of rounding a place for the wire.
const samePlace = 2.0 / core.ImpactSteps

// A Shot is one shot of the player's, as this machine saw it and as the server tested it.
type Shot struct {
	Tick int64 `json:"tick"` // in which it was fired
	// Rule is the name of the hit rule that decided it, and Weapon the name of its type, or "" for a plain ray.
	Rule   string `json:"rule"`
	Weapon string `json:"weapon"`

	// Target, of the kind Kind, is what it hit on this screen, or else on the server, or else
	// what it passed nearest to. It is zero if nothing was in sight.
	Kind   string      `json:"kind"`
	Target sametick.ID `json:"target"`
	// SeenHit says whether it hit the target on this screen.
	SeenHit bool `json:"seen_hit"`
	// Seen and Tested are the middle of the target on this screen and on the server. Either is nil if it is not known.
	Seen   *geom.Vec3 `json:"seen"`
	Tested *geom.Vec3 `json:"tested"`
	// Rewind is how far back the server went to test it.
	Rewind time.Duration `json:"rewind_ns"`

	Cause Cause `json:"cause"`
	// Why gives the cause in a sentence, with all that is known of it.
	Why string `json:"why"`
}

// String returns the shot on one line.
func (s Shot) String() string {
	at := "nothing"
	if s.Target != 0 {
		at = fmt.Sprintf("%s %d (%s, %s)", s.Kind, s.Target, place("seen", s.Seen), place("tested", s.Tested))
	}
	return fmt.Sprintf("tick %d: %s shot at %s, rewound %d ms: %s: %s", s.Tick, s.Rule, at, s.Rewind.Milliseconds(), s.Cause, s.Why)
}

func place(verb string, at *geom.Vec3) string {
	if at == nil {
		return "not " + verb
	}
	return fmt.Sprintf("%s at %.2f %.2f %.2f", verb, at.X, at.Y, at.Z)
}

var ruleNames = [...]string{core.Rewound: "Rewound", core.Present: "Present", core.Victim: "Victim", core.Attacker: "Attacker"}

// shotOf returns this machine's side of a shot, and the question that asks for the other.
func shotOf(t *core.Trial, tick int64, mark *core.Pass) (Shot, protocol.Question) {
	s := Shot{Tick: tick, Rule: ruleNames[t.Rule], Kind: t.Targets.Name, SeenHit: t.Struck != 0}
	q := protocol.Question{ID: t.Source, Tick: t.Tick, Aim: t.Aim, Arm: t.Arm()}
	if t.Weapon != nil {
		s.Weapon = t.Weapon.Schema.Type.Name()
	}
	if mark != nil {
		s.Target, s.Seen, q.Target, q.Life = sametick.ID(mark.ID), &mark.Centre, mark.ID, mark.Life
	}
	return s, q
}

func (e *explainer) recordShot(s Shot, cause Cause, why string) {
	s.Cause, s.Why = cause, why
	e.shots = keep(e.shots, s)
}

func (s *Shot) apart() float64 {
	if s.Seen == nil || s.Tested == nil {
		return 0
	}
	return s.Seen.Sub(*s.Tested).Len()
}

// settled returns the cause of a shot that this screen was not let down by, and false for any other.
func (s *Shot) settled(struck core.ID) (Cause, string, bool) {
	switch {
	case s.SeenHit && struck == core.ID(s.Target):
		return Counted, "it hit here, and on the server", true
	case s.SeenHit:
		return "", "", false
	case struck != 0:
		return Counted, "it missed on this screen, but hit on the server", true
	}
	return Missed, "it missed on this screen too", true
}

func (e *explainer) askOfRay(t *core.Trial) {
	s, q := shotOf(t, t.Tick, t.Mark())
	q.About, q.Inputs = protocol.AboutRay, uint16(core.Digest(0, e.match.predictor.inputAt(t.Tick)))
	e.ask(q, func(a protocol.Answer, lack string) {
		s.Tested, s.Rewind = a.Tested, e.match.game.Duration(a.Rewind)/core.ViewSteps
		if !s.SeenHit && a.Struck != 0 && a.Struck != q.Target && !a.Refused {
			s.Target, s.Seen, s.Tested = sametick.ID(a.Struck), nil, nil
			if pass := t.Pass(a.Struck); pass != nil {
				s.Seen = &pass.Centre
			}
		}
		cause, why := Unknown, lack
		if a.Known {
			cause, why = e.causeOfRay(&s, t, a)
		}
		e.recordShot(s, cause, why)
	})
}

const (
	gone    = "the target had died, been teleported or left this player's sight"
	unfired = "the shooter could not fire on the server, where it may have just died or been changed"
	crowded = "too many other targets were nearer for the server to remember this one"
)

func (e *explainer) causeOfRay(s *Shot, t *core.Trial, a protocol.Answer) (Cause, string) {
	switch {
	case !a.Fired && a.Late > 0:
		return LateInput, e.lateness(a.Late) + ", and the shot was lost among later ones"
	case !a.Fired && a.OtherInput:
		return LateInput, e.lateness(0)
	case !a.Fired:
		return NotFired, unfired
	case a.Refused:
		return Refused, "the server did not believe this machine's account of it"
	}
	if cause, why, ok := s.settled(a.Struck); ok {
		return cause, why
	}
	apart, unrewound := s.apart(), t.Rule == core.Present || e.match.world.PolicyOf(t.Targets).Present()
	switch {
	case a.Met && a.Struck != 0:
		return Blocked, fmt.Sprintf("on the server, %s %d was in the way", s.Kind, a.Struck)
	case a.Clamped && (apart > samePlace || a.Tested == nil && t.Rule == core.Attacker):
		return TooOld, "what was on this screen was older than the server will go back to"
	case a.Far:
		return Unknown, crowded
	case a.Tested == nil:
		return TargetGone, gone
	case unrewound && apart > samePlace:
		return TargetMoved, moved(apart)
	case a.Late > 0 && (a.OtherAim || apart > samePlace):
		return LateInput, e.lateness(a.Late) + ", so it was fired from somewhere else"
	case a.Shift != 0 && apart > samePlace:
		return ShooterMoved, fmt.Sprintf("the shooter's prediction was wrong, and the server fired %d ms from then", e.millis(max(a.Shift, -a.Shift)))
	case a.OtherAim:
		return ShooterMoved, "the shooter's prediction was wrong, and the server fired from another place or angle"
	case apart > samePlace:
		return StaleView, fmt.Sprintf("some of the target's states had not come, so it was drawn %.2f from where it was", apart)
	case a.Beyond:
		return Blocked, "on the server the ray ended sooner, as at a wall"
	}
	return Unknown, "the same ray was tested against a target in the same place"
}

func moved(apart float64) string {
	return fmt.Sprintf("the target was not rewound, and the server had it %.2f from where it was drawn", apart)
}
