// Package scene is the lab's small game, once under each sync policy. A runs about and shoots at B,
// and now and then a ball rolls through and knocks A aside. It uses the public API alone.
//
// Each policy has a file of its own, which holds all that differs.
package scene

import (
	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
)

// The field reaches this far from its middle, in metres.
const (
	HalfWidth  = 7
	HalfHeight = 4
)

// Lane is how far below the middle A starts, and B above it.
const Lane = 2.2

// A Scene is the game under one policy. Give it one weapon before it is played.
type Scene struct {
	Game    *sametick.Game
	Runners sametick.Kind[Runner]
	Balls   sametick.Kind[Ball]
	Bolts   sametick.Kind[Bolt]
}

// newScene declares the kinds, and who comes and goes.
func newScene(runners, balls sametick.Policy) *Scene {
	g := sametick.NewGame("lab")
	g.Seats(2)
	s := &Scene{
		Game:    g,
		Runners: sametick.Define[Runner](g, runners),
		Balls:   sametick.Define[Ball](g, balls),
		Bolts:   sametick.Define[Bolt](g, sametick.Ballistic),
	}
	g.OnJoin(func(w *sametick.World, p sametick.Player) {
		if p == 1 { // Players count up from 1, in the order in which they took their seats.
			s.Runners.Spawn(w, Runner{Pos: geom.Vec2{Y: -Lane}, Armed: true}, p)
		} else {
			s.Runners.Spawn(w, Runner{Pos: geom.Vec2{Y: Lane}}, p)
		}
	})
	g.OnTick(s.bowl)
	return s
}

// Find returns A and B. Either is nil if it is not in the world.
func (s *Scene) Find(w *sametick.World) (a, b *Runner) {
	for r := range s.Runners.All(w) {
		if r.Armed {
			a = r
		} else {
			b = r
		}
	}
	return a, b
}
