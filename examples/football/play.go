package main

import (
	"math"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
)

// Lengths are in metres from the centre spot, and times in seconds.
const (
	length, width = 20.0, 12.0 // to an end, and to a side
	corner        = 4.0        // the walls' radius there, so that the ball cannot be pinned
	mouth, net    = 3.6, 2.0   // to a post, and from the goal line to the back of the net
	body, ball    = 0.75, 0.4  // radii

	pace, dribblePace = 9.0, 7.4
	reach             = 1.7  // within which a footballer can play the ball
	trappable         = 15.0 // a ball that comes faster than this bounces off
	softest, hardest  = 13.0, 30.0
	windUp            = 0.6
)

// Pitch is what the view needs of those.
type Pitch struct{ Length, Width, Corner, Mouth, Net, Body, Ball float64 }

// Input is what a player does. A kick is wound up while its button is held, and made when it is let go.
type Input struct {
	Move geom.Vec2 `net:"axis"`
	Kick bool
}

// A Footballer is a player's. Team 0 attacks the goal on the right.
type Footballer struct {
	Team    int            `net:"max=1"`
	Pos     geom.Vec2      `net:"range=25,step=0.002"`
	Vel     geom.Vec2      `net:"range=20,step=0.005"`
	Facing  float64        `net:"angle,bits=12"`
	Power   float64        `net:"min=0,max=1,step=0.002"`
	Waiting sametick.Timer // for the whistle
	Touch   sametick.Timer // until the next is allowed
}

// The Ball belongs to nobody, and is as much each machine's to predict as the footballers are.
type Ball struct {
	Pos     geom.Vec2       `net:"range=25,step=0.002"`
	Vel     geom.Vec2       `net:"range=60,step=0.005"`
	Last    sametick.Player // to have played it
	Carried bool
}

// A Kick is heard by the kicker at once.
type Kick struct {
	Power float64 `net:"min=0,max=1,step=0.05"`
}

func (p *Footballer) ahead() geom.Vec2 { return geom.Polar(1, p.Facing) }

// run moves a footballer, and kicks.
func (f *football) run(w *sametick.World, p *Footballer, in Input) {
	if !p.Waiting.Ready(w) {
		return
	}
	b, me, speed := f.balls.First(w), f.footballers.Owner(w, p), pace
	if b.Carried && b.Last == me {
		speed = dribblePace
	}
	p.Vel = p.Vel.Add(in.Move.Limit(1).Scale(speed).Sub(p.Vel).Limit(45 * w.Dt()))
	p.Pos = indoors(p.Pos.Add(p.Vel.Scale(w.Dt())), body)
	if in.Move.Len() > 0.1 {
		turn := 11 * w.Dt()
		p.Facing = geom.WrapAngle(p.Facing + geom.Clamp(p.ahead().AngleTo(in.Move), -turn, turn))
	}

	if in.Kick {
		p.Power = min(1, p.Power+w.Dt()/windUp)
		return
	}
	if p.Power > 0 && p.Touch.Ready(w) && b.Pos.Dist(p.Pos) < reach+ball {
		b.Vel, b.Last = p.ahead().Scale(softest+float64(p.Power*(hardest-softest))), me
		p.Touch.Start(w, 300*time.Millisecond)
		f.kicks.Emit(w, Kick{p.Power})
	}
	p.Power = 0
}

// jostle keeps footballers out of each other. Each pair comes up twice, and one gives way each time.
func (f *football) jostle(w *sametick.World) {
	for p := range f.footballers.All(w) {
		for other := range f.footballers.All(w) {
			if apart := p.Pos.Sub(other.Pos); p != other && apart.Len() < 2*body {
				p.Pos = indoors(p.Pos.Add(apart.Unit().Scale((2*body-apart.Len())/2)), body)
			}
		}
	}
}

// dribble draws the ball to the feet of whoever is nearest. One who loses it is wrong-footed for a moment.
func (f *football) dribble(w *sametick.World) {
	b, nearest := f.balls.First(w), reach
	var carrier *Footballer
	for p := range f.footballers.All(w) {
		if far := b.Pos.Dist(p.Pos); far < nearest && p.Touch.Ready(w) && b.Vel.Dist(p.Vel) < trappable {
			carrier, nearest = p, far
		}
	}
	if carrier == nil || math.Abs(b.Pos.X) > length {
		b.Carried = false
		return
	}
	if loser := f.footballers.Of(w, b.Last); b.Carried && loser != nil && loser != carrier {
		loser.Touch.Start(w, 500*time.Millisecond)
	}
	feet := carrier.Pos.Add(carrier.ahead().Scale(body + ball + 0.15))
	b.Vel = carrier.Vel.Add(feet.Sub(b.Pos).Scale(14).Limit(12))
	b.Carried, b.Last = true, f.footballers.Owner(w, carrier)
}

// roll moves the ball, and bounces it off footballers, walls and nets.
func (f *football) roll(w *sametick.World) {
	b := f.balls.First(w)
	scored := math.Abs(b.Pos.X) > length
	drag := 0.7
	if scored {
		drag = 6
	}
	b.Vel = b.Vel.Scale(1 - float64(drag*w.Dt())).Limit(hardest)
	b.Pos = b.Pos.Add(b.Vel.Scale(w.Dt()))
	for p := range f.footballers.All(w) {
		if apart := b.Pos.Sub(p.Pos); apart.Len() < body+ball && p.Touch.Ready(w) {
			b.bounce(p.Pos.Add(apart.Unit().Scale(body+ball)), 0.3)
		}
	}
	switch {
	case scored:
		depth := geom.Clamp(math.Abs(b.Pos.X), length+0.01, length+net-ball)
		b.bounce(geom.Vec2{X: math.Copysign(depth, b.Pos.X), Y: geom.Clamp(b.Pos.Y, ball-mouth, mouth-ball)}, 0.1)
	case math.Abs(b.Pos.Y) > mouth-ball/2:
		b.bounce(indoors(b.Pos, ball), 0.7)
	}
}

// bounce puts the ball back at a surface that it has gone into, with a share of the speed that it went in at.
func (b *Ball) bounce(surface geom.Vec2, share float64) {
	out := surface.Sub(b.Pos).Unit()
	b.Pos, b.Vel = surface, b.Vel.Sub(out.Scale(min(0, b.Vel.Dot(out))*(1+share)))
}

// indoors returns the nearest place to pos at which a circle is clear of the walls.
func indoors(pos geom.Vec2, radius float64) geom.Vec2 {
	inner := geom.Vec2{X: geom.Clamp(pos.X, corner-length, length-corner), Y: geom.Clamp(pos.Y, corner-width, width-corner)}
	if out := pos.Sub(inner); out.Len() > corner-radius {
		return inner.Add(out.Limit(corner - radius))
	}
	return pos
}
