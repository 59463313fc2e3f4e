package physics

import (
	"math"

	"github.com/sametick/sametick/geom"
)

// Motion2 is the state of a rigid body in a plane. Pos and Vel are those of the
// body's origin, which need not be its centre of mass, so a body can gain and lose
// pieces without a jump. Angles are anticlockwise, in radians.
type Motion2 struct {
	Pos, Vel    geom.Vec2
	Angle, Spin float64
}

// At returns the motion of a point that is given in the body's own frame.
func (m Motion2) At(point geom.Vec2) Motion2 {
	arm := point.Rotate(m.Angle)
	m.Pos, m.Vel = m.Pos.Add(arm), m.Vel.Add(arm.Perp().Scale(m.Spin))
	return m
}

// A Piece2 is a rectangle of even density, upright in its body's frame. One with no
// mass or no area is not there, so a body can lose a piece and the rest keep their indexes.
type Piece2 struct {
	Pos, Size geom.Vec2 // its centre; its width and height
	Mass      float64
}

func (p *Piece2) present() bool { return p.Mass > 0 && p.Size.X > 0 && p.Size.Y > 0 }

// Mass2 is how a body resists being pushed.
type Mass2 struct {
	Total   float64
	Centre  geom.Vec2 // in the body's frame
	Inertia float64   // about Centre
}

// A Rigid2 is a rigid body in a plane. It is cheap to make: keep its [Motion2] in
// an entity, and make the body afresh in each tick.
type Rigid2 struct {
	pieces []Piece2
	mass   Mass2
	centre Motion2 // of the centre of mass

	// Both are zero for a body with no pieces, which nothing can move.
	perMass, perInertia float64
	reach               float64 // from the centre of mass to the furthest corner, or a little more
	thinnest            float64 // the least width or height of a piece
}

// NewRigid2 returns a body made of pieces, which it refers to and does not change.
func NewRigid2(motion Motion2, pieces []Piece2) Rigid2 {
	b := Rigid2{pieces: pieces, centre: motion, thinnest: math.Inf(1)}
	var moment geom.Vec2
	for i := range pieces {
		if p := &pieces[i]; p.present() {
			b.mass.Total += p.Mass
			moment = moment.Add(p.Pos.Scale(p.Mass))
		}
	}
	if b.mass.Total == 0 {
		return b
	}
	b.mass.Centre = geom.Vec2{X: moment.X / b.mass.Total, Y: moment.Y / b.mass.Total}
	for i := range pieces {
		if p := &pieces[i]; p.present() {
			arm := p.Pos.Sub(b.mass.Centre)
			b.mass.Inertia += float64(p.Mass * (arm.Dot(arm) + p.Size.Dot(p.Size)/12))
			b.reach = max(b.reach, arm.Len()+p.Size.Scale(0.5).Len())
			b.thinnest = min(b.thinnest, p.Size.X, p.Size.Y)
		}
	}
	b.centre, b.perMass, b.perInertia = motion.At(b.mass.Centre), 1/b.mass.Total, 1/b.mass.Inertia
	return b
}

// Motion returns the body's state.
func (b *Rigid2) Motion() Motion2 {
	m := b.centre.At(b.mass.Centre.Scale(-1))
	m.Angle = geom.WrapAngle(m.Angle)
	return m
}

// Mass returns what the pieces add up to.
func (b *Rigid2) Mass() Mass2 { return b.mass }

// Push applies an impulse at a point, both in the body's own frame. For a steady
// force, push in each tick with the force times the tick's length.
func (b *Rigid2) Push(impulse, at geom.Vec2) {
	b.centre.Vel = b.centre.Vel.Add(impulse.Rotate(b.centre.Angle).Scale(b.perMass))
	b.Twist(at.Sub(b.mass.Centre).Cross(impulse))
}

// Twist applies an angular impulse, which is a torque times the time for which it acts.
func (b *Rigid2) Twist(impulse float64) { b.centre.Spin += float64(impulse * b.perInertia) }

// Raycast returns the index of the first piece along a ray, and how far along it is.
// A ray that starts inside a piece hits it at 0. It takes no account of Z.
func (b *Rigid2) Raycast(ray geom.Ray) (piece int, distance float64, hit bool) {
	from := ray.From.XY().Sub(b.centre.Pos).Rotate(-b.centre.Angle).Add(b.mass.Centre)
	dir := ray.Dir.XY().Rotate(-b.centre.Angle)
	for i := range b.pieces {
		p := &b.pieces[i]
		if !p.present() {
			continue
		}
		enterX, leaveX := crossing(from.X-p.Pos.X, dir.X, p.Size.X)
		enterY, leaveY := crossing(from.Y-p.Pos.Y, dir.Y, p.Size.Y)
		enter := max(enterX, enterY, 0)
		if enter <= min(leaveX, leaveY, ray.Length) && (!hit || enter < distance) {
			piece, distance, hit = i, enter, true
		}
	}
	return piece, distance, hit
}

// crossing returns the span of t in which from + t·dir is inside a band of a width round zero.
func crossing(from, dir, width float64) (enter, leave float64) {
	// The slack closes the cracks that rounding opens between pieces that touch.
	half := float64(width * (0.5 + 1e-12))
	switch {
	case dir != 0:
		a, b := (-half-from)/dir, (half-from)/dir
		return min(a, b), max(a, b)
	case math.Abs(from) <= half:
		return math.Inf(-1), math.Inf(1)
	default:
		return math.Inf(1), math.Inf(-1)
	}
}
