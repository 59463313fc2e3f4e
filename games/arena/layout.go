package arena

import (
	"math"
	"slices"

	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/physics"
)

// A layout is a map. Its exported fields are published to the view.
type layout struct {
	Blocks    []block
	Spawns    []geom.Vec3
	Waypoints []waypoint
	DeathZone float64 // the height below which fighters die

	pickups []pickup
}

// A block is a solid, and what the view needs to paint it.
type block struct {
	Solid physics.Solid
	Look  string // "court", "terrace", "tower", "deck", "ramp", "wall", "crate" or "spire"
	Wing  int    // 0 to 3, anticlockwise from the north; each has a colour
}

// A waypoint is a place where bots go.
type waypoint struct {
	Pos  geom.Vec3
	Next []int // the waypoints that a straight walk reaches, and can return from
}

func (l *layout) level() *physics.Level {
	solids := make([]physics.Solid, len(l.Blocks))
	for i, b := range l.Blocks {
		solids[i] = b.Solid
	}
	return physics.NewLevel(solids...)
}

// waypointAt returns the index of the waypoint at pos, which it adds if there is none.
func (l *layout) waypointAt(pos geom.Vec3) int {
	i := slices.IndexFunc(l.Waypoints, func(p waypoint) bool { return p.Pos == pos })
	if i < 0 {
		i, l.Waypoints = len(l.Waypoints), append(l.Waypoints, waypoint{Pos: pos})
	}
	return i
}

// A wing adds to one quarter of a layout, in the coordinates of the northern one.
type wing struct {
	*layout
	turns int
}

func at(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }

// westward returns the same place in the next wing anticlockwise.
func westward(p geom.Vec3) geom.Vec3 { return at(p.Z, p.Y, -p.X) }

func (w wing) place(p geom.Vec3) geom.Vec3 {
	for range w.turns {
		p = westward(p)
	}
	return p
}

func (w wing) add(look string, s physics.Solid) {
	s.Base, s.Yaw = w.place(s.Base), s.Yaw+float64(float64(w.turns)*(math.Pi/2))
	w.Blocks = append(w.Blocks, block{Solid: s, Look: look, Wing: w.turns})
}

// box adds the box between its lowest corner and its highest.
func (w wing) box(look string, low, high geom.Vec3) {
	size := high.Sub(low)
	w.add(look, physics.Solid{Base: low.Add(size.Flat().Scale(0.5)), Size: size})
}

// ramp adds a ramp from the middle of its foot to the middle of its top.
func (w wing) ramp(foot, top geom.Vec3, width float64) {
	run := top.Sub(foot).Flat()
	yaw, _ := run.Angles()
	w.add("ramp", physics.Solid{Base: foot.Add(run.Scale(0.5)), Size: at(width, top.Y-foot.Y, run.Len()), Yaw: yaw, Ramp: true})
}

func (w wing) spawns(places ...geom.Vec3) {
	for _, p := range places {
		w.Spawns = append(w.Spawns, w.place(p))
	}
}

func (w wing) pickup(p pickup) {
	p.Pos = w.place(p.Pos)
	w.pickups = append(w.pickups, p)
}

// path links each place to the one before.
func (w wing) path(places ...geom.Vec3) {
	for i := range len(places) - 1 {
		from, to := w.waypointAt(w.place(places[i])), w.waypointAt(w.place(places[i+1]))
		w.Waypoints[from].Next = append(w.Waypoints[from].Next, to)
		w.Waypoints[to].Next = append(w.Waypoints[to].Next, from)
	}
}
