package scene

import (
	"math"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
)

// Sizes are in metres, and speeds in metres a second.
const (
	RunnerRadius = 0.5
	RunSpeed     = 4.5

	grip       = 40 // how much a runner's speed can change in a second
	knockSpeed = 8
	dazeTime   = 150 * time.Millisecond
)

// The numbers of turns and of shots go round from 1 to these. Zero is none.
const (
	Turns = 31
	Shots = 15
)

// Input is what a player does.
type Input struct {
	Move geom.Vec2 `net:"axis"`
	// Turn numbers each change of Move, so that it can be timed on its way to each screen.
	Turn int `net:"max=31"`
	// A new Shot pulls the trigger, at the point Aim.
	Shot int       `net:"max=15"`
	Aim  geom.Vec2 `net:"range=10,step=0.01"`
}

// A Runner is a player's body.
type Runner struct {
	Pos   geom.Vec2 `net:"range=10,step=0.005,rate=Vel"`
	Vel   geom.Vec2 `net:"range=10,step=0.02"`
	Dazed sametick.Timer
	Turn  int `net:"max=31"` // the last that it was given

	Armed  bool      // A shoots, and B is shot at
	Shot   int       `net:"max=15"` // the last that it fired
	Aim    geom.Vec2 `net:"range=10,step=0.01,snap"`
	Reload sametick.Timer

	served int // the last shot that the server fired for it
}

// run is one tick of a runner.
func run(w *sametick.World, r *Runner, in Input) {
	if r.Turn = in.Turn; r.Dazed.Ready(w) {
		r.Vel = r.Vel.Add(wish(in).Sub(r.Vel).Limit(grip * w.Dt()))
	}
	r.Pos = r.Pos.Add(r.Vel.Scale(w.Dt()))
	r.Pos, r.Vel = fence(r.Pos, r.Vel)
}

// wish returns the velocity that an input asks for.
func wish(in Input) geom.Vec2 { return in.Move.Limit(1).Scale(RunSpeed) }

// fence keeps a runner in the field, and takes away what it has of a velocity into a wall.
func fence(pos, vel geom.Vec2) (geom.Vec2, geom.Vec2) {
	stop := func(at, speed, edge float64) (float64, float64) {
		if math.Abs(at) < edge-0.001 || at*speed < 0 {
			return at, speed
		}
		return math.Copysign(edge, at), 0
	}
	pos.X, vel.X = stop(pos.X, vel.X, HalfWidth-RunnerRadius)
	pos.Y, vel.Y = stop(pos.Y, vel.Y, HalfHeight-RunnerRadius)
	return pos, vel
}

// Knock sends a runner off in a direction, out of its player's hands for a moment.
func (r *Runner) Knock(w *sametick.World, toward geom.Vec2) {
	r.Vel = toward.Unit().Scale(knockSpeed)
	r.Dazed.Start(w, dazeTime)
}
