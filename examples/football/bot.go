package main

import (
	"math"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
)

// newBot returns a brain. Whoever of a team is nearer to the ball goes for it. The other covers
// the goal, or runs ahead for a pass.
func (f *football) newBot() func(*sametick.World, sametick.Player) Input {
	var aim float64 // where in the goal's mouth it will shoot
	return func(w *sametick.World, me sametick.Player) Input {
		p, b := f.footballers.Of(w, me), f.balls.First(w)
		if p == nil || b == nil || !f.play.Active(w) {
			return Input{}
		}
		goal, mate := geom.Vec2{X: math.Copysign(length, forward(p.Team)), Y: aim}, f.mate(w, p)
		if b.Carried && b.Last == me {
			if mate != nil && goal.Dist(mate.Pos)+4 < goal.Dist(p.Pos) {
				return f.attack(w, p, mate.Pos, 0.1)
			}
			return f.attack(w, p, goal, 0.6)
		}
		aim = w.RandomBetween(-0.85*mouth, 0.85*mouth)

		to := b.Pos.Add(b.Vel.Scale(min(0.4, b.Pos.Dist(p.Pos)/pace)))
		switch {
		case mate == nil:
		case b.Carried && b.Last == f.footballers.Owner(w, mate):
			to = geom.Vec2{X: float64(0.6 * goal.X), Y: math.Copysign(5, p.Pos.Y-mate.Pos.Y)}
		case to.Dist(mate.Pos) < to.Dist(p.Pos):
			to = geom.Vec2{X: goal.X}.Scale(-0.6).Add(b.Pos.Scale(0.4))
		}
		return Input{Move: keys(to.Sub(p.Pos))}
	}
}

func (f *football) mate(w *sametick.World, p *Footballer) *Footballer {
	for other := range f.footballers.All(w) {
		if other != p && other.Team == p.Team {
			return other
		}
	}
	return nil
}

// attack dribbles at a target, swerving round opponents, and kicks once it is near and lined up.
func (f *football) attack(w *sametick.World, p *Footballer, target geom.Vec2, power float64) Input {
	line := target.Sub(p.Pos)
	way := line.Unit()
	for other := range f.footballers.All(w) {
		if gap := other.Pos.Sub(p.Pos); other.Team != p.Team && gap.Len() < 6 && gap.Dot(line) > 0 && line.Len() > 9 {
			way = way.Add(line.Unit().Perp().Scale(math.Copysign(1.2, gap.Cross(line))))
		}
	}
	kick := p.Power > power && line.Len() < 13 && math.Abs(p.ahead().AngleTo(line)) < 0.12
	return Input{Move: keys(way.Unit()), Kick: line.Len() < 15 && !kick}
}

// keys rounds a way to one of 32, or to none if it is short. Every change of input has all machines guess again.
func keys(way geom.Vec2) geom.Vec2 {
	if way.Len() < 0.5 {
		return geom.Vec2{}
	}
	const notch = math.Pi / 16
	return geom.Polar(1, math.Round(way.Angle()/notch)*notch)
}
