package hoverjet

import (
	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
)

// The places in jet.Health.
const (
	body = iota
	leftWing
	rightWing
	engine
	parts
)

const (
	// In a jet's own frame, the wings begin this far to each side, and the engine this far back.
	wingRoot, firewall = 2.1, 3
	// jetRadius holds all of a jet's hull and of its outline.
	jetRadius = 6
)

// bumped is a jet's knock against the ground or another jet.
type bumped struct {
	Jet   sametick.ID
	Force float64 `net:"min=0,max=1,step=0.0625"` // 1 is enough to wreck it
}

// partAt returns the part at a point in a jet's own frame.
func partAt(point geom.Vec3) int {
	switch {
	case point.X < -wingRoot:
		return leftWing
	case point.X > wingRoot:
		return rightWing
	case point.Z > firewall:
		return engine
	default:
		return body
	}
}

// soundness returns the share of its health that a part has left.
func (j *jet) soundness(part int) float64 { return float64(j.Health[part]) / float64(fullHealth[part]) }

// harm damages a part. What the part cannot take goes to the body, without which the jet is lost.
func (j *jet) harm(part, damage int) {
	taken := min(damage, j.Health[part])
	j.Health[part] -= taken
	j.Health[body] = max(j.Health[body]-(damage-taken), 0)
}

// knock is what it does to a jet that a ball of its hull meets something at a speed.
func (r *game) knock(w *sametick.World, j *jet, ball int, speed float64) {
	if speed >= bumpSpeed {
		r.bumped.Emit(w, bumped{r.jets.ID(w, j), min(speed/crashSpeed, 1)})
	}
	if speed > safeSpeed {
		j.harm(partAt(hull.Balls[ball].Pos), int((speed-safeSpeed)/(crashSpeed-safeSpeed)*float64(fullHealth[body])))
	}
}

// collide bounces jets off each other. Wrecks are in nobody's way.
func (r *game) collide(w *sametick.World) {
	earlier := make([]*jet, 0, seats)
	for j := range r.jets.All(w) {
		if j.Wrecked {
			continue
		}
		for _, other := range earlier {
			if gap := j.Pos.Sub(other.Pos); gap.Dot(gap) < 4*jetRadius*jetRadius && (!j.Parked || !other.Parked) {
				r.ram(w, j, other)
			}
		}
		earlier = append(earlier, j)
	}
}

func (r *game) ram(w *sametick.World, j, other *jet) {
	first, second := j.rigid(), other.rigid()
	touch, touched := first.Collide(hull, &second, hull)
	if !touched {
		return
	}
	j.become(&first)
	other.become(&second)
	j.Parked, other.Parked = false, false
	// Each gives way, so each takes half of what the ground would deal it.
	r.knock(w, j, touch.Ball, touch.Speed/2)
	r.knock(w, other, touch.Other, touch.Speed/2)
}
