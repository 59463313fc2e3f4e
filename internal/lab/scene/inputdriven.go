package scene

import "github.com/sametick/sametick"

// InputDriven has every machine run everything, from the inputs that the server relays.
func InputDriven() *Scene {
	s := newScene(sametick.InputDriven, sametick.InputDriven)
	// These steps are shared, so a player's machine foresees even a knock. What it cannot
	// foresee is the other player's next turn, and it rolls back when that comes.
	sametick.Drive(s.Runners, run)
	s.Balls.Together(s.roll)
	s.Runners.Together(s.collide)
	return s
}
