// Extrapolated is a game of pucks on ice: hold the middle, and knock the others out of it. The server
// alone moves the pucks, and each screen projects them from the last snapshot to the present. So all
// players see one scene, as it is now, and each feels a round trip before a push takes hold. That suits
// heavy things whose velocity changes slowly.
//
//	go run ./examples/extrapolated
package main

import (
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/cli"
	"github.com/sametick/sametick/geom"
)

const rink, middle, size = 12.0, 3.0, 1.0 // radii

// Input is what a player does.
type Input struct {
	Push geom.Vec2 `net:"axis"`
}

// A Puck is a player's. The tag rate=Vel is what screens project it by.
type Puck struct {
	Pos   geom.Vec2 `net:"range=15,step=0.01,rate=Vel"`
	Vel   geom.Vec2 `net:"range=20,step=0.02"`
	Score int       `net:"max=999"`
	point sametick.Timer
}

func slide(w *sametick.World, p *Puck, in Input) {
	p.Vel = p.Vel.Add(in.Push.Limit(1).Scale(9).Sub(p.Vel.Scale(0.4)).Scale(w.Dt())).Limit(15)
	p.Pos = p.Pos.Add(p.Vel.Scale(w.Dt())).Limit(rink)
	if out := p.Pos.Unit(); p.Pos.Len() > rink-size && p.Vel.Dot(out) > 0 {
		p.Vel = p.Vel.Sub(out.Scale(1.6 * p.Vel.Dot(out)))
	}
	if p.Pos.Len() > middle {
		p.point.Start(w, time.Second)
	} else if p.point.Ready(w) {
		p.Score = min(p.Score+1, 999)
		p.point.Start(w, time.Second)
	}
}

// bump has two pucks that meet trade the speeds at which they were closing.
func bump(a, b *Puck) {
	gap := b.Pos.Sub(a.Pos)
	if closing := a.Vel.Sub(b.Vel).Dot(gap.Unit()); gap.Len() < 2*size && closing > 0 {
		knock := gap.Unit().Scale(closing)
		a.Vel, b.Vel = a.Vel.Sub(knock).Limit(15), b.Vel.Add(knock).Limit(15)
	}
}

func game() *sametick.Game {
	g := sametick.NewGame("pucks")
	g.Describe("Pucks", "Push with the arrows or WASD. Each second in the middle is a point.")
	g.Publish("radii", struct{ Rink, Middle, Puck float64 }{rink, middle, size})
	g.Rates(60, 10) // Projection fills the gaps, so few snapshots will do.
	pucks := sametick.Define[Puck](g, sametick.Extrapolated)
	g.OnJoin(func(w *sametick.World, p sametick.Player) {
		pucks.Spawn(w, Puck{Pos: geom.Polar(9, 2.4*float64(p))}, p)
	})
	sametick.Drive(pucks, slide)
	g.OnTick(func(w *sametick.World) {
		for a := range pucks.All(w) {
			for b := range pucks.All(w) {
				bump(a, b)
			}
		}
	})
	return g
}

func main() { cli.Main(game()) }
