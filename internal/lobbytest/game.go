package lobbytest

import "github.com/sametick/sametick"

// A Dot is a player's entity in [Game].
type Dot struct {
	X float64 `net:"range=100,step=0.01"`
}

// Input moves a Dot.
type Input struct {
	Move float64 `net:"axis"`
}

// Game returns "dots": 8 seats, a dot for each player, a bot that paces up and
// down, and the settings speed (1 to 10) and floor (wood or ice).
func Game() *sametick.Game {
	g := sametick.NewGame("dots")
	g.Describe("Dots", "Walk along a line.")
	speed := g.Number("speed", "Speed", 3, 1, 10)
	g.Choice("floor", "Floor", "wood", "ice")
	dots := sametick.Define[Dot](g, sametick.Predicted)
	g.OnJoin(func(w *sametick.World, p sametick.Player) { dots.Spawn(w, Dot{}, p) })
	sametick.Drive(dots, func(w *sametick.World, dot *Dot, in Input) {
		dot.X = max(-100, min(100, dot.X+float64(in.Move*float64(speed.Get(w))*w.Dt())))
	})
	sametick.Bot(g, func() func(*sametick.World, sametick.Player) Input {
		return func(w *sametick.World, _ sametick.Player) Input { return Input{Move: float64(w.Tick()/60%2*2 - 1)} }
	})
	return g
}
