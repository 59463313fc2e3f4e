package geom

import "math"

// A Quat is a rotation in space, as a quaternion of length 1 with three.js's layout.
// Its zero value is not a rotation: start from Quat{W: 1}. A Quat and its negative
// turn things alike, and no method here swaps one for the other, so a rotation that
// changes smoothly can be blended field by field.
type Quat struct{ X, Y, Z, W float64 }

// Turn returns the rotation about an axis by as many radians as the axis is long. It is
// anticlockwise as seen from the axis's tip, so Turn(Vec3{Y: yaw}) agrees with [Heading].
func Turn(axis Vec3) Quat {
	half := float64(axis.Len() / 2)
	v := axis.Unit().Scale(Sin(half))
	return Quat{v.X, v.Y, v.Z, Cos(half)}
}

func (q Quat) vector() Vec3 { return Vec3{q.X, q.Y, q.Z} }

// Mul returns the rotation that does o first, and then q.
func (q Quat) Mul(o Quat) Quat {
	a, b := q.vector(), o.vector()
	v := b.Scale(q.W).Add(a.Scale(o.W)).Add(a.Cross(b))
	return Quat{v.X, v.Y, v.Z, float64(q.W*o.W) - a.Dot(b)}
}

// Inverse returns the rotation that undoes q.
func (q Quat) Inverse() Quat { return Quat{-q.X, -q.Y, -q.Z, q.W} }

// Unit returns q at length 1, which it loses by being rounded or blended.
// The zero Quat becomes the rotation that turns nothing.
func (q Quat) Unit() Quat {
	length := math.Sqrt(q.vector().Dot(q.vector()) + float64(q.W*q.W))
	if length == 0 {
		return Quat{W: 1}
	}
	return Quat{q.X / length, q.Y / length, q.Z / length, q.W / length}
}

// Rotate returns v turned by q.
func (q Quat) Rotate(v Vec3) Vec3 {
	twice := q.vector().Cross(v).Scale(2)
	return v.Add(twice.Scale(q.W)).Add(q.vector().Cross(twice))
}
