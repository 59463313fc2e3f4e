package physics

import (
	"maps"
	"slices"

	"github.com/sametick/sametick/geom"
)

// A tracer joins edges into rings. It remembers them, so that a crater costs only
// the rings near it, however long the rest of the shore has become.
type tracer struct {
	rings  map[int]*ring // by the first sample that they pass
	owners []int32       // for each sample, 1 + the polygon whose ring passes it
	spots  []spot
}

// A ring passes a sample if it crosses between that one and the next to the right.
type ring struct {
	corners []geom.Vec2
	passes  []int32
	cells   window
}

// forget drops the rings that may run through some cells.
func (tr *tracer) forget(w window) {
	maps.DeleteFunc(tr.rings, func(_ int, r *ring) bool {
		return r.cells.left <= w.right && r.cells.right >= w.left && r.cells.bottom <= w.top && r.cells.top >= w.bottom
	})
}

// trace reads the rows from left to right. It first meets an outline on its way
// into the ground, and a hole on its way out of the polygon that it last went into.
func (tr *tracer) trace(t *Terrain) []Polygon {
	if tr.rings == nil {
		tr.rings, tr.owners = map[int]*ring{}, make([]int32, len(t.samples))
	}
	clear(tr.owners)
	polygons := []Polygon{}
	for y := 1; y < t.height-1; y++ {
		row := t.row(y)
		var owner int32
		for x := nextCrossing(row, 0); x >= 0; x = nextCrossing(row, x+1) {
			switch known := tr.owners[y*t.width+x]; {
			case known != 0:
				owner = known
			case row[x] > 0:
				owner = int32(len(polygons) + 1)
				polygons = append(polygons, Polygon{Outline: tr.claim(t, x, y, owner)})
			default:
				around := &polygons[owner-1]
				around.Holes = append(around.Holes, tr.claim(t, x, y, owner))
			}
		}
	}
	return polygons
}

// nextCrossing returns the first sample, from some x on, whose sign differs from the next one's, or -1.
func nextCrossing(row []int16, x int) int {
	first := row[x]
	for i, sample := range row[x+1:] {
		if first^sample < 0 {
			return x + i
		}
	}
	return -1
}

// claim gives a polygon the ring that first passes a sample, and returns its corners.
func (tr *tracer) claim(t *Terrain, x, y int, owner int32) []geom.Vec2 {
	r := tr.rings[y*t.width+x]
	if r == nil {
		if t.at(x, y) > 0 {
			r = tr.follow(t, spot{x, y - 1}, topSide)
		} else {
			r = tr.follow(t, spot{x, y}, bottomSide)
		}
		tr.rings[y*t.width+x] = r
	}
	for _, sample := range r.passes {
		tr.owners[sample] = owner
	}
	return r.corners
}

// follow returns the ring that comes into a cell by a side.
func (tr *tracer) follow(t *Terrain, start spot, entry int) *ring {
	r := &ring{cells: window{start.x, start.y, start.x, start.y}}
	tr.spots = tr.spots[:0]
	var s square
	for cell, side := start, entry; len(tr.spots) == 0 || cell != start || side != entry; {
		s.load(t, cell.x, cell.y)
		here := s.crossing(side)
		tr.spots = append(tr.spots, here)
		if side == bottomSide || side == topSide {
			r.passes = append(r.passes, int32(here.y/grain*t.width+cell.x))
		}
		r.cells = window{min(r.cells.left, cell.x), min(r.cells.bottom, cell.y), max(r.cells.right, cell.x), max(r.cells.top, cell.y)}
		side = s.exit(side)
		out := ways[(side+3)&3]
		cell, side = spot{cell.x + out.x, cell.y + out.y}, (side+2)&3
	}
	r.corners = t.corners(tr.spots)
	return r
}

// corners returns the places at which a closed path turns.
func (t *Terrain) corners(path []spot) []geom.Vec2 {
	corners := make([]geom.Vec2, 0, len(path))
	before, here := path[len(path)-2], path[len(path)-1]
	for _, after := range path {
		if (here.x-before.x)*(after.y-here.y) != (here.y-before.y)*(after.x-here.x) {
			corners = append(corners, t.place(here))
		}
		before, here = here, after
	}
	return slices.Clip(corners)
}
