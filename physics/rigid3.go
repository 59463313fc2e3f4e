package physics

import "github.com/sametick/sametick/geom"

// Motion3 is the state of a rigid body in space. Pos and Vel are those of the body's origin, which
// need not be its centre of mass. Spin is about the world's axes, in radians a second, as for [geom.Turn].
type Motion3 struct {
	Pos, Vel geom.Vec3
	Rot      geom.Quat
	Spin     geom.Vec3
}

// Mass3 is how a body resists being pushed. Total and each part of Inertia must be above zero.
type Mass3 struct {
	Total   float64
	Centre  geom.Vec3 // in the body's frame
	Inertia geom.Vec3 // about the body's own axes, through Centre
}

// A Rigid3 is a rigid body in space. It is cheap to make: keep its [Motion3] in an entity, and make
// the body afresh in each tick. Then push it, let it touch things, and move it, in that order.
//
// Left alone it keeps its spin. The wobble of a real body that tumbles about no axis of its own is left out.
type Rigid3 struct {
	mass   Mass3
	centre Motion3 // of the centre of mass
	// The body's axes in the world, which turn a vector faster than the quaternion does.
	x, y, z geom.Vec3
}

// NewRigid3 returns a body. The motion's Rot may have been rounded.
func NewRigid3(motion Motion3, mass Mass3) Rigid3 {
	b := Rigid3{mass: mass, centre: motion}
	b.face(motion.Rot)
	arm := b.ToWorld(mass.Centre)
	b.centre.Pos, b.centre.Vel = motion.Pos.Add(arm), b.velocityAt(arm)
	return b
}

func (b *Rigid3) face(rot geom.Quat) {
	b.centre.Rot = rot.Unit()
	b.x, b.y = b.centre.Rot.Rotate(geom.Vec3{X: 1}), b.centre.Rot.Rotate(geom.Vec3{Y: 1})
	b.z = b.x.Cross(b.y)
}

// Motion returns the body's state.
func (b *Rigid3) Motion() Motion3 {
	arm := b.ToWorld(b.mass.Centre.Scale(-1))
	return Motion3{b.centre.Pos.Add(arm), b.velocityAt(arm), b.centre.Rot, b.centre.Spin}
}

// Vel returns the velocity of the centre of mass, which spinning does not change.
func (b *Rigid3) Vel() geom.Vec3 { return b.centre.Vel }

// ToWorld takes a direction from the body's frame to the world's.
func (b *Rigid3) ToWorld(v geom.Vec3) geom.Vec3 {
	return b.x.Scale(v.X).Add(b.y.Scale(v.Y)).Add(b.z.Scale(v.Z))
}

// ToBody undoes [Rigid3.ToWorld].
func (b *Rigid3) ToBody(v geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: v.Dot(b.x), Y: v.Dot(b.y), Z: v.Dot(b.z)}
}

// Push applies an impulse, in the world's frame, at a point in the body's. For a steady force, push
// in each tick with the force times the tick's length. A push at the centre of mass turns nothing.
func (b *Rigid3) Push(impulse, at geom.Vec3) {
	b.centre.Vel = b.centre.Vel.Add(impulse.Scale(1 / b.mass.Total))
	if at != b.mass.Centre {
		b.Twist(at.Sub(b.mass.Centre).Cross(b.ToBody(impulse)))
	}
}

// Twist applies an angular impulse about the body's own axes, which is a torque times the time for which it acts.
func (b *Rigid3) Twist(impulse geom.Vec3) { b.centre.Spin = b.centre.Spin.Add(b.spinFrom(impulse)) }

// spinFrom returns the spin that a twist adds.
func (b *Rigid3) spinFrom(twist geom.Vec3) geom.Vec3 {
	inertia := &b.mass.Inertia
	return b.ToWorld(geom.Vec3{X: twist.X / inertia.X, Y: twist.Y / inertia.Y, Z: twist.Z / inertia.Z})
}

// Drag slows the body for a time. Each rate is the share of its speed, or of its spin,
// that it would lose in a second at its present pace. No rate is high enough to reverse it.
func (b *Rigid3) Drag(linear, angular, dt float64) {
	b.centre.Vel = b.centre.Vel.Scale(1 / (1 + float64(linear*dt)))
	b.centre.Spin = b.centre.Spin.Scale(1 / (1 + float64(angular*dt)))
}

// Move carries the body on for a time, and turns it about its centre of mass.
func (b *Rigid3) Move(dt float64) {
	b.centre.Pos = b.centre.Pos.Add(b.centre.Vel.Scale(dt))
	b.face(geom.Turn(b.centre.Spin.Scale(dt)).Mul(b.centre.Rot))
}

// velocityAt returns the velocity of the point at the end of an arm from the centre of mass.
func (b *Rigid3) velocityAt(arm geom.Vec3) geom.Vec3 {
	return b.centre.Vel.Add(b.centre.Spin.Cross(arm))
}
