package physics

import (
	"fmt"
	"math"

	"github.com/sametick/sametick/geom"
)

const (
	// maxTerrainCells is the most cells that a Terrain has each way.
	maxTerrainCells = 2048
	// minTerrainCell is the width of the smallest cell that a Terrain may have.
	minTerrainCell = 1.0 / 1024
	// maxTerrainReach is how far from the origin a Terrain may reach, and the
	// radius of the largest crater. Within it, rounding cannot merge two corners.
	maxTerrainReach = 1e6

	// A sample counts distance in steps of 1/perCell of a cell, up to farthest.
	// Only the samples next to an edge decide where it lies.
	perCell  = 4096
	farthest = 4 * perCell
	// barelyAir is the lowest sample outside the ground. None is zero, so no edge runs through one.
	barelyAir = 1
)

// A Terrain is ground in a plane that craters wear away. It is a grid of distances
// to the nearest edge, and a crater can only raise them, so the same craters leave
// the same bits in any order. Rays, characters and drawing all meet the same
// polygons, which follow the grid's zero contour.
//
// Carve and Polygons write to a Terrain. Its other methods are safe for
// concurrent use.
type Terrain struct {
	origin        geom.Vec2
	cell          float64
	width, height int     // in samples, which lie on the corners of cells
	samples       []int16 // row by row; negative in the ground, and never so on the border

	polygons []Polygon // nil until asked for, and after a crater
	tracer   tracer
}

// NewTerrain returns the ground that lies between two corners, where distance is
// negative. That should be about the distance to the nearest edge; NaN is air.
// The upper corner is rounded up to whole cells, and detail finer than a cell is
// lost. It panics if the grid is empty, has over 2,048 cells a side, has cells under
// 1/1024 wide, or reaches over a million from the origin.
func NewTerrain(low, high geom.Vec2, cell float64, distance func(geom.Vec2) float64) *Terrain {
	across, up := math.Ceil((high.X-low.X)/cell), math.Ceil((high.Y-low.Y)/cell)
	sound := cell >= minTerrainCell && max(low.Len(), high.Len(), cell) <= maxTerrainReach &&
		min(across, up) >= 1 && max(across, up) <= maxTerrainCells
	if !sound {
		panic(fmt.Sprintf("physics: a Terrain from %v to %v has cells of %v: give it 1 to %d cells each way, at least %v wide and within %v of the origin",
			low, high, cell, maxTerrainCells, minTerrainCell, maxTerrainReach))
	}
	t := &Terrain{origin: low, cell: cell, width: int(across) + 1, height: int(up) + 1}
	t.samples = make([]int16, t.width*t.height)
	for y := range t.height {
		for x := range t.width {
			sample := t.quantise(distance(t.place(spot{x * grain, y * grain})))
			if x == 0 || y == 0 || x == t.width-1 || y == t.height-1 {
				sample = max(sample, barelyAir)
			}
			t.samples[y*t.width+x] = sample
		}
	}
	t.dropSpecks(window{0, 0, t.width - 1, t.height - 1})
	return t
}

// Carve removes the ground inside a crater, and reports whether there was any. It
// ignores a crater that is nowhere, or whose radius is not above zero and at most
// a million. One narrower than a cell may fall between the samples.
func (t *Terrain) Carve(crater geom.Circle) (removed bool) {
	removed = t.Touches(crater)
	// Even a crater that moves no edge raises samples, or the order would matter.
	w := t.blast(crater)
	for y := w.bottom; y <= w.top; y++ {
		for x := w.left; x <= w.right; x++ {
			t.samples[y*t.width+x] = t.carved(crater, x, y)
		}
	}
	if removed {
		t.dropSpecks(window{w.left - 1, w.bottom - 1, w.right + 1, w.top + 1})
		t.tracer.forget(window{w.left - 1, w.bottom - 1, w.right, w.top})
		t.polygons = nil
	}
	return removed
}

// Touches reports whether Carve would remove anything.
func (t *Terrain) Touches(crater geom.Circle) bool {
	w := t.blast(crater)
	for y := w.bottom; y <= w.top; y++ {
		for x := w.left; x <= w.right; x++ {
			if t.at(x, y) < 0 && t.wears(crater, x, y) {
				return true
			}
		}
	}
	return false
}

// wears reports whether a crater takes a sample out of the ground, or draws an edge nearer to it.
func (t *Terrain) wears(crater geom.Circle, x, y int) bool {
	before, after := t.at(x, y), t.carved(crater, x, y)
	if after > 0 {
		return true
	}
	for _, way := range ways {
		air := t.at(x+way.x, y+way.y)
		if air > 0 && cut(before, air) != cut(after, t.carved(crater, x+way.x, y+way.y)) {
			return true
		}
	}
	return false
}

// blast returns the samples in a crater and those next to them.
func (t *Terrain) blast(crater geom.Circle) window {
	if crater.Radius > 0 && crater.Radius <= maxTerrainReach {
		reach := geom.Vec2{X: crater.Radius, Y: crater.Radius}
		w := t.cells(crater.Pos.Sub(reach), crater.Pos.Add(reach))
		if w != noWindow {
			return window{w.left, w.bottom, w.right + 1, w.top + 1}
		}
	}
	return noWindow
}

// carved returns what a crater makes of a sample.
func (t *Terrain) carved(crater geom.Circle, x, y int) int16 {
	depth := crater.Radius - t.place(spot{x * grain, y * grain}).Sub(crater.Pos).Len()
	return max(t.at(x, y), t.quantise(depth))
}

// dropSpecks removes each sample of ground that has none next to it, which could
// be too small to see and yet stop a character. Ground never grows back, so
// whichever crater comes last leaves the same specks.
func (t *Terrain) dropSpecks(w window) {
	for y := max(w.bottom, 1); y <= min(w.top, t.height-2); y++ {
		below, row, above := t.row(y-1), t.row(y), t.row(y+1)
		for x := max(w.left, 1); x <= min(w.right, t.width-2); x++ {
			if row[x] < 0 && row[x-1] > 0 && min(row[x+1], below[x-1], below[x], below[x+1], above[x-1], above[x], above[x+1]) > 0 {
				row[x] = barelyAir
			}
		}
	}
}

func (t *Terrain) quantise(distance float64) int16 {
	steps := distance / t.cell * perCell
	switch {
	case steps <= -farthest:
		return -farthest
	case steps <= -1:
		return int16(steps)
	case steps < barelyAir:
		return barelyAir
	case steps < farthest:
		return int16(steps)
	}
	return farthest
}

func (t *Terrain) at(x, y int) int16 { return t.samples[y*t.width+x] }

func (t *Terrain) row(y int) []int16 { return t.samples[y*t.width:][:t.width] }

// A window is a block of cells or samples, with its limits included. A cell has
// the number of the sample at its lower left.
type window struct{ left, bottom, right, top int }

var noWindow = window{right: -1, top: -1}

// cells returns the cells that overlap a box.
func (t *Terrain) cells(low, high geom.Vec2) window {
	left, right := (low.X-t.origin.X)/t.cell, (high.X-t.origin.X)/t.cell
	bottom, top := (low.Y-t.origin.Y)/t.cell, (high.Y-t.origin.Y)/t.cell
	across, up := float64(t.width-1), float64(t.height-1)
	// NaN fails these too. Platforms disagree on what integer it, or a huge number, becomes.
	if right >= 0 && top >= 0 && left < across && bottom < up {
		return window{int(max(left, 0)), int(max(bottom, 0)), int(min(right, across-1)), int(min(top, up-1))}
	}
	return noWindow
}
