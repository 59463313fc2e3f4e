package wizards

import (
	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
)

// rotation is how many of the layouts, from the first, take turns in a room that has not picked one.
const rotation = 3

// A layout is a map as it is before anyone has dug. Spawn points and bushes drop
// to the ground below them, and vines hang from the ground above.
type layout struct {
	Name     string
	Min, Max geom.Vec2

	islands               []island
	tunnels               []tunnel
	spawns, bushes, vines []geom.Vec2
}

var layouts = [...]layout{
	{
		Name: "glade", Min: at(-26, -12), Max: at(26, 14),
		islands: []island{
			{x: 0, y: 0, half: 13, depth: 7.5, hills: 0.45, slab: 1.2},
			{x: -20, y: 2.2, half: 4, depth: 4, hills: 0.2},
			{x: 20, y: 2.2, half: 4, depth: 4, hills: 0.2},
			{x: -12, y: 5.2, half: 2.8, depth: 1, hills: 0.1},
			{x: 12, y: 5.2, half: 2.8, depth: 1, hills: 0.1},
			{x: 0, y: 7.6, half: 5.5, depth: 2.6, hills: 0.25},
		},
		tunnels: []tunnel{{at(-6, 0.8), at(-1, -3.6), 1.35}, {at(-1, -3.6), at(3, -3.7), 1.5}},
		spawns:  []geom.Vec2{at(-10, 2), at(10, 2), at(0, 10), at(-19, 4), at(19, 4), at(0, 2), at(-12, 7), at(12, 7)},
		bushes:  []geom.Vec2{at(6, 2), at(-22, 4), at(22, 4), at(-3, 10)},
		vines:   []geom.Vec2{at(2.4, -3.7)},
	},
	{
		Name: "archipelago", Min: at(-40, -19), Max: at(40, 18),
		islands: []island{
			{x: 0, y: -4, half: 11, depth: 9, hills: 0.6, slab: 1.2},
			{x: -22, y: -2.5, half: 7.5, depth: 7, hills: 0.5, slab: 0.6},
			{x: 22, y: -2.5, half: 7.5, depth: 7, hills: 0.5, slab: 0.6},
			{x: -35, y: 0, half: 3.4, depth: 4, hills: 0.15},
			{x: 35, y: 0, half: 3.4, depth: 4, hills: 0.15},
			{x: -28, y: 2.8, half: 2.6, depth: 1.6, hills: 0.1},
			{x: 28, y: 2.8, half: 2.6, depth: 1.6, hills: 0.1},
			{x: -17, y: 5.4, half: 5.6, depth: 3.8, hills: 0.35},
			{x: 17, y: 5.4, half: 5.6, depth: 3.8, hills: 0.35},
			{x: 0, y: 1.6, half: 3.6, depth: 1.6, hills: 0.1},
			{x: 0, y: 8, half: 8, depth: 2.8, hills: 0.45},
		},
		tunnels: []tunnel{{at(7, -3), at(2, -7.8), 1.35}, {at(2, -7.8), at(-3, -8), 1.6}},
		spawns:  []geom.Vec2{at(-7, -2), at(18, 0), at(-24, 0), at(3, 11), at(-17, 8), at(17, 8), at(-35, 2), at(35, 2)},
		bushes:  []geom.Vec2{at(-2, -2), at(-18, 0), at(25, 0), at(-20, 8), at(14, 8), at(-4, 11)},
		vines:   []geom.Vec2{at(-2.4, -8)},
	},
	{
		Name: "hollow", Min: at(-38, -22), Max: at(38, 18),
		islands: []island{
			{x: 0, y: 2, half: 22, depth: 13, hills: 0.9, slab: 5.5},
			{x: -30, y: -3.5, half: 5, depth: 5, hills: 0.25},
			{x: 30, y: -3.5, half: 5, depth: 5, hills: 0.25},
			{x: -28, y: 4.2, half: 2.6, depth: 2, hills: 0.1},
			{x: 28, y: 4.2, half: 2.6, depth: 2, hills: 0.1},
			{x: -20, y: 7, half: 3, depth: 1.2, hills: 0.1},
			{x: 20, y: 7, half: 3, depth: 1.2, hills: 0.1},
			{x: -11.5, y: 9.4, half: 3, depth: 2, hills: 0.15},
			{x: 11.5, y: 9.4, half: 3, depth: 2, hills: 0.15},
			{x: 0, y: 11.4, half: 5.5, depth: 3.6, hills: 0.3},
		},
		tunnels: []tunnel{
			{at(-23, -1.6), at(-18, -1.8), 1.5},
			{at(23, -1.4), at(14, -2.4), 1.6}, {at(14, -2.4), at(5, -5.6), 1.6},
			{at(-4, -4.8), at(4, -4.8), 2.8},
			{at(-4, -5.8), at(-10, -7), 1.5}, {at(-5, -5.4), at(-12, 3), 1.6},
			{at(2, -12), at(5, -11.6), 1.3}, // sealed, until someone digs
		},
		spawns: []geom.Vec2{at(-4, 4), at(12, 4), at(0, -5), at(-30, -1), at(30, -1), at(0, 13), at(-20, 9), at(20, 9)},
		bushes: []geom.Vec2{at(-15.5, 4), at(5, 4), at(-33, -1), at(33, -1), at(3, 13)},
		vines:  []geom.Vec2{at(-9.8, -7), at(-18.4, -1.8), at(14, -2.4)},
	},
	{
		Name: "lawn", Min: at(-16, -6), Max: at(16, 6),
		islands: []island{{x: 0, y: 0, half: 13, slab: 1.6}},
		spawns:  []geom.Vec2{at(-4, 1), at(4, 1), at(-12, 1), at(12, 1)},
		bushes:  []geom.Vec2{at(8, 1)},
	},
}

func at(x, y float64) geom.Vec2 { return geom.Vec2{X: x, Y: y} }

func layoutNames() []string {
	var names []string
	for _, l := range layouts {
		names = append(names, l.Name)
	}
	return names
}

// distance returns how far a point is outside the ground, up to far.
func (l *layout) distance(p geom.Vec2) float64 {
	distance := float64(far)
	for i := range l.islands {
		distance = min(distance, l.islands[i].distance(p))
	}
	if distance < far {
		for _, t := range l.tunnels {
			distance = max(distance, -t.distance(p))
		}
	}
	return distance
}

// anywhere returns a random point within the map's bounds.
func (l *layout) anywhere(w *sametick.World) geom.Vec2 {
	size := l.Max.Sub(l.Min)
	return l.Min.Add(at(float64(size.X*w.Random()), float64(size.Y*w.Random())))
}
