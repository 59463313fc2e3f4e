package physics

import (
	"math"

	"github.com/sametick/sametick/geom"
)

// A Wall is a loose obstacle in a plane: every point within Radius of the segment from A to B.
type Wall struct {
	A, B   geom.Vec2
	Radius float64
}

// Clip returns the ray, cut short at the wall. A ray that starts inside has no
// length left. It takes no account of Z.
func (w Wall) Clip(ray geom.Ray) geom.Ray {
	from, dir := ray.From.XY(), ray.Dir.XY()
	if w.nearest(from).Sub(from).Len() < w.Radius {
		ray.Length = 0
		return ray
	}
	side := w.B.Sub(w.A).Perp().Unit().Scale(w.Radius)
	ray.Length = min(ray.Length, entry(from, dir, w.A.Sub(side), w.B.Sub(side)), entry(from, dir, w.B.Add(side), w.A.Add(side)))
	for _, end := range [...]geom.Vec2{w.A, w.B} {
		if distance, hit := (geom.Circle{Pos: end, Radius: w.Radius}).Raycast(ray); hit && distance < ray.Length {
			ray.Length = distance
		}
	}
	return ray
}

// nearest returns the point of the segment that is nearest to another.
func (w Wall) nearest(point geom.Vec2) geom.Vec2 {
	span := w.B.Sub(w.A)
	along, whole := point.Sub(w.A).Dot(span), span.Dot(span)
	switch {
	case along <= 0:
		return w.A
	case along >= whole:
		return w.B
	}
	return w.A.Add(span.Scale(along / whole))
}

// away returns the shortest way from the segment to an upright line, which is zero if they cross.
func (w Wall) away(x, bottom, top float64) geom.Vec2 {
	if (w.A.X < x) != (w.B.X < x) {
		if y := w.heightAt(x); y >= bottom && y <= top {
			return geom.Vec2{}
		}
	}
	shortest := geom.Vec2{X: math.Inf(1)}
	for _, point := range [...]geom.Vec2{w.nearest(geom.Vec2{X: x, Y: bottom}), w.nearest(geom.Vec2{X: x, Y: top}), w.A, w.B} {
		way := geom.Vec2{X: x, Y: min(max(point.Y, bottom), top)}.Sub(point)
		if way.Dot(way) < shortest.Dot(shortest) {
			shortest = way
		}
	}
	return shortest
}

// heightAt returns the height of the segment's line, which must not be upright.
func (w Wall) heightAt(x float64) float64 {
	return w.A.Y + (w.B.Y-w.A.Y)*(x-w.A.X)/(w.B.X-w.A.X)
}

// perch returns the height of the centre of a circle that is lowered onto the
// wall at some x, or -Inf if it passes by.
func (w Wall) perch(x, radius float64) float64 {
	radius += w.Radius
	if w.A.X > w.B.X {
		w.A, w.B = w.B, w.A
	}
	height := math.Inf(-1)
	if x < w.A.X-radius || x > w.B.X+radius {
		return height
	}
	up := w.B.Sub(w.A).Perp().Unit().Scale(radius)
	if under := x - up.X; under >= w.A.X && under < w.B.X {
		return w.heightAt(under) + up.Y
	}
	for _, end := range [...]geom.Vec2{w.A, w.B} {
		if room := float64(radius*radius) - float64((x-end.X)*(x-end.X)); room >= 0 {
			height = max(height, end.Y+math.Sqrt(room))
		}
	}
	return height
}
