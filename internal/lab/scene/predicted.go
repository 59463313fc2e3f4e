package scene

import "github.com/sametick/sametick"

// Predicted has each player's machine run its own runner ahead of the server.
func Predicted() *Scene {
	s := newScene(sametick.Predicted, sametick.Interpolated)
	// The server runs this step, and so does the runner's player: once at once, and again after each correction.
	sametick.Drive(s.Runners, run)
	// The server alone runs these. A knock is thus news to the player, and is corrected.
	s.Game.OnTick(s.roll)
	s.Game.OnTick(s.collide)
	return s
}
