package physics_test

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	features "github.com/peterstace/simplefeatures/geom"

	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/physics"
)

// dice give the same numbers for a seed on every platform.
type dice struct{ *rand.Rand }

func roll(seed int) dice { return dice{rand.New(rand.NewPCG(uint64(seed), 0))} }

func (d dice) between(low, high float64) float64 { return low + float64((high-low)*d.Float64()) }

func (d dice) point(low, high geom.Vec2) geom.Vec2 {
	return xy(d.between(low.X, high.X), d.between(low.Y, high.Y))
}

func (d dice) way() geom.Vec2 { return xy(1, 0).Rotate(d.between(-math.Pi, math.Pi)) }

// plot is the width of the small terrains, whose lower corner is the origin.
const plot = 8.0

// A siege is a rounded island, which may overhang its grid, and the craters that fall on it.
type siege struct {
	island  geom.Circle
	craters []geom.Circle
}

// besiege draws craters of which most are what polygon clipping gets wrong.
func besiege(seed, craters int) siege {
	d := roll(seed)
	s := siege{island: geom.Circle{Pos: d.point(xy(3.5, 3.5), xy(4.5, 4.5)), Radius: d.between(3, 5)}}
	last, line := crater(4, 4, 0.5), xy(0.5, 0)
	for range craters {
		next := geom.Circle{Pos: d.point(xy(0, 0), xy(plot, plot)), Radius: d.between(0.4, 1)}
		switch d.IntN(10) {
		case 0: // coincident
			next = last
		case 1: // all but coincident
			next = crater(math.Nextafter(last.Pos.X, inf), last.Pos.Y, last.Radius)
		case 2: // tangent outside
			next.Pos = last.Pos.Add(d.way().Scale(last.Radius + next.Radius))
		case 3: // tangent inside
			next.Pos = last.Pos.Add(d.way().Scale(last.Radius - next.Radius))
		case 4: // tangent to the shore
			next.Pos = s.island.Pos.Add(d.way().Scale(s.island.Radius + math.Copysign(next.Radius, d.between(-1, 1))))
		case 5, 6: // collinear
			next = geom.Circle{Pos: last.Pos.Add(line), Radius: last.Radius}
		case 7: // through samples, and tangent to the grid's lines
			next = crater(float64(d.IntN(33))*cell, float64(d.IntN(33))*cell, float64(2+d.IntN(3))*cell)
			line = xy(2*next.Radius, 0)
		default:
			line = d.way().Scale(next.Radius)
		}
		s.craters, last = append(s.craters, next), next
	}
	return s
}

func (s siege) fresh() *physics.Terrain {
	return physics.NewTerrain(xy(0, 0), xy(plot, plot), cell, func(p geom.Vec2) float64 {
		return p.Sub(s.island.Pos).Len() - s.island.Radius
	})
}

func (s siege) worn() *physics.Terrain {
	ground := s.fresh()
	for _, c := range s.craters {
		ground.Carve(c)
	}
	return ground
}

// rasterArea measures what a siege leaves in pixels a quarter of a cell wide, without the package's help.
func (s siege) rasterArea() float64 {
	const pixels, pixel = 128, plot / 128
	// span returns the 64 pixels, from some x on, whose centres are in a circle.
	span := func(c geom.Circle, x, y float64) uint64 {
		square := c.Radius*c.Radius - (y-c.Pos.Y)*(y-c.Pos.Y)
		if square <= 0 {
			return 0
		}
		from := func(edge float64) uint64 { return math.MaxUint64 << uint(max(math.Round((edge-x)/pixel), 0)) }
		return from(c.Pos.X-math.Sqrt(square)) &^ from(c.Pos.X+math.Sqrt(square))
	}
	count := 0
	for word := range 2 * pixels {
		x, y := float64(word%2)*64*pixel, (float64(word/2)+0.5)*pixel
		ground := span(s.island, x, y)
		for _, c := range s.craters {
			ground &^= span(c, x, y)
		}
		count += bits.OnesCount64(ground)
	}
	return float64(count) * pixel * pixel
}

// assertCratersAreEmpty looks just inside each rim, since the area's tolerance could hide one lost crater.
func (s siege) assertCratersAreEmpty(t *testing.T, ground *physics.Terrain) {
	t.Helper()
	for i, c := range s.craters {
		if p := c.Pos.Add(xy(c.Radius-cell, 0).Rotate(float64(i))); ground.Contains(p) {
			t.Fatalf("%v is in the crater %v, but solid", p, c)
		}
	}
}

func ringArea(ring []geom.Vec2) (area float64) {
	for i, corner := range ring {
		area += corner.Sub(ring[0]).Cross(ring[(i+1)%len(ring)].Sub(ring[0])) / 2
	}
	return area
}

// assertValid has another library check that rings are simple, holes are in their
// outlines and polygons are apart. It returns that library's form of them.
func assertValid(t *testing.T, ground *physics.Terrain) features.Geometry {
	t.Helper()
	var polygons []features.Polygon
	for _, p := range ground.Polygons() {
		var rings []features.LineString
		for i, ring := range append([][]geom.Vec2{p.Outline}, p.Holes...) {
			if area := ringArea(ring); area == 0 || (area > 0) != (i == 0) {
				t.Fatalf("ring %d has an area of %v", i, area)
			}
			var numbers []float64
			for _, corner := range append(slices.Clone(ring), ring[0]) {
				numbers = append(numbers, corner.X, corner.Y)
			}
			rings = append(rings, features.NewLineString(features.NewSequence(numbers, features.DimXY)))
		}
		polygons = append(polygons, features.NewPolygon(rings))
	}
	all := features.NewMultiPolygon(polygons)
	if err := all.Validate(); err != nil {
		t.Fatal(err)
	}
	// Valid polygons may touch at a point, which a triangulator need not survive.
	if !all.Boundary().IsSimple() {
		t.Fatal("two rings touch")
	}
	near(t, "the polygons' area", all.Area(), ground.Area(), 1e-9)
	return all.AsGeometry()
}

// eachSeed runs a test for some seeds, and names the one that fails.
func eachSeed(t *testing.T, seeds int, test func(seed int)) {
	seed := 0
	defer func() {
		if seed < seeds {
			t.Logf("the seed was %d", seed)
		}
	}()
	for ; seed < seeds; seed++ {
		test(seed)
	}
}
