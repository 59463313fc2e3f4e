package physics_test

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/physics"
)

const (
	cell = 0.25
	// grain is the step on which a polygon's corners lie.
	grain = cell / 128
)

var nan, inf = math.NaN(), math.Inf(1)

// land returns the ground within 16 m of the origin.
func land(distance func(geom.Vec2) float64) *physics.Terrain {
	return physics.NewTerrain(xy(-16, -16), xy(16, 16), cell, distance)
}

// block returns the distance to a box.
func block(left, bottom, right, top float64) func(geom.Vec2) float64 {
	return func(p geom.Vec2) float64 { return max(left-p.X, bottom-p.Y, p.X-right, p.Y-top) }
}

func crater(x, y, radius float64) geom.Circle { return geom.Circle{Pos: xy(x, y), Radius: radius} }

func TestACraterRemovesItsOwnAreaAndOnlyOnce(t *testing.T) {
	ground := land(block(-10, -10, 10, 10))
	before := ground.Area()
	near(t, "the block's area", before, 400, 0.3)
	if !ground.Touches(crater(1.1, 2.3, 2)) || ground.Area() != before || !ground.Carve(crater(1.1, 2.3, 2)) {
		t.Fatal("Touches must foresee the crater, and leave it to Carve")
	}
	near(t, "the crater's area", before-ground.Area(), 4*math.Pi, 0.05)
	for _, c := range []geom.Circle{crater(1.1, 2.3, 2), crater(1.1, 2.3, 1), crater(0, 12.1, 2)} {
		if ground.Touches(c) || ground.Carve(c) {
			t.Errorf("%v is in the air, but removes something", c)
		}
	}
}

func TestAnIslandInAHoleIsAPolygonWithHolesOfItsOwn(t *testing.T) {
	ground := land(block(-12, -12, 12, 12))
	for i := range 60 {
		ground.Carve(geom.Circle{Pos: xy(6, 0).Rotate(float64(i) * math.Pi / 30), Radius: 1})
	}
	// The last two are level with the island, so rows cross it on their way to them.
	for _, c := range []geom.Circle{crater(0, 0, 2), crater(-9.5, 0, 1), crater(9.5, 0, 1)} {
		ground.Carve(c)
	}
	pieces := ground.Polygons()
	if len(pieces) != 2 || len(pieces[0].Holes) != 3 || len(pieces[1].Holes) != 1 {
		t.Fatalf("there are %d pieces, and the first has %d holes", len(pieces), len(pieces[0].Holes))
	}
	near(t, "the island's outline", ringArea(pieces[1].Outline), 25*math.Pi, 1)
	near(t, "the island's hole", ringArea(pieces[1].Holes[0]), -4*math.Pi, 0.1)
	assertValid(t, ground)
}

func TestGroundEndsAtTheEdgeOfTheGridAndStraightEdgesHaveNoCorners(t *testing.T) {
	ground := land(func(geom.Vec2) float64 { return -inf })
	near(t, "the area", ground.Area(), 32*32, 0.5)
	if corners := len(ground.Polygons()[0].Outline); corners != 8 {
		t.Errorf("a square with its corners cut has %d", corners)
	}
	if ground.Contains(xy(16.01, 0)) || !ground.Contains(xy(15.99, 0)) {
		t.Error("the ground does not end at the edge")
	}
}

func TestACraterLeavesClonesAndEarlierPolygonsAlone(t *testing.T) {
	ground := land(block(-5, -5, 5, 5))
	drawn, clone := ground.Polygons(), ground.Clone()
	ground.Carve(crater(5, 0, 2))
	fresh := land(block(-5, -5, 5, 5)).Polygons()
	if reflect.DeepEqual(ground.Polygons(), fresh) {
		t.Error("the polygons do not show the crater")
	}
	if !reflect.DeepEqual(drawn, fresh) || !reflect.DeepEqual(clone.Polygons(), fresh) || !clone.Contains(xy(4, 0)) {
		t.Error("the crater reached a copy")
	}
}

