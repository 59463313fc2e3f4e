package physics

import "github.com/sametick/sametick/geom"

// grain is how many places along the side of a cell an edge can cross it.
const grain = 128

// A Polygon is one connected piece of ground. The ground is to the left of every
// ring, so the outline runs anticlockwise and the holes clockwise. No ring touches
// itself or another, or repeats its first corner. An island in a hole is a Polygon
// of its own.
//
// Corners lie a whole number of 1/128 cells from the terrain's lower corner, so
// rounding them to that step changes nothing.
type Polygon struct {
	Outline []geom.Vec2
	Holes   [][]geom.Vec2
}

// Polygons returns the ground. The result is shared and must not be changed, and
// later craters leave it as it is.
func (t *Terrain) Polygons() []Polygon {
	if t.polygons == nil {
		t.polygons = t.tracer.trace(t)
	}
	return t.polygons
}

// Area returns the area of the polygons, less their holes.
func (t *Terrain) Area() float64 {
	var twice int64
	for from, to := range t.edges(window{0, 0, t.width - 2, t.height - 2}) {
		twice += int64(from.x)*int64(to.y) - int64(from.y)*int64(to.x)
	}
	return float64(float64(twice) * t.cell * t.cell / (2 * grain * grain))
}

// A spot is a point of the grid in whole numbers, which make the contour exact.
type spot struct{ x, y int }

// place returns where a spot that counts in grains is.
func (t *Terrain) place(s spot) geom.Vec2 {
	return t.origin.Add(geom.Vec2{X: float64(s.x), Y: float64(s.y)}.Scale(t.cell / grain))
}

// A cell's corners are numbered anticlockwise from its lower left. Side i runs
// from corner i to the next, along ways[i].
var (
	cellCorners = [4]spot{{0, 0}, {1, 0}, {1, 1}, {0, 1}}
	ways        = [4]spot{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}
)

const bottomSide, topSide = 0, 2

// A square is a cell with the samples at its corners.
type square struct {
	spot
	samples [4]int16
}

func (s *square) load(t *Terrain, x, y int) {
	i := y*t.width + x
	s.spot = spot{x, y}
	s.samples = [4]int16{t.samples[i], t.samples[i+1], t.samples[i+t.width+1], t.samples[i+t.width]}
}

// entered reports whether an edge, with the ground on its left, comes in by a side.
func (s *square) entered(side int) bool { return s.samples[side&3] < 0 && s.samples[(side+1)&3] > 0 }

// exit returns the side by which an edge leaves. It cuts off the corners that are
// air, so the ground in a cell is convex, and joined across a diagonal.
func (s *square) exit(entry int) int {
	side := entry + 1
	for s.samples[(side+1)&3] > 0 {
		side++
	}
	return side & 3
}

// crossing returns where an edge crosses a side, in grains.
func (s *square) crossing(side int) spot {
	from, to := s.samples[side&3], s.samples[(side+1)&3]
	var along int
	if from < 0 {
		along = cut(from, to)
	} else {
		along = grain - cut(to, from)
	}
	corner, way := cellCorners[side&3], ways[side&3]
	return spot{(s.x+corner.x)*grain + way.x*along, (s.y+corner.y)*grain + way.y*along}
}

// cut returns how many grains the ground reaches from a sample in it toward one in
// the air. It stops short of both, which is why rings never touch.
func cut(ground, air int16) int {
	span := uint32(int32(air) - int32(ground))
	return min(max(int((uint32(-ground)*grain+span/2)/span), 1), grain-1)
}

// edges yields the pieces of the contour in some cells, with the ground on their left.
func (t *Terrain) edges(w window) func(yield func(from, to spot) bool) {
	return func(yield func(from, to spot) bool) {
		var s square
		for y := w.bottom; y <= w.top; y++ {
			row, above := t.row(y), t.row(y+1)
			for x := w.left; x <= w.right; x++ {
				if first := row[x]; (first^row[x+1])|(first^above[x])|(first^above[x+1]) >= 0 {
					continue // All four have one sign.
				}
				s.load(t, x, y)
				for side := range 4 {
					if s.entered(side) && !yield(s.crossing(side), s.crossing(s.exit(side))) {
						return
					}
				}
			}
		}
	}
}
