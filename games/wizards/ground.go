package wizards

import (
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

// The kinds of cover.
const (
	bush = iota
	vines
)

var up, down = geom.Vec2{Y: 1}, geom.Vec2{Y: -1}

// A crater is all that travels of a change to the ground.
type crater struct {
	Pos   geom.Vec2 `net:"range=64,step=0.03125"`
	Spell int       `net:"max=15"`
}

func (c crater) circle() geom.Circle { return geom.Circle{Pos: c.Pos, Radius: spellAt(c.Spell).Crater} }

// A corner is a point on the edge of the ground. Views get each ring's corners in
// order: an outline, then its holes.
type corner struct {
	Pos      geom.Vec2 `net:"range=64,step=0.001953125"`
	Ring     int       `net:"max=65535"`
	Hole     bool
	Scorched bool // a crater made it
}

// cover is a plant that hides a wizard whose chest is within it, until its root is blown away.
type cover struct {
	Pos    geom.Vec2 `net:"range=64,step=0.03125"`
	Radius float64   `net:"min=0,max=4,step=0.03125"`
	Kind   int       `net:"max=1"` // a bush, or hanging vines
}

type plant struct {
	cover
	root geom.Vec2
}

// ground is a map as its craters have left it.
type ground struct {
	*physics.Terrain
	layout *layout
	plants []plant
	share  float64 // what left returns; zero until it is asked after a crater

	// As they were before any crater.
	wholeArea float64
	natural   map[geom.Vec2]bool // the corners
}

func newGround(edition int) *ground {
	l := &layouts[edition%len(layouts)]
	g := &ground{Terrain: physics.NewTerrain(l.Min, l.Max, cellSize, l.distance), layout: l, share: 1, natural: map[geom.Vec2]bool{}}
	g.wholeArea = g.Area()
	for _, c := range g.corners() {
		g.natural[c.Pos] = true
	}
	for _, place := range l.bushes {
		g.grow(bush, place, down, 0.6*coverRadius)
	}
	for _, place := range l.vines {
		g.grow(vines, place, up, coverRadius)
	}
	return g
}

// grow roots a plant in the first ground along a line, with its middle some way short of that.
func (g *ground) grow(kind int, from, way geom.Vec2, short float64) {
	foot, _ := g.probe(from, way, -abyss)
	g.plants = append(g.plants, plant{cover{foot.Sub(way.Scale(short)), coverRadius, kind}, foot.Add(way.Scale(rootDepth))})
}

func (g *ground) carve(c crater) {
	g.Carve(c.circle())
	g.share = 0
}

// left returns the share of the map that has not been blown away.
func (g *ground) left() float64 {
	if g.share == 0 {
		g.share = g.Area() / g.wholeArea
	}
	return g.share
}

func (g *ground) corners() []corner {
	var corners []corner
	ring := 0
	for _, polygon := range g.Polygons() {
		for i, points := range append([][]geom.Vec2{polygon.Outline}, polygon.Holes...) {
			for _, p := range points {
				corners = append(corners, corner{Pos: p, Ring: ring, Hole: i > 0, Scorched: !g.natural[p]})
			}
			ring++
		}
	}
	return corners
}

// standing returns the cover that is left.
func (g *ground) standing() []cover {
	var standing []cover
	for _, p := range g.plants {
		if g.Contains(p.root) {
			standing = append(standing, p.cover)
		}
	}
	return standing
}

// covers reports whether a point is in cover, or within slack of it.
func (g *ground) covers(point geom.Vec2, slack float64) bool {
	for _, p := range g.plants {
		if p.Pos.Dist(point) < p.Radius+slack && g.Contains(p.root) {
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
	if !ok || g.Contains(above) {
		return feet, false
	}
	for _, side := range [...]float64{-footingWidth, footingWidth} {
		beside := feet.Add(at(side, footingDrop))
		if _, firm := g.probe(beside, down, 2*footingDrop); !firm || g.Contains(beside) {
			return feet, false
		}
	}
	_, low := g.probe(chest(feet), up, bodyHeight-chestHeight)
	return feet, !low
}
