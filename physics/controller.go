package physics

import (
	"math"

	"github.com/sametick/sametick/geom"
)

const (
	// skin is how far a body may sink into a wall unnoticed. It is more than
	// rounding to 1/512 m can move a body, which therefore rests without creeping.
	skin = 1.0 / 256
	// maxStrides bounds the work of one move. A stride is half a radius, so for a
	// person at 60 Hz this is a speed limit of about 1,000 m/s.
	maxStrides = 64
	// maxPushes is enough to settle in any but a sharp corner, where a body stops instead.
	maxPushes = 6
	// usualNearby is room for the solids that a body has about it. A place with more is searched the slow way.
	usualNearby = 24
	// slopeSlack lets a ramp of exactly the steepest slope be climbed, however its numbers round.
	slopeSlack = 1e-9
)

// A Body is the state of a character. Pos may be rounded to 1/512 m between moves.
type Body struct {
	Pos      geom.Vec3 // its lowest point
	Vel      geom.Vec3 // on the ground this is horizontal, even on a ramp
	Grounded bool
}

// A Controller moves bodies that are upright capsules.
type Controller struct {
	Radius  float64 // above zero
	Height  float64 // from end to end, at least twice Radius
	Ledge   float64 // the tallest ledge that it walks up or down
	Slope   float64 // the steepest ramp that it walks up, in radians
	Gravity float64 // its downward acceleration in the air
}

// Capsule returns the shape of a body at pos.
func (c Controller) Capsule(pos geom.Vec3) geom.Capsule {
	return geom.Capsule{A: pos.Add(geom.Vec3{Y: c.Radius}), B: pos.Add(geom.Vec3{Y: c.Height - c.Radius}), Radius: c.Radius}
}

// Move returns the body dt seconds later. It slides along walls, losing the part
// of its velocity that points into them, and follows the ground up and down ramps
// and steps. To jump, set Vel.Y. A body that starts deep inside a solid stays there.
func (c Controller) Move(level *Level, body Body, dt float64) Body {
	if c.Radius <= 0 || c.Height < 2*c.Radius {
		panic("physics: a Controller needs a Radius above zero, and a Height of at least twice that")
	}
	m := mover{Controller: c, prisms: level.prisms, steepest: geom.Sin(c.Slope)/geom.Cos(c.Slope) + slopeSlack}
	body.Grounded = body.Grounded && body.Vel.Y <= 0
	// Strides are too short to carry a body's axis into a wall, so no wall is too thin.
	longest := c.Radius / 2
	reach := float64((body.Vel.Len() + math.Abs(float64(c.Gravity*dt))) * dt)
	strides := 1
	for strides < maxStrides && float64(strides)*longest < reach {
		strides++
	}
	dt /= float64(strides)
	for range strides {
		before := body.Vel
		if body.Grounded {
			before.Y, body.Vel.Y = 0, 0
		} else {
			body.Vel.Y -= float64(c.Gravity * dt)
		}
		// The mean velocity makes a jump as high at any tick rate.
		body = m.stride(body, before.Add(body.Vel).Scale(dt/2).Limit(longest))
	}
	return body
}

// A mover is a Controller at work in a level.
type mover struct {
	Controller
	prisms   []prism
	steepest float64 // Slope as rise over run

	// The solids within two radii of a point, which serve while the body is within one of it.
	centre   geom.Vec3
	gathered bool
	nearby   [usualNearby]int32
	count    int // may be more than there is room for
}

// around returns how many solids a body at pos might touch, for [mover.solid].
func (m *mover) around(pos geom.Vec3) int {
	if off := pos.Sub(m.centre); !m.gathered || math.Abs(off.X)+math.Abs(off.Z) > m.Radius-skin {
		m.centre, m.gathered, m.count = pos, true, 0
		for i := range m.prisms {
			if m.prisms[i].near(pos, float64(2*m.Radius)) {
				m.nearby[min(m.count, usualNearby-1)] = int32(i)
				m.count++
			}
		}
	}
	if m.count > usualNearby {
		return len(m.prisms)
	}
	return m.count
}

