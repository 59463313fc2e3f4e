package snapshot

import (
	"math"
	"math/bits"
	"slices"

	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/core"
)

const (
	// cellsInReach is how many cells lie between an eye and the edge of its sight. With more, fewer
	// entities are tested in vain, and there are more rows of cells to visit.
	cellsInReach = 3
	// farthestCell keeps the number of a cell an integer, wherever a game puts an entity.
	farthestCell = 1 << 40
	// axisSamples is how many entities are asked which way the world is flat.
	axisSamples = 64
)

// A grid finds the entities of one kind that are near a point. It lies in the plane of the two axes along
// which they are most spread, and wraps round, so that it needs no bounds and a stray entity does not stretch it.
type grid struct {
	inner, outer float64 // the squares of the radius, and of that with its margin
	reach        float64
	flat         int     // the axis that is left out
	side         int     // in cells, a power of two
	starts       []int32 // by cell, its first spot
	spots        []spot
	cells        []int32 // of each entity, while it is being built
}

type spot struct {
	at    geom.Vec3
	place place
}

func (g *grid) build(st *store, radius float64) {
	n := len(st.live)
	g.reach = float64(radius * core.Margin)
	g.inner, g.outer, g.flat, g.side = radius*radius, g.reach*g.reach, flattest(st), 1<<((bits.Len(uint(n))+1)/2)
	g.starts, g.spots, g.cells = resized(g.starts, g.side*g.side+2), resized(g.spots, n), resized(g.cells, n)
	clear(g.starts)
	// Counts go two places on, so that handing out the spots leaves each start in its own.
	for i, s := range st.live {
		u, v := g.plane(st.points[s.cell])
		g.cells[i] = int32(g.wrap(g.cell(v))*g.side + g.wrap(g.cell(u)))
		g.starts[g.cells[i]+2]++
	}
	for i := 2; i < len(g.starts); i++ {
		g.starts[i] += g.starts[i-1]
	}
	for i, s := range st.live {
		next := &g.starts[g.cells[i]+1]
		g.spots[*next] = spot{st.points[s.cell], s.place}
		*next++
	}
}

func resized[T any](list []T, n int) []T { return slices.Grow(list[:0], n)[:n] }

// flattest returns the axis along which a kind's entities are least spread.
func flattest(st *store) int {
	var spread [3]float64
	for i, step := 1, len(st.live)/axisSamples+1; i < len(st.live); i += step {
		apart := st.points[st.live[i].cell].Sub(st.points[st.live[i/2].cell])
		spread = [3]float64{spread[0] + math.Abs(apart.X), spread[1] + math.Abs(apart.Y), spread[2] + math.Abs(apart.Z)}
	}
	return max(slices.Index(spread[:], slices.Min(spread[:])), 0)
}

func (g *grid) plane(p geom.Vec3) (u, v float64) {
	switch g.flat {
	case 0:
		return p.Y, p.Z
	case 1:
		return p.X, p.Z
	}
	return p.X, p.Y
}

func (g *grid) cell(x float64) int64 {
	switch x = math.Floor(x * cellsInReach / g.reach); {
	case x > farthestCell:
		return farthestCell
	case x > -farthestCell:
		return int64(x)
	}
	return -farthestCell
}

func (g *grid) wrap(cell int64) int { return int(cell & int64(g.side-1)) }

// mark adds to there the entities within the radius of an eye, and those within the margin that it had.
func (g *grid) mark(eye geom.Vec3, there, had set) {
	if len(g.spots) == 0 {
		return
	}
	u, v := g.plane(eye)
	left, top := g.cell(u-g.reach), g.cell(v-g.reach)
	from := g.wrap(left)
	to := from + int(min(g.cell(u+g.reach)-left+1, int64(g.side)))
	for row := range min(g.cell(v+g.reach)-top+1, int64(g.side)) {
		starts := g.starts[g.wrap(top+row)*g.side:]
		if g.markAmong(g.spots[starts[from]:starts[min(to, g.side)]], eye, there, had); to > g.side {
			g.markAmong(g.spots[starts[0]:starts[to-g.side]], eye, there, had)
		}
	}
}

// markAmong has no branch in its loop, since about every other one would be mispredicted.
func (g *grid) markAmong(spots []spot, eye geom.Vec3, there, had set) {
	inner, outer := g.inner, g.outer
	for i := range spots {
		s := &spots[i]
		apart, slot := core.Apart(eye, s.at), s.place.slot()
		there[slot] |= s.place.bit() & (allIf(apart <= inner) | allIf(apart <= outer)&had[slot])
	}
}

func allIf(condition bool) uint64 {
	var one uint64
	if condition {
		one = 1
	}
	return -one
}
