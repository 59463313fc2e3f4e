package netsim

import (
	"slices"

	"github.com/sametick/sametick/internal/core"
)

// shots compares each ray that a client cast in its own scene with the server's
// ray for the same shooter and tick.
type shots struct {
	inFlight []shot      // cast by clients, in ticks that the server has yet to run
	verdicts []core.Shot // cast by the server in the ticks just run

	count, agreed, hits, voided, unforeseen int
}

type shot struct {
	core.Shot
	void bool
}

func (s *shots) fired(cast core.Shot) { s.inFlight = append(s.inFlight, shot{Shot: cast}) }

func (s *shots) decided(cast core.Shot) { s.verdicts = append(s.verdicts, cast) }

// void marks the shots of the coming tick whose shooter or target has died.
func (s *shots) void(w *core.World) {
	for i := range s.inFlight {
		if cast := &s.inFlight[i]; cast.Tick == w.Tick+1 {
			cast.void = !w.Alive(cast.Shooter) || cast.Target.Kind != nil && !w.Alive(cast.Target)
		}
	}
}

// settle judges the shots of the ticks just run.
func (s *shots) settle(w *core.World) {
	s.inFlight = slices.DeleteFunc(s.inFlight, func(cast shot) bool {
		// The server learns of a shot that a player decided whenever the claim gets through.
		awaited := cast.Claimed && s.verdictOn(cast) < 0 && w.Tick <= cast.Tick+w.Game.Ticks(core.MaxSilence)
		due := cast.Tick <= w.Tick && !awaited
		if due && !w.Held() {
			s.judge(cast)
		}
		return due
	})
	s.unforeseen += len(s.verdicts)
	s.verdicts = s.verdicts[:0]
}

func (s *shots) verdictOn(cast shot) int {
	return slices.IndexFunc(s.verdicts, func(v core.Shot) bool { return v.Tick == cast.Tick && v.Shooter.ID == cast.Shooter.ID })
}

// judge counts a shot. One that the server did not fire in the same tick is a disagreement.
func (s *shots) judge(cast shot) {
	i := s.verdictOn(cast)
	var target core.ID
	if i >= 0 {
		target = s.verdicts[i].Target.ID
		s.verdicts = slices.Delete(s.verdicts, i, i+1)
	}
	if cast.void {
		s.voided++
		return
	}
	s.count++
	if i >= 0 && target == cast.Target.ID {
		s.agreed++
	}
	if target != 0 {
		s.hits++
	}
}