func (m *mover) solid(i int) *prism {
	if m.count > usualNearby {
		return &m.prisms[i]
	}
	return &m.prisms[m.nearby[i]]
}

// stride moves a body a short way, or as much of that way as is open. A body
// that is wedged in a crack counts as on the ground, so that it can jump out.
func (m *mover) stride(body Body, way geom.Vec3) Body {
	if moved, ok := m.try(body, way); ok {
		if body.Grounded && !moved.Grounded {
			_, canFall := m.try(moved, geom.Vec3{Y: -m.Radius / 2})
			moved.Grounded = !canFall
		}
		return moved
	}
	if moved, ok := m.try(body, geom.Vec3{Y: way.Y}); ok {
		moved.Vel = geom.Vec3{Y: moved.Vel.Y}
		return moved
	}
	if moved, ok := m.try(body, way.Flat()); ok {
		body = moved
	}
	body.Vel.Y, body.Grounded = 0, way.Y <= 0
	return body
}

// try moves a body and pushes it out of what it then overlaps. It reports false
// if that finds no room nearby.
func (m *mover) try(from Body, way geom.Vec3) (Body, bool) {
	to := from
	to.Pos = from.Pos.Add(way)
	for range maxPushes {
		to = m.stand(from, to)
		out, depth := m.deepest(to.Pos)
		if depth <= skin {
			return to, to.Pos.Sub(from.Pos).Flat().Len() < m.Radius
		}
		// What cannot be stood on must not lift a body, nor a low beam press it into the floor.
		if out.Y > 0 || to.Grounded {
			sideways := out.Flat().Len()
			if sideways == 0 {
				break
			}
			out, depth = out.Flat().Unit(), min(depth/sideways, m.Radius)
		}
		to.Pos = to.Pos.Add(out.Scale(depth))
		to.Vel = to.Vel.Sub(out.Scale(min(to.Vel.Dot(out), 0)))
	}
	return from, false
}

// stand puts a body that has come from somewhere on the floor, if it has sunk into
// one, or was walking and has one within a step below.
func (m *mover) stand(from, to Body) Body {
	lowest := to.Pos.Y
	if from.Grounded {
		lowest = from.Pos.Y - max(m.Ledge, float64(m.steepest*m.Radius)/2) - skin
	}
	ramp, floor := m.floors(to.Pos, from.Pos)
	// A ramp may have lifted the body to within a step of the landing at its top.
	if ramp > from.Pos.Y {
		_, floor = m.floors(to.Pos, geom.Vec3{X: from.Pos.X, Y: ramp, Z: from.Pos.Z})
	}
	to.Grounded = floor >= lowest && to.Vel.Y <= 0
	if floor >= lowest {
		to.Pos.Y, to.Vel.Y = floor, max(to.Vel.Y, 0)
	}
	return to
}

// floors returns how high a body at pos would rest on the ramps, and on all the
// solids, that it can step onto from somewhere. Where there is none that is -Inf.
func (m *mover) floors(pos, from geom.Vec3) (ramp, floor float64) {
	ramp, floor = math.Inf(-1), math.Inf(-1)
	for i := range m.around(pos) {
		p := m.solid(i)
		if !p.near(pos, m.Radius) || p.slope > m.steepest || p.base.Y+p.top(p.local(from).Z) > from.Y+m.Ledge+skin {
			continue
		}
		if height, ok := p.rest(pos, m.Radius); ok {
			floor = max(floor, height)
			if p.slope > 0 {
				ramp = max(ramp, height)
			}
		}
	}
	return ramp, floor
}

// deepest returns the way out of the solid that a body at pos overlaps most, and how far that is.
func (m *mover) deepest(pos geom.Vec3) (out geom.Vec3, depth float64) {
	centre := pos.Add(geom.Vec3{Y: m.Radius})
	for i := range m.around(pos) {
		p := m.solid(i)
		if !p.near(pos, m.Radius) {
			continue
		}
		away := p.away(centre, m.Height-float64(2*m.Radius))
		if overlap := m.Radius - away.Len(); overlap > depth {
			out, depth = away.Unit(), overlap
		}
	}
	return out, depth
}
