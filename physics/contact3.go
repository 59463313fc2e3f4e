package physics

import (
	"math"

	"github.com/sametick/sametick/geom"
)

const (
	// mostContacts is how many places a body is held at in one call. Any more wait for the next.
	mostContacts = 8
	// contactPasses is how often each contact is revisited, so that those of a resting body share its weight.
	contactPasses = 6
	// restingDepth is the overlap that is left, so that a resting body touches in every tick.
	restingDepth = 0.005
	// bounceSpeed is the least closing speed that bounces. Below it a body comes to rest.
	bounceSpeed = 1.5
)

// A Ball is a sphere in a body's own frame.
type Ball struct {
	Pos    geom.Vec3
	Radius float64
}

// A Hull is the shape with which a [Rigid3] touches things. Two hulls can pass through
// each other if they close by more than a ball's diameter in a tick. None passes through the ground.
type Hull struct {
	Balls    []Ball
	Bounce   float64 // the share of its closing speed with which it comes away, from 0 to 1
	Friction float64 // the most force along a surface, for each unit of force into it
}

// A Touch is the hardest of the contacts that a body made.
type Touch struct {
	Ball, Other int     // which of its balls, and which of the other body's
	Speed       float64 // at which they were closing, or zero if they were not
}

// Land stops a body from going further into the ground, lifts it out, and reports whether it touched.
// Each ball is tested against the plane of the triangle under its middle.
func (b *Rigid3) Land(hull Hull, ground *Heightfield) (Touch, bool) {
	m := meeting{first: b, bounce: hull.Bounce, friction: hull.Friction}
	for i, ball := range hull.Balls {
		middle := b.place(ball.Pos)
		height, slope := ground.surface(middle)
		// A slope leans toward the ball by less than this, which spares a body in flight the square root.
		if middle.Y-height > float64(ball.Radius*(2+math.Abs(slope.X)+math.Abs(slope.Y))) {
			continue
		}
		normal := normalOf(slope)
		depth := ball.Radius - float64((middle.Y-height)*normal.Y)
		m.add(middle.Sub(normal.Scale(ball.Radius)), normal, depth, i, 0)
	}
	return m.resolve()
}

// Collide bounces two bodies off each other, parts them, and reports whether they touched.
// It uses the lesser Bounce and the lesser Friction of their hulls.
func (b *Rigid3) Collide(hull Hull, other *Rigid3, otherHull Hull) (Touch, bool) {
	m := meeting{first: b, second: other, bounce: min(hull.Bounce, otherHull.Bounce), friction: min(hull.Friction, otherHull.Friction)}
	for i, ball := range hull.Balls {
		middle := b.place(ball.Pos)
		for k, otherBall := range otherHull.Balls {
			gap := middle.Sub(other.place(otherBall.Pos))
			normal, depth := gap.Unit(), ball.Radius+otherBall.Radius-gap.Len()
			if normal == (geom.Vec3{}) {
				normal.Y = 1
			}
			m.add(middle.Sub(normal.Scale(ball.Radius)), normal, depth, i, k)
		}
	}
	return m.resolve()
}

// place returns where a point of the body is in the world.
func (b *Rigid3) place(point geom.Vec3) geom.Vec3 {
	return b.centre.Pos.Add(b.ToWorld(point.Sub(b.mass.Centre)))
}

// strike applies an impulse at a point, both in the world's frame.
func (b *Rigid3) strike(impulse, point geom.Vec3) {
	b.Push(impulse, b.mass.Centre)
	b.Twist(b.ToBody(point.Sub(b.centre.Pos).Cross(impulse)))
}

// give returns the speed that a point gains along a direction from a unit of impulse along it.
func (b *Rigid3) give(point, dir geom.Vec3) float64 {
	lever := point.Sub(b.centre.Pos).Cross(dir)
	return 1/b.mass.Total + b.spinFrom(b.ToBody(lever)).Dot(lever)
}

// A meeting is all the contacts between two bodies. The second is nil for the ground.
type meeting struct {
	first, second    *Rigid3
	bounce, friction float64

	contacts [mostContacts]contact3
	count    int
	hardest  Touch
	apart    geom.Vec3 // the move of the first body that undoes the overlaps
}

type contact3 struct {
	point, normal geom.Vec3 // the normal points into the first body
	give, parting float64   // along the normal: see [Rigid3.give]; and the speed to end with
	pressed       float64   // the impulse so far along the normal
	rubbed        geom.Vec3 // and across it
}

func (m *meeting) add(point, normal geom.Vec3, depth float64, ball, other int) {
	if depth <= 0 || m.count == mostContacts {
		return
	}
	c := contact3{point: point, normal: normal, give: m.give(point, normal)}
	closing := max(0, -m.velocity(point).Dot(normal))
	if closing > bounceSpeed {
		c.parting = float64(closing * m.bounce)
	}
	if m.count == 0 || closing > m.hardest.Speed {
		m.hardest = Touch{ball, other, closing}
	}
	m.apart = m.apart.Add(normal.Scale(max(0, depth-restingDepth-m.apart.Dot(normal))))
	m.contacts[m.count] = c
	m.count++
}

func (m *meeting) resolve() (Touch, bool) {
	if m.count == 0 {
		return Touch{}, false
	}
	for range contactPasses {
		for i := range m.count {
			m.press(&m.contacts[i])
			m.rub(&m.contacts[i])
		}
	}
	share := 1.0
	if m.second != nil {
		share = m.second.mass.Total / (m.first.mass.Total + m.second.mass.Total)
		m.second.centre.Pos = m.second.centre.Pos.Add(m.apart.Scale(share - 1))
	}
	m.first.centre.Pos = m.first.centre.Pos.Add(m.apart.Scale(share))
	return m.hardest, true
}

// press brings a contact to its parting speed. It may take back what an earlier pass gave, but never pulls.
func (m *meeting) press(c *contact3) {
	total := max(0, c.pressed+(c.parting-m.velocity(c.point).Dot(c.normal))/c.give)
	m.strike(c.normal.Scale(total-c.pressed), c.point)
	c.pressed = total
}

// rub stops a contact from sliding, as far as friction can.
func (m *meeting) rub(c *contact3) {
	vel := m.velocity(c.point)
	slide := vel.Sub(c.normal.Scale(vel.Dot(c.normal)))
	total := c.rubbed.Sub(slide.Scale(1 / m.give(c.point, slide.Unit()))).Limit(c.pressed * m.friction)
	m.strike(total.Sub(c.rubbed), c.point)
	c.rubbed = total
}

// velocity returns how the first body moves at a point, as the second sees it.
func (m *meeting) velocity(point geom.Vec3) geom.Vec3 {
	vel := m.first.velocityAt(point.Sub(m.first.centre.Pos))
	if m.second != nil {
		vel = vel.Sub(m.second.velocityAt(point.Sub(m.second.centre.Pos)))
	}
	return vel
}

func (m *meeting) give(point, dir geom.Vec3) float64 {
	if m.second == nil {
		return m.first.give(point, dir)
	}
	return m.first.give(point, dir) + m.second.give(point, dir)
}

func (m *meeting) strike(impulse, point geom.Vec3) {
	m.first.strike(impulse, point)
	if m.second != nil {
		m.second.strike(impulse.Scale(-1), point)
	}
}