func TestThePolygonsShowACraterThatOnlyNicksThem(t *testing.T) {
	for _, side := range []geom.Vec2{xy(1, 0), xy(0, 1), xy(-1, 0), xy(0, -1)} {
		ground := land(block(-5.1, -5.1, 5.1, 5.1))
		before := ground.Polygons()
		ground.Carve(geom.Circle{Pos: side.Scale(7.05), Radius: 2})
		if reflect.DeepEqual(ground.Polygons(), before) {
			t.Errorf("the side toward %v is unmarked", side)
		}
	}
}

func TestCratersLeaveNoSpeckTooSmallToSee(t *testing.T) {
	ground := land(block(-1, -1, 1, 1))
	for _, c := range []geom.Circle{crater(3, 0, 2.99), crater(-3, 0, 2.99), crater(0, 3, 2.99), crater(0, -3, 2.99)} {
		ground.Carve(c)
	}
	if left := ground.Polygons(); len(left) != 0 || ground.Area() != 0 || ground.Contains(xy(0, 0)) {
		t.Errorf("%v is left", left)
	}
}

func TestAnAbsurdCraterChangesNothing(t *testing.T) {
	ground := land(block(-5, -5, 5, 5))
	before := ground.Clone()
	for _, c := range []geom.Circle{
		crater(0, 0, 0), crater(0, 0, -1), crater(0, 0, nan), crater(0, 0, inf), crater(0, 0, physics.MaxTerrainReach+1),
		crater(nan, 0, 1), crater(0, nan, 1), crater(inf, 0, 1), crater(0, -inf, 1), crater(1e300, -1e300, 1), crater(-19, 0, 1),
	} {
		if ground.Touches(c) || ground.Carve(c) || !reflect.DeepEqual(ground, before) {
			t.Errorf("%v changes the ground", c)
		}
	}
	if !ground.Carve(crater(0, 0, physics.MaxTerrainReach)) || ground.Area() != 0 {
		t.Error("the largest crater leaves ground behind")
	}
}

func TestDistancesThatAreNotNumbersAreAir(t *testing.T) {
	if area := land(func(geom.Vec2) float64 { return nan }).Area(); area != 0 {
		t.Errorf("the area is %v", area)
	}
}

func assertPanics(t *testing.T, what any, advice string, do func()) {
	t.Helper()
	defer func() {
		if said := fmt.Sprint(recover()); !strings.Contains(said, advice) {
			t.Errorf("%+v gives %q", what, said)
		}
	}()
	do()
}

func TestAGridMayReachItsLimitsAndBeyondThemSaysWhatToDo(t *testing.T) {
	type grid struct {
		low, high geom.Vec2
		cell      float64
	}
	const least, most, far = physics.MinTerrainCell, physics.MaxTerrainCells, physics.MaxTerrainReach
	build := func(g grid) *physics.Terrain {
		return physics.NewTerrain(g.low, g.high, g.cell, func(geom.Vec2) float64 { return -1 })
	}
	for _, g := range []grid{{xy(0, 0), xy(most, 3), 1}, {xy(far-1, 0), xy(far-1+8*least, 8*least), least}} {
		ground := build(g)
		assertValid(t, ground)
		if ground.Clear(g.low, g.high) {
			t.Errorf("a ray crosses %+v", g)
		}
	}
	for _, g := range []grid{
		{xy(0, 0), xy(most+1, 3), 1}, {xy(0, 0), xy(3, most+1), 1}, {xy(0, 0), xy(0.1, 0.1), least / 2},
		{xy(far, 0), xy(far+3, 3), 1}, {xy(0, 0), xy(0, 3), 1}, {xy(3, 3), xy(0, 0), 1}, {xy(3, 3), xy(0, 0), -1},
		{xy(0, 0), xy(3, 3), 0}, {xy(0, 0), xy(3, 3), nan}, {xy(0, 0), xy(3, 3), inf}, {xy(nan, 0), xy(3, 3), 1}, {xy(0, 0), xy(3, inf), 1},
	} {
		assertPanics(t, g, "give it 1 to 2048 cells each way", func() { build(g) })
	}
}
