// Smallest is a whole game: catch the firefly. Your net is Predicted, so it answers your keys at once.
// The firefly is Interpolated: the server flies it, and you see it smoothly and slightly in the past.
//
//	go run ./examples/smallest
package main

import (
	"github.com/sametick/sametick"
	"github.com/sametick/sametick/cli"
	"github.com/sametick/sametick/geom"
)

// Input is what a player does.
type Input struct {
	Move geom.Vec2 `net:"axis"`
}

// A Net is a player's.
type Net struct {
	Pos   geom.Vec2 `net:"range=10,step=0.005"`
	Score int       `net:"max=999,unpredicted"`
}

// The Firefly wanders. Its unexported field stays on the server.
type Firefly struct {
	Pos     geom.Vec2 `net:"range=10,step=0.01"`
	heading float64
}

func game() *sametick.Game {
	g := sametick.NewGame("firefly")
	g.Describe("Firefly", "Catch it, with the arrows or WASD.")
	nets := sametick.Define[Net](g, sametick.Predicted)
	flies := sametick.Define[Firefly](g, sametick.Interpolated)
	g.OnStart(func(w *sametick.World) { flies.Spawn(w, Firefly{Pos: geom.Vec2{X: 5}}, sametick.Nobody) })
	g.OnJoin(func(w *sametick.World, p sametick.Player) { nets.Spawn(w, Net{}, p) })
	sametick.Drive(nets, func(w *sametick.World, net *Net, in Input) {
		net.Pos = net.Pos.Add(in.Move.Limit(1).Scale(7 * w.Dt())).Limit(9)
	})
	g.OnTick(func(w *sametick.World) {
		fly := flies.First(w)
		fly.heading += float64(w.RandomBetween(-20, 20) * w.Dt())
		fly.Pos = fly.Pos.Add(geom.Polar(4*w.Dt(), fly.heading)).Sub(fly.Pos.Scale(w.Dt() / 2))
		for net := range nets.All(w) {
			if net.Pos.Dist(fly.Pos) < 1 {
				net.Score = min(net.Score+1, 999)
				fly.Pos = geom.Polar(8, w.RandomBetween(0, 6.28))
				flies.Teleport(w, fly)
			}
		}
	})
	return g
}

func main() { cli.Main(game()) }
