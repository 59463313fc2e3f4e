package shipyard

import (
	"iter"
	"slices"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/physics"
)

const (
	side     = 9
	cells    = side * side
	coreCell = cells / 2
)

// The ways that a module can face, which also index input and ship.Burning.
const (
	forward = iota
	right
	back
	left
)

// ways holds the direction of each facing, in the ship's frame.
var ways = [4]geom.Vec2{forward: {Y: 1}, right: {X: 1}, back: {Y: -1}, left: {X: -1}}

// A module is what one cell holds. An engine pushes the ship, and a weapon fires, the way that it faces.
type module struct {
	Part   part `net:"max=7"`
	Facing int  `net:"max=3"`
	Health int  `net:"max=255"`
	reload sametick.Timer
}

// A grid is a ship's layout, in cells of a metre. Cell row*9 + column has its
// centre at (column-4, row-4) from the core, so row 8 is at the nose.
type grid [cells]module

func newModule(p part, facing int) module {
	return module{Part: p, Facing: facing, Health: parts[p].Health}
}

// offset returns a cell's centre in the ship's frame.
func offset(cell int) geom.Vec2 {
	return geom.Vec2{X: float64(cell%side - side/2), Y: float64(cell/side - side/2)}
}

// beside ranges over the cells that share a side with one.
func beside(cell int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, next := range [...]int{cell + side, cell + 1, cell - side, cell - 1} {
			if next >= 0 && next < cells && (next/side == cell/side || next%side == cell%side) && !yield(next) {
				return
			}
		}
	}
}

// open returns the free cells that share a side with a module.
func (g *grid) open() (open [cells]bool) {
	for cell := range g {
		for next := range beside(cell) {
			open[next] = open[next] || g[cell].Part != empty && g[next].Part == empty
		}
	}
	return open
}

// attached returns the grid without what no chain of modules joins to the core.
func (g *grid) attached() (kept grid) {
	var keep func(cell int)
	keep = func(cell int) {
		if g[cell].Part != empty && kept[cell].Part == empty {
			kept[cell] = g[cell]
			for next := range beside(cell) {
				keep(next)
			}
		}
	}
	keep(coreCell)
	return kept
}

// supply adds a part, as near to a spot as it fits, unless the ship has one that will do.
func (g *grid) supply(p part, spot geom.Vec2, willDo func(part) bool) {
	if slices.ContainsFunc(g[:], func(m module) bool { return willDo(m.Part) }) {
		return
	}
	if cell, ok := best(g.open(), func(cell int) float64 { return -offset(cell).Dist(spot) }); ok {
		g[cell] = newModule(p, forward)
	}
}

// best returns the cell with the highest score among some, if there are any.
func best(among [cells]bool, score func(cell int) float64) (found int, ok bool) {
	var highest float64
	for cell, allowed := range among {
		if allowed {
			if s := score(cell); !ok || s > highest {
				found, highest, ok = cell, s, true
			}
		}
	}
	return found, ok
}

// thrust returns the force of the engines for each facing.
func (g *grid) thrust() (thrust [4]float64) {
	for _, m := range g {
		thrust[m.Facing] += parts[m.Part].Thrust
	}
	return thrust
}

// pieces returns the ship's shape, with a piece for each cell.
func (g *grid) pieces() (pieces [cells]physics.Piece2) {
	for cell, m := range g {
		pieces[cell] = physics.Piece2{Pos: offset(cell), Size: geom.Vec2{X: 1, Y: 1}, Mass: parts[m.Part].Mass}
	}
	return pieces
}
