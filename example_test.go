package sametick_test

import (
	"fmt"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/netsim"
)

type Runner struct {
	Pos geom.Vec2 `net:"range=100,step=0.01"`
}

type Input struct {
	Move geom.Vec2 `net:"axis"`
}

// A whole game: each player has a runner, which answers its keys at once.
func Example() {
	g := sametick.NewGame("run")
	runners := sametick.Define[Runner](g, sametick.Predicted)
	g.OnJoin(func(w *sametick.World, p sametick.Player) { runners.Spawn(w, Runner{}, p) })
	sametick.Drive(runners, func(w *sametick.World, r *Runner, in Input) {
		if next := r.Pos.Add(in.Move.Scale(5 * w.Dt())); next.Len() < 100 {
			r.Pos = next
		}
	})
	sametick.Bot(g, func() func(*sametick.World, sametick.Player) Input {
		return func(w *sametick.World, _ sametick.Player) Input {
			return Input{Move: geom.Vec2{X: geom.Sin(w.Time())}}
		}
	})

	// cli.Main(g) would serve it to browsers. Here four bots play it on a bad network.
	report, err := netsim.Simulate(g, 10*time.Second, nil, netsim.Bots(4), netsim.Rough())
	fmt.Println(report.Converged, err)
	// Output: true <nil>
}
