// Package tag is the game that the examples embed and terminal share: whoever is it chases the rest.
package tag

import (
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
)

// Radius is the yard's.
const Radius = 10.0

// Input is what a player does.
type Input struct {
	Move geom.Vec2 `net:"axis"`
}

// A Runner is a player's. One who has just been tagged is Frozen, which gives the others a start.
type Runner struct {
	Pos    geom.Vec2      `net:"range=11,step=0.005"`
	It     bool           `net:"unpredicted"`
	Frozen sametick.Timer `net:"unpredicted"`
}

type rules struct{ runners sametick.Kind[Runner] }

// Game declares the game.
func Game() *sametick.Game {
	g := sametick.NewGame("tag")
	g.Describe("Tag", "Run with the arrows or WASD, and keep away from whoever is it.")
	g.Publish("radius", Radius)
	t := rules{sametick.Define[Runner](g, sametick.Predicted)}
	g.OnJoin(func(w *sametick.World, p sametick.Player) {
		t.runners.Spawn(w, Runner{Pos: geom.Polar(6, 2.4*float64(p))}, p)
	})
	sametick.Drive(t.runners, run)
	g.OnTick(t.pass)
	sametick.Bot(g, func() func(*sametick.World, sametick.Player) Input { return t.think })
	return g
}

func run(w *sametick.World, r *Runner, in Input) {
	speed := 5.0
	if r.It {
		speed = 6
	}
	if r.Frozen.Ready(w) {
		r.Pos = r.Pos.Add(in.Move.Limit(1).Scale(speed * w.Dt())).Limit(Radius)
	}
}

// pass makes it whoever has been touched, or the first runner if nobody is.
func (t rules) pass(w *sametick.World) {
	var it *Runner
	for r := range t.runners.All(w) {
		if r.It {
			it = r
		}
	}
	for r := range t.runners.All(w) {
		if it == nil || r != it && it.Frozen.Ready(w) && r.Pos.Dist(it.Pos) < 1.2 {
			if it != nil {
				it.It = false
			}
			r.It = true
			r.Frozen.Start(w, 2*time.Second)
			return
		}
	}
}

// think chases the nearest runner, or flees the one who is it.
func (t rules) think(w *sametick.World, me sametick.Player) (in Input) {
	self, nearest := t.runners.Of(w, me), 3*Radius
	if self == nil {
		return in
	}
	for other := range t.runners.All(w) {
		switch gap := other.Pos.Sub(self.Pos); {
		case other == self:
		case other.It:
			in.Move = gap.Unit().Scale(-1).Rotate(0.6).Sub(self.Pos.Scale(0.8 / Radius)).Limit(1)
		case self.It && gap.Len() < nearest:
			in.Move, nearest = gap.Unit(), gap.Len()
		}
	}
	return in
}
