package physics

import (
	"math"

	"github.com/sametick/sametick/geom"
)

const (
	// strideDepth is how far two bodies may close in one stride, as a share of the
	// thinnest piece. Below a half, the shortest way out is the way that they came in.
	strideDepth = 0.3
	// buriedDepth is more than a stride can cause, so such bodies were put inside each other.
	buriedDepth = 0.4
	// maxContacts is how often a pair is parted in one stride. What is left waits for the next.
	maxContacts = 16
)

// A Space2 moves rigid bodies in a plane. In the zero value nothing slows them, and
// they collide without bouncing.
type Space2 struct {
	Bounce            float64 // the share of their closing speed with which bodies part, from 0 to 1
	Friction          float64 // the most that a contact can grip, as a share of how hard it presses
	Drag, SpinDrag    float64 // the rates at which speed and spin decay, per second
	TopSpeed, TopSpin float64 // of the centre of mass, and round it; zero for no limit
}

// Move moves bodies on by dt seconds, colliding them with each other and with fixed
// circles. Nothing passes through anything, so long as no point of a body travels
// more than 9 times the width of the thinnest piece in one step. Bodies that start
// inside each other are eased apart, and gain no speed from it.
func (s Space2) Move(bodies []Rigid2, fixed []geom.Circle, dt float64) {
	for i := range bodies {
		m := &bodies[i].centre
		m.Vel, m.Spin = m.Vel.Scale(1/(1+float64(s.Drag*dt))), m.Spin/(1+float64(s.SpinDrag*dt))
		s.limit(m)
	}
	// A collision can speed a light body up, so each stride is measured afresh.
	for left, strides := dt, maxStrides; left > 0; strides-- {
		stride := min(max(safeStride(bodies), left/float64(strides)), left)
		left -= stride
		for i := range bodies {
			m := &bodies[i].centre
			m.Pos, m.Angle = m.Pos.Add(m.Vel.Scale(stride)), m.Angle+float64(m.Spin*stride)
		}
		s.collide(bodies, fixed)
	}
}

func (s Space2) limit(m *Motion2) {
	if s.TopSpeed > 0 {
		m.Vel = m.Vel.Limit(s.TopSpeed)
	}
	if s.TopSpin > 0 {
		m.Spin = within(m.Spin, s.TopSpin)
	}
}

// safeStride returns how long the bodies can move before they must be looked at again.
func safeStride(bodies []Rigid2) float64 {
	fastest, thinnest := 0.0, math.Inf(1)
	for i := range bodies {
		b := &bodies[i]
		// A body whose speed is not a number must not stop time for the others.
		if speed := b.centre.Vel.Len() + float64(math.Abs(b.centre.Spin)*b.reach); speed > fastest {
			fastest = speed
		}
		thinnest = min(thinnest, b.thinnest)
	}
	return thinnest / min(fastest, math.MaxFloat64) * (strideDepth / 2)
}

func (s Space2) collide(bodies []Rigid2, fixed []geom.Circle) {
	for i := range bodies {
		a := &bodies[i]
		for j := i + 1; j < len(bodies); j++ {
			s.settle(a, &bodies[j], func() contact { return a.touch(&bodies[j]) })
		}
		for _, circle := range fixed {
			if closerThan(a.centre.Pos, circle.Pos, a.reach+circle.Radius) {
				rock := Rigid2{centre: Motion2{Pos: circle.Pos}, thinnest: a.thinnest}
				s.settle(a, &rock, func() contact { return a.touchCircle(circle) })
			}
		}
		s.limit(&a.centre)
	}
}

// settle parts two bodies again and again, since each time may press them together somewhere else.
func (s Space2) settle(a, b *Rigid2, touch func() contact) {
	for range maxContacts {
		c := touch()
		if c.weight == 0 {
			return
		}
		s.part(a, b, c)
	}
}

// part bounces two bodies off each other and moves them apart.
func (s Space2) part(a, b *Rigid2, c contact) {
	point := c.points.Scale(1 / c.weight)
	p := pair{a, b, point.Sub(a.centre.Pos), point.Sub(b.centre.Pos)}
	if c.depth > buriedDepth*min(a.thinnest, b.thinnest) {
		// Pieces deep among others push every way at once. The line between the centres leads out.
		if c.normal = b.centre.Pos.Sub(a.centre.Pos).Unit(); c.normal == (geom.Vec2{}) {
			c.normal.X = 1
		}
		p.armA, p.armB = geom.Vec2{}, geom.Vec2{}
	}
	if closing := p.closing(c.normal); closing > 0 {
		press := (1 + s.Bounce) * closing / p.give(c.normal)
		p.push(c.normal.Scale(press))
		along := c.normal.Perp()
		p.push(along.Scale(within(p.closing(along)/p.give(along), s.Friction*press)))
	}
	p.shift(c.normal.Scale(c.depth / p.give(c.normal)))
}

// A pair is two bodies, and the arm from each one's centre of mass to where they touch.
type pair struct {
	a, b       *Rigid2
	armA, armB geom.Vec2
}

// closing returns how fast a's side of the contact gains on b's in a direction.
func (p pair) closing(dir geom.Vec2) float64 {
	a, b := &p.a.centre, &p.b.centre
	return a.Vel.Sub(b.Vel).Dot(dir) + float64(a.Spin*p.armA.Cross(dir)) - float64(b.Spin*p.armB.Cross(dir))
}

// give returns how much a unit impulse in a direction takes off the closing speed.
func (p pair) give(dir geom.Vec2) float64 {
	leverA, leverB := p.armA.Cross(dir), p.armB.Cross(dir)
	return p.a.perMass + p.b.perMass + float64(leverA*leverA*p.a.perInertia) + float64(leverB*leverB*p.b.perInertia)
}

// push gives an impulse to b, and its opposite to a.
func (p pair) push(impulse geom.Vec2) {
	p.a.respond(&p.a.centre.Vel, &p.a.centre.Spin, p.armA, impulse.Scale(-1))
	p.b.respond(&p.b.centre.Vel, &p.b.centre.Spin, p.armB, impulse)
}

// shift is to position what push is to velocity. It turns the bodies too, which frees a peg that is askew in a slot.
func (p pair) shift(by geom.Vec2) {
	p.a.respond(&p.a.centre.Pos, &p.a.centre.Angle, p.armA, by.Scale(-1))
	p.b.respond(&p.b.centre.Pos, &p.b.centre.Angle, p.armB, by)
}

func (b *Rigid2) respond(linear *geom.Vec2, angular *float64, arm, impulse geom.Vec2) {
	*linear = linear.Add(impulse.Scale(b.perMass))
	*angular += float64(arm.Cross(impulse) * b.perInertia)
}
