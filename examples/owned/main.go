// Owned is a game of dodging rocks. Each player's machine alone runs that player's dodger and tells the
// server the result. So nobody is ever corrected, and a rock that misses on your screen has missed.
// The price is that a changed client can lie. The server's check catches one that runs too fast, but
// nothing can catch one that ignores the rocks.
//
//	go run ./examples/owned
package main

import (
	"errors"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/cli"
	"github.com/sametick/sametick/geom"
)

const yard, speed = 10.0, 7.0

// Input is what a player does. It never leaves that player's machine.
type Input struct {
	Move geom.Vec2 `net:"axis"`
}

// A Dodger is a player's. Its Streak is the ticks since it last touched a rock.
type Dodger struct {
	Pos    geom.Vec2 `net:"range=11,step=0.005"`
	Streak int       `net:"max=99999"`
}

// A Rock is the server's, and bounces round the yard.
type Rock struct {
	Pos geom.Vec2 `net:"range=11,step=0.01"`
	vel geom.Vec2
}

// checkSpeed leaves some room for the rounding of each tick.
func checkSpeed(_ *sametick.World, claim sametick.Claim[Dodger]) error {
	if claim.After.Pos.Dist(claim.Before.Pos) > 1.2*speed*claim.Elapsed.Seconds() {
		return errors.New("it ran too fast")
	}
	return nil
}

func game() *sametick.Game {
	g := sametick.NewGame("dodge")
	g.Describe("Dodge", "Run with the arrows or WASD. How long can you keep clear of the rocks?")
	dodgers := sametick.Define[Dodger](g, sametick.Owned)
	rocks := sametick.Define[Rock](g, sametick.Interpolated)
	g.OnStart(func(w *sametick.World) {
		for i := range 9 {
			rocks.Spawn(w, Rock{geom.Polar(9, float64(i)), geom.Polar(6, w.RandomBetween(0, 6.28))}, sametick.Nobody)
		}
	})
	g.OnJoin(func(w *sametick.World, p sametick.Player) { dodgers.Spawn(w, Dodger{}, p) })
	dodgers.CheckState(checkSpeed)
	sametick.Drive(dodgers, func(w *sametick.World, d *Dodger, in Input) {
		d.Pos = d.Pos.Add(in.Move.Limit(1).Scale(speed * w.Dt())).Limit(yard)
		d.Streak = min(d.Streak+1, 99999)
		for rock := range rocks.All(w) { // They are where this player sees them.
			if rock.Pos.Dist(d.Pos) < 1.5 {
				d.Streak = 0
			}
		}
	})
	g.OnTick(func(w *sametick.World) {
		for rock := range rocks.All(w) {
			if rock.Pos = rock.Pos.Add(rock.vel.Scale(w.Dt())); rock.Pos.Len() > yard {
				rock.Pos = rock.Pos.Limit(yard)
				rock.vel = rock.Pos.Unit().Scale(-6).Rotate(w.RandomBetween(-1, 1))
			}
		}
	})
	return g
}

func main() { cli.Main(game()) }
