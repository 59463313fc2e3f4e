package physics

import (
	"math"

	"github.com/sametick/sametick/geom"
)

const (
	// hair is more than the rounding error in any place on a Terrain, and far less than a grain.
	hair = 1e-8
	// cellsPerLook is how much of a ray is tested at a time.
	cellsPerLook = 3
)

// Contains reports whether a point is inside the ground.
func (t *Terrain) Contains(point geom.Vec2) bool {
	w := t.cells(point, point)
	if w == noWindow {
		return false
	}
	solid := t.at(w.left, w.bottom) < 0
	for from, to := range t.edges(w) {
		a := t.place(from)
		if t.place(to).Sub(a).Cross(point.Sub(a)) <= 0 {
			return false
		}
		solid = true
	}
	return solid
}

// Clip returns the ray, cut short where it enters the ground, however long the ray
// and thin the ground. A ray that starts inside has no length left. It takes no
// account of Z.
func (t *Terrain) Clip(ray geom.Ray) geom.Ray {
	from, dir := ray.From.XY(), ray.Dir.XY()
	if t.Contains(from) {
		ray.Length = 0
		return ray
	}
	size := geom.Vec2{X: float64(t.width - 1), Y: float64(t.height - 1)}.Scale(t.cell)
	local := from.Sub(t.origin.Add(size.Scale(0.5)))
	enterX, leaveX := crossing(local.X, dir.X, size.X)
	enterY, leaveY := crossing(local.Y, dir.Y, size.Y)
	near, leave := max(enterX, enterY, 0), min(leaveX, leaveY)
	look := cellsPerLook * t.cell / dir.Len()
	// Counting ends the loop for a ray from so far away that a look adds nothing to near.
	for looks := t.width + t.height; looks > 0 && near <= min(leave, ray.Length); looks-- {
		far := min(near+look, ray.Length)
		for a, b := range t.edges(t.cells(bounds(from.Add(dir.Scale(near)), from.Add(dir.Scale(far)), hair))) {
			ray.Length = min(ray.Length, entry(from, dir, t.place(a), t.place(b)))
		}
		near += look
	}
	return ray
}

// Clear reports whether no ground lies between two points.
func (t *Terrain) Clear(from, to geom.Vec2) bool {
	ray := geom.Between(from.Vec3(), to.Vec3())
	return t.Clip(ray).Length == ray.Length
}

// entry returns how far along a line it crosses an edge into the ground, or +Inf.
// Edges that share a corner agree on which side of the line it is, so no ray slips between them.
func entry(from, dir, a, b geom.Vec2) float64 {
	left, right := dir.Cross(a.Sub(from)), dir.Cross(b.Sub(from))
	if left >= 0 && right <= 0 && left > right {
		point := a.Add(b.Sub(a).Scale(left / (left - right)))
		if along := point.Sub(from).Dot(dir) / dir.Dot(dir); along > -hair {
			return max(along, 0)
		}
	}
	return math.Inf(1)
}

// bounds returns the box round two points, with a margin.
func bounds(a, b geom.Vec2, margin float64) (low, high geom.Vec2) {
	return geom.Vec2{X: min(a.X, b.X) - margin, Y: min(a.Y, b.Y) - margin},
		geom.Vec2{X: max(a.X, b.X) + margin, Y: max(a.Y, b.Y) + margin}
}
