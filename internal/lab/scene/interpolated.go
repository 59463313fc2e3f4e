package scene

import "github.com/sametick/sametick"

// Interpolated has the server run everything, and players draw it between two snapshots.
func Interpolated() *Scene {
	s := newScene(sametick.Interpolated, sametick.Interpolated)
	// No step runs on a player's machine, so an input shows there only after a round trip.
	sametick.Drive(s.Runners, run)
	s.Game.OnTick(s.roll)
	s.Game.OnTick(s.collide)
	return s
}
