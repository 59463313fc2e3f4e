package physics

import (
	"fmt"
	"math"
	"slices"

	"github.com/sametick/sametick/geom"
)

// A Heightfield is rolling ground: a square grid of heights, centred on the origin, and solid
// all the way down. Each cell is two flat triangles, which meet on the line from its corner of
// least X and Z to the opposite one. Beyond the grid, the heights at its edge go on for ever.
// It is safe for concurrent use.
type Heightfield struct {
	heights []float64
	size    int
	cell    float64
	highest float64
}

// NewHeightfield returns ground of size × size samples that are a cell apart. The heights come row by
// row from the least Z, and each row from the least X. It panics if they do not make such a grid.
func NewHeightfield(size int, cell float64, heights []float64) *Heightfield {
	endless := func(v float64) bool { return math.IsNaN(v) || math.IsInf(v, 0) }
	if size < 2 || len(heights) != size*size || cell <= 0 || endless(cell) || slices.ContainsFunc(heights, endless) {
		panic(fmt.Sprintf("physics: a heightfield of size %d and cell %v has %d heights: "+
			"give it a size of 2 or more, a cell above zero, and size × size finite heights", size, cell, len(heights)))
	}
	return &Heightfield{slices.Clone(heights), size, cell, slices.Max(heights)}
}

// onGrid returns a coordinate in cells from the first sample.
func (h *Heightfield) onGrid(metres float64) float64 {
	return float64(metres/h.cell) + float64(float64(h.size-1)/2)
}

// locate returns the cell that is nearest to a coordinate, and how far across it that is.
// Beyond the grid the ground does not change along the coordinate, and perMetre is zero.
func (h *Heightfield) locate(metres float64) (index int, across, perMetre float64) {
	switch at := h.onGrid(metres); {
	case at >= float64(h.size-1):
		return h.size - 2, 1, 0
	case at >= 0:
		return int(at), at - math.Floor(at), 1 / h.cell
	default:
		return 0, 0, 0
	}
}

// surface returns the height under a point, and its rise for each metre of X and of Z.
func (h *Heightfield) surface(point geom.Vec3) (height float64, slope geom.Vec2) {
	column, x, perX := h.locate(point.X)
	row, z, perZ := h.locate(point.Z)
	near, far := h.heights[row*h.size+column:], h.heights[(row+1)*h.size+column:]
	rise := geom.Vec2{X: far[1] - far[0], Y: far[0] - near[0]}
	if x > z {
		rise = geom.Vec2{X: near[1] - near[0], Y: far[1] - near[1]}
	}
	return near[0] + rise.Dot(geom.Vec2{X: x, Y: z}), geom.Vec2{X: float64(rise.X * perX), Y: float64(rise.Y * perZ)}
}

// Height returns the Y of the ground that is straight below a point, or above it.
func (h *Heightfield) Height(point geom.Vec3) float64 {
	height, _ := h.surface(point)
	return height
}

// Normal returns the unit vector that points out of the ground there.
func (h *Heightfield) Normal(point geom.Vec3) geom.Vec3 {
	_, slope := h.surface(point)
	return normalOf(slope)
}

func normalOf(slope geom.Vec2) geom.Vec3 { return geom.Vec3{X: -slope.X, Y: 1, Z: -slope.Y}.Unit() }

// Clip returns the ray, cut short where it first meets the ground. It misses no ridge, however
// long the ray is. A ray that starts on the ground or under it has no length left.
func (h *Heightfield) Clip(ray geom.Ray) geom.Ray {
	if ray.From.Y > h.highest && (ray.Dir.Y >= 0 || ray.At(ray.Length).Y > h.highest) {
		return ray
	}
	clearance := func(distance float64) float64 {
		point := ray.At(distance)
		return point.Y - h.Height(point)
	}
	from, above := 0.0, clearance(0)
	if above <= 0 {
		ray.Length = 0
		return ray
	}
	// The ground bends only on the grid's columns, rows and diagonals. From each that the ray
	// crosses to the next, its clearance changes evenly, so two samples say exactly where it is zero.
	x, z, last := h.onGrid(ray.From.X), h.onGrid(ray.From.Z), float64(h.size-1)
	bends := [...]creases{
		newCreases(x, ray.Dir.X/h.cell, 0, last),
		newCreases(z, ray.Dir.Z/h.cell, 0, last),
		newCreases(x-z, (ray.Dir.X-ray.Dir.Z)/h.cell, -last, last),
	}
	for from < ray.Length {
		to := min(bends[0].after(from), bends[1].after(from), bends[2].after(from), ray.Length)
		if math.IsInf(to, 1) {
			if fall := above - clearance(from+h.cell); fall > 0 {
				ray.Length = from + float64(h.cell*(above/fall))
			}
			break
		}
		then := clearance(to)
		if then <= 0 {
			ray.Length = min(to, from+float64((to-from)*(above/(above-then))))
			break
		}
		from, above = to, then
	}
	return ray
}

// creases are parallel lines, on which some measure of place is a whole number, as a ray meets them.
type creases struct {
	start, rate float64 // the measure where the ray starts, and its growth for each metre, which is not below zero
	next, last  float64
}

func newCreases(start, rate, first, last float64) creases {
	if rate < 0 {
		start, rate, first, last = -start, -rate, -last, -first
	}
	return creases{start, rate, max(math.Floor(start)+1, first), last}
}

// after returns how far along the ray the first line beyond a distance is, or +Inf.
// The distance must not shrink from one call to the next.
func (c *creases) after(distance float64) float64 {
	for ; c.rate > 0 && c.next <= c.last; c.next++ {
		if at := (c.next - c.start) / c.rate; at > distance {
			return at
		}
	}
	return math.Inf(1)
}
