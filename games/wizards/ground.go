package wizards

import (
	"sync"

	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/physics"
)

const (
	cellSize = 0.25
	// abyss is the height below which a wizard is lost. No map reaches it.
	abyss = -26

	coverRadius = 1.5
	// rootDepth is how far into the ground a plant holds on.
	rootDepth = 0.3
	// A foothold has ground this far to either side, no further down than footingDrop.
	footingWidth = 0.7
	footingDrop  = 0.8
)

// The kinds of [Cover].
const (
	bush = iota
	vines
)

var up, down = geom.Vec2{Y: 1}, geom.Vec2{Y: -1}

// A Crater is all that travels of a change to the ground.
type Crater struct {
	Pos   geom.Vec2 `net:"range=64,step=0.03125"`
	Spell int       `net:"max=15"`
}

func (c Crater) circle() geom.Circle { return geom.Circle{Pos: c.Pos, Radius: spells[c.Spell].Crater} }

// A Corner is a point on the edge of the ground. Views get each ring's corners in
// order: an outline, then its holes.
type Corner struct {
	Pos      geom.Vec2 `net:"range=64,step=0.001953125"`
	Ring     int       `net:"max=65535"`
	Hole     bool
	Scorched bool // a crater made it
}

// Cover is a plant that hides a wizard whose chest is within it, until its root is blown away.
type Cover struct {
	Pos    geom.Vec2 `net:"range=64,step=0.03125"`
	Radius float64   `net:"min=0,max=4,step=0.03125"`
	Kind   int       `net:"max=1"` // a bush, or hanging vines
}

type plant struct {
	Cover
	root geom.Vec2
}

// ground is a map as its craters have left it.
type ground struct {
	*physics.Terrain
	*survey
}

// A survey holds what is known of a map before it is dug. Rooms share it, and never change it.
type survey struct {
	layout  *layout
	whole   *physics.Terrain
	area    float64
	natural map[geom.Vec2]bool // its corners
	plants  []plant
}

var surveys = func() (all [len(layouts)]func() *survey) {
	for i := range all {
		all[i] = sync.OnceValue(layouts[i].survey)
	}
	return all
}()

func (l *layout) survey() *survey {
	whole := physics.NewTerrain(l.Min, l.Max, cellSize, l.distance)
	s := &survey{layout: l, whole: whole, area: whole.Area(), natural: map[geom.Vec2]bool{}}
	g := ground{whole, s}
	for _, c := range g.corners() {
		s.natural[c.Pos] = true
	}
	grow := func(kind int, from, way geom.Vec2, offset float64) {
		foot, _ := g.probe(from, way, l.Max.Y-l.Min.Y)
		s.plants = append(s.plants, plant{Cover{foot.Sub(way.Scale(offset)), coverRadius, kind}, foot.Add(way.Scale(rootDepth))})
	}
	for _, place := range l.bushes {
		grow(bush, place, down, 0.6*coverRadius)
	}
	for _, place := range l.vines {
		grow(vines, place, up, coverRadius)
	}
	return s
}

func newGround(edition int) *ground {
	s := surveys[edition%len(layouts)]()
	return &ground{s.whole.Clone(), s}
}

func (g *ground) carve(c Crater) { g.Carve(c.circle()) }

// left returns the share of the map that has not been blown away.
func (g *ground) left() float64 { return g.Area() / g.area }

func (g *ground) corners() []Corner {
	var corners []Corner
	ring := 0
	for _, polygon := range g.Polygons() {
		for i, points := range append([][]geom.Vec2{polygon.Outline}, polygon.Holes...) {
			for _, p := range points {
				corners = append(corners, Corner{Pos: p, Ring: ring, Hole: i > 0, Scorched: !g.natural[p]})
			}
			ring++
		}
	}
	return corners
}

// standing returns the cover that is left.
func (g *ground) standing() []Cover {
	var standing []Cover
	for _, p := range g.plants {
		if g.Solid(p.root) {
			standing = append(standing, p.Cover)
		}
	}
	return standing
}

// covers reports whether a point is in cover, or within slack of it.
func (g *ground) covers(point geom.Vec2, slack float64) bool {
	for _, p := range g.plants {
		if p.Pos.Sub(point).Len() < p.Radius+slack && g.Solid(p.root) {
			return true
		}
	}
	return false
}

// probe returns where a line meets the ground, and whether it does.
func (g *ground) probe(from, way geom.Vec2, length float64) (geom.Vec2, bool) {
	ray := g.Clip(geom.Ray{From: from.Vec3(), Dir: way.Vec3(), Length: length})
	return end(ray), ray.Length < length
}

// foothold returns the first ground below a point, if a wizard can safely stand there.
func (g *ground) foothold(above geom.Vec2) (feet geom.Vec2, ok bool) {
	feet, ok = g.probe(above, down, above.Y-abyss)
	if !ok || g.Solid(above) {
		return feet, false
	}
	for _, side := range [...]float64{-footingWidth, footingWidth} {
		beside := feet.Add(at(side, footingDrop))
		if _, firm := g.probe(beside, down, 2*footingDrop); !firm || g.Solid(beside) {
			return feet, false
		}
	}
	_, low := g.probe(chest(feet), up, bodyHeight-chestHeight)
	return feet, !low
}
