package scene

import (
	"math"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
)

const (
	// BallRadius is in metres.
	BallRadius = 0.7

	ballSpeed = 6
	ballStart = HalfWidth + 3 // far enough out for news of a ball to come before it does
	bowlEvery = 4             // seconds
)

// A Ball rolls straight across the field, and stops for nobody.
type Ball struct {
	Pos geom.Vec2 `net:"range=12,step=0.005,rate=Vel"`
	Vel geom.Vec2 `net:"range=10,step=0.02"`
}

// bowl sends a ball at A every few seconds, from either side, and clears away those that have crossed.
func (s *Scene) bowl(w *sametick.World) {
	for b := range s.Balls.All(w) {
		if math.Abs(b.Pos.X) > ballStart+1 {
			s.Balls.Despawn(w, b)
		}
	}
	if a, _ := s.Find(w); a != nil && w.Tick()%int64(math.Round(bowlEvery/w.Dt())) == 0 {
		side := float64(2*w.RandomInt(2) - 1)
		ball := Ball{Pos: geom.Vec2{X: side * ballStart, Y: a.Pos.Y}, Vel: geom.Vec2{X: -side * ballSpeed}}
		s.Balls.Spawn(w, ball, sametick.Nobody)
	}
}

// roll is one tick of the balls.
func (s *Scene) roll(w *sametick.World) {
	for b := range s.Balls.All(w) {
		b.Pos = b.Pos.Add(b.Vel.Scale(w.Dt()))
	}
}

// collide lets the balls knock every runner.
func (s *Scene) collide(w *sametick.World) {
	for r := range s.Runners.All(w) {
		s.meetBalls(w, r)
	}
}

// meetBalls knocks a runner out of the way of any ball that it touches.
func (s *Scene) meetBalls(w *sametick.World, r *Runner) {
	for b := range s.Balls.All(w) {
		if apart := r.Pos.Sub(b.Pos); apart.Len() < BallRadius+RunnerRadius && r.Dazed.Ready(w) {
			r.Knock(w, geom.Vec2{X: apart.X, Y: math.Copysign(BallRadius+RunnerRadius, apart.Y)})
		}
	}
}
