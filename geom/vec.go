// Package geom holds vectors, angles and shapes whose arithmetic gives the same
// bits on every platform.
//
// Go fuses a*b + c into one instruction on some processors and not on others,
// and the math package's trigonometry differs between them too. Here every
// product is rounded before it is added to anything, so a client in a browser
// predicts exactly what a server computes.
package geom

import "math"

// Clamp returns the number from least to most that is nearest to v.
func Clamp(v, least, most float64) float64 { return max(least, min(most, v)) }

// Vec2 is a point or a direction in a plane.
type Vec2 struct{ X, Y float64 }

// Add returns v + o.
func (v Vec2) Add(o Vec2) Vec2 { return Vec2{v.X + o.X, v.Y + o.Y} }

// Sub returns v - o.
func (v Vec2) Sub(o Vec2) Vec2 { return Vec2{v.X - o.X, v.Y - o.Y} }

// Scale returns v multiplied by k.
func (v Vec2) Scale(k float64) Vec2 { return Vec2{float64(v.X * k), float64(v.Y * k)} }

// Dot returns the dot product of v and o.
func (v Vec2) Dot(o Vec2) float64 { return float64(v.X*o.X) + float64(v.Y*o.Y) }

// Cross returns the Z of the cross product: positive if o is anticlockwise of v.
func (v Vec2) Cross(o Vec2) float64 { return float64(v.X*o.Y) - float64(v.Y*o.X) }

// Len returns the length of v.
func (v Vec2) Len() float64 { return math.Sqrt(v.Dot(v)) }

// Dist returns the distance from v to o.
func (v Vec2) Dist(o Vec2) float64 { return v.Sub(o).Len() }

// Unit returns v at length 1. The zero vector stays zero.
func (v Vec2) Unit() Vec2 {
	length := v.Len()
	if length == 0 {
		return Vec2{}
	}
	return Vec2{v.X / length, v.Y / length}
}

// Limit returns v, shortened to length if it is longer.
func (v Vec2) Limit(length float64) Vec2 { return v.Vec3().Limit(length).XY() }

// Perp returns v turned a quarter anticlockwise.
func (v Vec2) Perp() Vec2 { return Vec2{-v.Y, v.X} }

// Vec3 returns v in space, where Z is 0.
func (v Vec2) Vec3() Vec3 { return Vec3{X: v.X, Y: v.Y} }

// Vec3 is a point or a direction in space. Y is up.
type Vec3 struct{ X, Y, Z float64 }

// Add returns v + o.
func (v Vec3) Add(o Vec3) Vec3 { return Vec3{v.X + o.X, v.Y + o.Y, v.Z + o.Z} }

// Sub returns v - o.
func (v Vec3) Sub(o Vec3) Vec3 { return Vec3{v.X - o.X, v.Y - o.Y, v.Z - o.Z} }

// Scale returns v multiplied by k.
func (v Vec3) Scale(k float64) Vec3 {
	return Vec3{float64(v.X * k), float64(v.Y * k), float64(v.Z * k)}
}

// Dot returns the dot product of v and o.
func (v Vec3) Dot(o Vec3) float64 { return float64(v.X*o.X) + float64(v.Y*o.Y) + float64(v.Z*o.Z) }

// Cross returns the right-handed cross product of v and o.
func (v Vec3) Cross(o Vec3) Vec3 {
	return Vec3{
		float64(v.Y*o.Z) - float64(v.Z*o.Y),
		float64(v.Z*o.X) - float64(v.X*o.Z),
		float64(v.X*o.Y) - float64(v.Y*o.X),
	}
}

// Len returns the length of v.
func (v Vec3) Len() float64 { return math.Sqrt(v.Dot(v)) }

// Dist returns the distance from v to o.
func (v Vec3) Dist(o Vec3) float64 { return v.Sub(o).Len() }

// Unit returns v at length 1. The zero vector stays zero.
func (v Vec3) Unit() Vec3 {
	length := v.Len()
	if length == 0 {
		return Vec3{}
	}
	return Vec3{v.X / length, v.Y / length, v.Z / length}
}

// Limit returns v, shortened to length if it is longer.
func (v Vec3) Limit(length float64) Vec3 {
	if actual := v.Len(); actual > length {
		return v.Scale(length / actual)
	}
	return v
}

// Flat returns the horizontal part of v.
func (v Vec3) Flat() Vec3 { return Vec3{X: v.X, Z: v.Z} }

// XY returns v without its Z.
func (v Vec3) XY() Vec2 { return Vec2{v.X, v.Y} }
