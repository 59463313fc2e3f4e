package geom

import "math"

// Ray is a line segment that starts at From and runs for Length along the unit
// vector Dir.
type Ray struct {
	From, Dir Vec3
	Length    float64
}

// Between returns the ray that starts at from and ends at to.
func Between(from, to Vec3) Ray {
	span := to.Sub(from)
	return Ray{From: from, Dir: span.Unit(), Length: span.Len()}
}

// At returns the point at a distance along r.
func (r Ray) At(distance float64) Vec3 { return r.From.Add(r.Dir.Scale(distance)) }

// reaches turns a distance along r's line, which is +Inf for a miss, into the result of a cast.
func (r Ray) reaches(distance float64) (float64, bool) {
	if distance > r.Length || math.IsInf(distance, 1) {
		return 0, false
	}
	return distance, true
}

// Shape is anything that a ray can hit.
type Shape interface {
	// Raycast returns how far along the ray it first touches the shape. A ray
	// that starts inside hits at 0.
	Raycast(ray Ray) (distance float64, hit bool)
	// Bounds returns a sphere that holds the shape.
	Bounds() (centre Vec3, radius float64)
}

// Capsule is every point within Radius of the segment from A to B. With A equal
// to B it is a sphere.
type Capsule struct {
	A, B   Vec3
	Radius float64
}

// Raycast implements [Shape].
func (c Capsule) Raycast(ray Ray) (distance float64, hit bool) {
	return ray.reaches(min(
		enterRound(ray.From.Sub(c.A), ray.Dir, c.Radius),
		enterRound(ray.From.Sub(c.B), ray.Dir, c.Radius),
		c.enterSide(ray),
	))
}

// Bounds implements [Shape].
func (c Capsule) Bounds() (centre Vec3, radius float64) {
	half := c.B.Sub(c.A).Scale(0.5)
	return c.A.Add(half), half.Len() + c.Radius
}

// enterSide returns where ray enters the cylinder between the two caps, or +Inf.
func (c Capsule) enterSide(ray Ray) float64 {
	spine := Between(c.A, c.B)
	across := func(v Vec3) Vec3 { return v.Sub(spine.Dir.Scale(v.Dot(spine.Dir))) }
	distance := enterRound(across(ray.From.Sub(c.A)), across(ray.Dir), c.Radius)
	if along := ray.At(distance).Sub(c.A).Dot(spine.Dir); along >= 0 && along <= spine.Length {
		return distance
	}
	return math.Inf(1)
}

// Circle is every point of a plane within Radius of Pos.
type Circle struct {
	Pos    Vec2
	Radius float64
}

// Raycast implements [Shape]. It takes no account of Z.
func (c Circle) Raycast(ray Ray) (distance float64, hit bool) {
	return ray.reaches(enterRound(ray.From.XY().Sub(c.Pos).Vec3(), ray.Dir.XY().Vec3(), c.Radius))
}

// Bounds implements [Shape].
func (c Circle) Bounds() (centre Vec3, radius float64) { return c.Pos.Vec3(), c.Radius }

// enterRound returns the first t ≥ 0 at which from + t·dir is within radius of
// the origin, or +Inf.
func enterRound(from, dir Vec3, radius float64) float64 {
	outside := from.Dot(from) - float64(radius*radius)
	if outside <= 0 {
		return 0
	}
	closing := -from.Dot(dir)
	discriminant := float64(closing*closing) - float64(dir.Dot(dir)*outside)
	if closing <= 0 || discriminant < 0 {
		return math.Inf(1)
	}
	// This form of the smaller root stays accurate when dir is tiny, as it is
	// for a ray nearly parallel to a capsule's spine.
	return outside / (closing + math.Sqrt(discriminant))
}
