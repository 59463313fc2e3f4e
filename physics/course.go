package physics

import (
	"math"

	"github.com/sametick/sametick/geom"
)

const (
	// snug is how nearly a move leaves a runner touching something. The rest of
	// the skin is for rounding, which then neither buries it nor takes its footing.
	snug = skin / 2
	// usualEdges is how many edges and walls can be near a runner before a step allocates.
	usualEdges = 96
	// maxFitRadii is how far Fit looks, in multiples of a runner's Radius.
	maxFitRadii = 6
	// Fit tries this many ways, at this many distances for each Radius.
	fitWays, fitRings = 16, 4
)

// A course is a Platformer at work among a terrain and some walls.
type course struct {
	Platformer
	terrain *Terrain
	walls   []Wall
	// The steepest floor, as the height of its normal and as rise over run.
	upright, steepest float64
}

func (p Platformer) course(terrain *Terrain, walls []Wall) course {
	p.check()
	// A slope of exactly the limit must hold, though its corners lie on whole grains.
	slope := p.Slope + 2.0/grain
	upright := geom.Cos(slope)
	return course{p, terrain, walls, upright, geom.Sin(slope) / upright}
}

func (c *course) middle(pos geom.Vec2) geom.Vec2 { return pos.Add(geom.Vec2{Y: c.Height}.Scale(0.5)) }

// gather appends the walls, and the terrain's edges as walls, that are within a margin of a runner.
func (c *course) gather(near []Wall, pos geom.Vec2, margin float64) []Wall {
	low, high := bounds(pos.Sub(geom.Vec2{X: c.Radius}), pos.Add(geom.Vec2{X: c.Radius, Y: c.Height}), margin)
	for from, to := range c.terrain.edges(c.terrain.cells(low, high)) {
		near = append(near, Wall{A: c.terrain.place(from), B: c.terrain.place(to)})
	}
	for _, wall := range c.walls {
		from, to := bounds(wall.A, wall.B, wall.Radius)
		if from.X <= high.X && from.Y <= high.Y && to.X >= low.X && to.Y >= low.Y && wall.Radius >= 0 && finite(to.Sub(from).Len()) {
			near = append(near, wall)
		}
	}
	return near
}

// A touch is what a runner feels in one place.
type touch struct {
	out   geom.Vec2 // the way out of what it overlaps most
	depth float64   // how far that is
	holds bool      // whether it can stand there
	floor geom.Vec2 // the normal of what it stands on; straight up on a ledge or in a crack
}

// feel returns what is within reach of a runner's surface. A longer reach also
// relaxes each test of its footing by as much.
func (c *course) feel(near []Wall, pos geom.Vec2, reach float64) (t touch) {
	// How much the best contact on each side lifts, for what it pushes sideways.
	left, right := math.Inf(-1), math.Inf(-1)
	for _, wall := range near {
		if apart := c.Radius + wall.Radius + reach; min(wall.A.X, wall.B.X) > pos.X+apart || max(wall.A.X, wall.B.X) < pos.X-apart {
			continue
		}
		away := wall.away(pos.X, pos.Y+c.Radius, pos.Y+c.Height-c.Radius)
		depth := c.Radius + wall.Radius - away.Len()
		if depth < -reach {
			continue
		}
		normal := away.Unit()
		if depth > t.depth {
			t.out, t.depth = normal, depth
		}
		switch {
		case normal.Y >= c.upright-reach/c.Radius:
			if normal.Y > t.floor.Y {
				t.floor = normal
			}
		case c.belowLedge(near, pos, normal, reach):
			t.holds = true
		case normal.X > 0:
			left = max(left, normal.Y/normal.X)
		case normal.X < 0:
			right = max(right, normal.Y/-normal.X)
		}
	}
	t.holds = t.holds || t.floor.Y > 0 || left+right > 0
	if t.floor.Y == 0 {
		t.floor.Y = 1
	}
	return t
}

// belowLedge reports whether a steep contact has a floor just above it, low enough
// to step onto. A crater's rim is one, and so is any bump on a slope.
func (c *course) belowLedge(near []Wall, pos, normal geom.Vec2, reach float64) bool {
	contact := float64(c.Radius * (1 - normal.Y))
	if contact > c.Ledge+reach {
		return false
	}
	for _, edge := range near {
		// A sliver's slope is mostly rounding, and would give footholds on any steep face.
		span := edge.A.Sub(edge.B)
		if edge.Radius > 0 || span.X < c.terrain.cell/4 || span.Unit().X < c.upright {
			continue
		}
		end := edge.A.Sub(pos)
		if normal.X < 0 {
			end = edge.B.Sub(pos)
		}
		ahead := end.X*normal.X < 0 && math.Abs(end.X) <= c.Radius+float64(c.Ledge/2)+reach
		if ahead && end.Y >= contact-reach && end.Y <= c.Ledge+reach {
			return true
		}
	}
	return false
}

// squeeze pushes a runner out of what it overlaps, taking from its velocity what
// points into that. It reports false if that finds no room within a radius of
// where the runner came from, since anywhere further could be behind a wall.
func (c *course) squeeze(near []Wall, from geom.Vec2, r Runner) (Runner, touch, bool) {
	for range maxPushes {
		t := c.feel(near, r.Pos, snug)
		if t.depth <= snug {
			return r, t, r.Pos.Sub(from).Len() < c.Radius
		}
		r.Pos = r.Pos.Add(t.out.Scale(t.depth))
		// A jump that brushes a floor on its way up loses nothing to it.
		if r.Reeling || !t.holds || t.out.Y < c.upright {
			r.Vel = r.Vel.Sub(t.out.Scale(min(r.Vel.Dot(t.out), 0)))
		}
	}
	return r, touch{}, false
}

// Fit returns about the nearest place to pos where a runner fits, which is pos if
// it fits there, and false if there is none within 6 times its Radius. Unless the runner's
// middle is buried, that place is on the same side of the ground.
func (p Platformer) Fit(terrain *Terrain, walls []Wall, pos geom.Vec2) (geom.Vec2, bool) {
	c := p.course(terrain, walls)
	if !finite(pos.X + pos.Y) {
		return pos, false
	}
	var buffer [usualEdges]Wall
	buried := terrain.Contains(c.middle(pos))
	open := func(to geom.Vec2) bool {
		return !terrain.Contains(c.middle(to)) && (buried || terrain.Clear(c.middle(pos), c.middle(to)))
	}
	if r, _, ok := c.squeeze(c.gather(buffer[:0], pos, p.Radius), pos, Runner{Pos: pos}); ok && open(r.Pos) {
		return r.Pos, true
	}
	for ring := 1; ring <= maxFitRadii*fitRings; ring++ {
		up := geom.Vec2{Y: p.Radius * float64(ring) / fitRings}
		for i := range fitWays {
			// Straight up comes first, then further and further to either side.
			turns := (i + 1) / 2 * (i%2*2 - 1)
			to := pos.Add(up.Rotate(float64(float64(turns) * (2 * math.Pi / fitWays))))
			if open(to) && c.feel(c.gather(buffer[:0], to, 0), to, 0).depth <= snug {
				return to, true
			}
		}
	}
	return pos, false
}

// stuck returns a runner that has no room. A wall may go away, but the ground has to be left.
func (c *course) stuck(r Runner) Runner {
	if c.terrain.Contains(c.middle(r.Pos)) {
		r.Pos.Y += c.Radius
	}
	return Runner{Pos: r.Pos, Stance: Stance{Held: r.Held}}
}
