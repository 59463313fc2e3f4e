// Ballistic is a game of lobbing shells at a balloon. No rule here moves a shell: the engine does, on
// every machine, from its launch and the rates in its tags. So a shell is sent once however far it
// flies, and no lost packet can bend its path.
//
//	go run ./examples/ballistic
package main

import (
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/cli"
	"github.com/sametick/sametick/geom"
)

// Input is what a player does.
type Input struct {
	Turn float64 `net:"axis"`
	Fire bool
}

// A Cannon is a player's. It is Predicted, so its shells leave it at once on that player's screen.
type Cannon struct {
	Pos    geom.Vec2 `net:"range=20,step=0.01"`
	Lean   float64   `net:"range=1.5,step=0.001"`
	Score  int       `net:"max=999,unpredicted"`
	Reload sametick.Timer
}

// A Shell falls, since its Pos changes by Vel and its Vel by Gravity. It is gone when its Fuse ends.
type Shell struct {
	Pos     geom.Vec2      `net:"range=100,step=0.01,rate=Vel"`
	Vel     geom.Vec2      `net:"range=50,step=0.01,rate=Gravity"`
	Gravity geom.Vec2      `net:"range=10,step=1"`
	Fuse    sametick.Timer `net:"expires"`
}

// The Balloon hangs still until it is hit.
type Balloon struct {
	Pos geom.Vec2 `net:"range=20,step=0.01"`
}

func game() *sametick.Game {
	g := sametick.NewGame("shells")
	g.Describe("Shells", "Aim with left and right, and fire with Space. Burst the balloon first.")
	g.TickRange(20, 240) // With fewer, a shell could step over the balloon.
	cannons := sametick.Define[Cannon](g, sametick.Predicted)
	shells := sametick.Define[Shell](g, sametick.Ballistic)
	balloons := sametick.Define[Balloon](g, sametick.Extrapolated)
	g.OnStart(func(w *sametick.World) { balloons.Spawn(w, Balloon{geom.Vec2{Y: 12}}, sametick.Nobody) })
	g.OnJoin(func(w *sametick.World, p sametick.Player) {
		cannons.Spawn(w, Cannon{Pos: geom.Vec2{X: w.RandomBetween(-10, 10)}}, p)
	})
	sametick.Drive(cannons, func(w *sametick.World, c *Cannon, in Input) {
		c.Lean = geom.Clamp(c.Lean+float64(in.Turn*w.Dt()), -1.4, 1.4)
		if in.Fire && c.Reload.Ready(w) {
			c.Reload.Start(w, 600*time.Millisecond)
			shell := Shell{Pos: c.Pos, Vel: geom.Vec2{Y: 19}.Rotate(-c.Lean), Gravity: geom.Vec2{Y: -10}}
			shell.Fuse.Start(w, 4*time.Second)
			shells.Spawn(w, shell, cannons.Owner(w, c))
		}
	})
	g.OnTick(func(w *sametick.World) {
		balloon := balloons.First(w)
		for shell := range shells.All(w) {
			if c := cannons.Of(w, shells.Owner(w, shell)); c != nil && shell.Pos.Dist(balloon.Pos) < 1.2 {
				c.Score = min(c.Score+1, 999)
				shells.Despawn(w, shell)
				balloon.Pos = geom.Vec2{X: w.RandomBetween(-10, 10), Y: w.RandomBetween(4, 12)}
				balloons.Teleport(w, balloon)
			}
		}
	})
	return g
}

func main() { cli.Main(game()) }
