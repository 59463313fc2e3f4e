// Package physics moves characters through a level of boxes and ramps, and stops
// rays at its walls. In a plane, it moves and collides rigid bodies; the names of
// those types end in 2. Also in a plane, it wears away a Terrain with craters, and
// moves a Platformer's characters over it. In space, it flies rigid bodies, whose
// types end in 3, against each other and over a Heightfield.
//
// Moving things keeps no state between calls, allocates nothing, and gives the
// same bits on every platform, so a tick can be predicted and run again. Distances
// are in metres, and Y is up.
package physics

import (
	"fmt"
	"math"

	"github.com/sametick/sametick/geom"
)

// A Level is the part of a world that never moves. It is safe for concurrent
// use, so all of a game's rooms can share one.
type Level struct{ prisms []prism }

// NewLevel returns a level made of solids, which may overlap. It panics if one
// has no volume or holds a number that is not finite.
func NewLevel(solids ...Solid) *Level {
	level := &Level{prisms: make([]prism, len(solids))}
	for i, s := range solids {
		sum := s.Base.Len() + s.Size.Len() + s.Yaw
		if math.IsNaN(sum) || math.IsInf(sum, 0) || min(s.Size.X, s.Size.Y, s.Size.Z) <= 0 {
			panic(fmt.Sprintf("physics: solid %d is %+v: give it finite numbers, and a size above zero each way", i, s))
		}
		level.prisms[i] = newPrism(s)
	}
	return level
}

// Clip returns the ray, cut short at the first solid in its way. A ray that
// starts inside a solid has no length left.
func (l *Level) Clip(ray geom.Ray) geom.Ray {
	// Few solids are near the box that bounds the ray. An endless ray must not multiply zero by infinity.
	const endless = 1e100
	end := ray.At(min(ray.Length, endless))
	low := geom.Vec3{X: min(ray.From.X, end.X) - skin, Y: min(ray.From.Y, end.Y) - skin, Z: min(ray.From.Z, end.Z) - skin}
	high := geom.Vec3{X: max(ray.From.X, end.X) + skin, Y: max(ray.From.Y, end.Y) + skin, Z: max(ray.From.Z, end.Z) + skin}
	for i := range l.prisms {
		if p := &l.prisms[i]; p.meets(low, high) {
			ray.Length = p.clip(ray)
		}
	}
	return ray
}

// Clear reports whether no solid lies between two points.
func (l *Level) Clear(from, to geom.Vec3) bool {
	ray := geom.Between(from, to)
	return l.Clip(ray).Length == ray.Length
}
