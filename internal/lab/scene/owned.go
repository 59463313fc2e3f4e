package scene

import (
	"errors"

	"github.com/sametick/sametick"
)

// Owned has each player's machine alone run its runner, and tell the server where that is.
func Owned() *Scene {
	s := newScene(sametick.Owned, sametick.Interpolated)
	// A runner meets the balls where its own player sees them, so a knock is never a surprise.
	sametick.Drive(s.Runners, func(w *sametick.World, r *Runner, in Input) {
		run(w, r, in)
		s.meetBalls(w, r)
	})
	s.Game.OnTick(s.roll)
	// The player could say anything. The server can only refuse what is impossible.
	s.Runners.CheckState(func(_ *sametick.World, c sametick.Claim[Runner]) error {
		if c.After.Armed != c.Before.Armed {
			return errors.New("it cannot change sides")
		}
		if c.After.Pos.Sub(c.Before.Pos).Len() > (knockSpeed+1)*c.Elapsed.Seconds() {
			return errors.New("it cannot move that fast")
		}
		return nil
	})
	return s
}
