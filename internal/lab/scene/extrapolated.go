package scene

import "github.com/sametick/sametick"

// Extrapolated has the server run everything, and players project it to the present.
func Extrapolated() *Scene {
	// The tag rate=Vel on each Pos is what a player's machine projects by.
	s := newScene(sametick.Extrapolated, sametick.Extrapolated)
	// The steps are Interpolated's. They suit this policy as far as velocities change slowly:
	// a ball's never does, and a runner's does at every turn.
	sametick.Drive(s.Runners, run)
	s.Game.OnTick(s.roll)
	s.Game.OnTick(s.collide)
	return s
}
