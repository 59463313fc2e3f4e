package physics_test

import (
	"fmt"
	"hash/fnv"
	"math"
	"reflect"
	"testing"

	features "github.com/peterstace/simplefeatures/geom"

	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/physics"
)

func TestAHundredThousandCratersLeaveTheAreaThatARasterDoes(t *testing.T) {
	const terrains, cratersEach = 2000, 50
	var total, reference, worst float64
	eachSeed(t, terrains, func(seed int) {
		s := besiege(seed, cratersEach)
		ground := s.worn()
		area, want := 0.0, s.rasterArea()
		for _, p := range ground.Polygons() {
			area += ringArea(p.Outline)
			for _, hole := range p.Holes {
				area += ringArea(hole)
			}
		}
		// The grid blunts the sharp tips that are left between craters.
		if math.Abs(area-want) > cratersEach*cell*cell/2 {
			t.Fatalf("the area is %v, and the raster's %v", area, want)
		}
		s.assertCratersAreEmpty(t, ground)
		total, reference, worst = total+area, reference+want, max(worst, math.Abs(area-want))
	})
	t.Logf("on average %.3f m² is left, and in the raster %.3f; the worst gap is %.3f", total/terrains, reference/terrains, worst)
	near(t, "the share of the raster's area", total/reference, 1, 0.02)
}

func TestWornGroundIsValidPolygonsThatAgreeWithSolid(t *testing.T) {
	eachSeed(t, 60, func(seed int) {
		ground, d := besiege(seed, 20+seed).worn(), roll(seed)
		polygons := assertValid(t, ground)
		for range 40 {
			p := d.point(xy(-1, -1), xy(plot+1, plot+1))
			if drawn := features.Intersects(polygons, features.XY{X: p.X, Y: p.Y}.AsPoint().AsGeometry()); drawn != ground.Contains(p) {
				t.Fatalf("%v is drawn: %v, but solid: %v", p, drawn, !drawn)
			}
		}
	})
}

func TestNoiseWithEveryKindOfCellIsValidPolygons(t *testing.T) {
	eachSeed(t, 30, func(seed int) {
		d, extremes := roll(seed), []float64{-inf, -0.1, -1e-4, 0, 1e-4, 0.1, inf}
		assertValid(t, physics.NewTerrain(xy(0.1, 0.1), xy(5, 5), 0.3, func(geom.Vec2) float64 { return extremes[d.IntN(len(extremes))] }))
	})
}

func TestGroundOnlyShrinksAndCarveSaysWhen(t *testing.T) {
	eachSeed(t, 40, func(seed int) {
		s := besiege(seed, 100)
		ground := s.fresh()
		before := ground.Area()
		for _, c := range s.craters {
			foreseen, removed := ground.Touches(c), ground.Carve(c)
			after := ground.Area()
			if after > before || removed != (after < before) || foreseen != removed {
				t.Fatalf("%v takes the area from %v to %v; Touches says %v, and Carve %v", c, before, after, foreseen, removed)
			}
			before = after
		}
	})
}

func TestPolygonsKeptUpToDateAreThoseOfALateComer(t *testing.T) {
	eachSeed(t, 20, func(seed int) {
		s := besiege(seed, 150)
		ground := s.fresh()
		for i, c := range s.craters {
			if ground.Carve(c); i%(1+seed%3) == 0 && !reflect.DeepEqual(ground.Polygons(), ground.Clone().Polygons()) {
				t.Fatalf("after crater %d the polygons are stale", i)
			}
		}
	})
}

func TestCratersLeaveTheSameBitsInAnyOrderAndHoweverOftenTheyCome(t *testing.T) {
	eachSeed(t, 60, func(seed int) {
		s := besiege(seed, 80)
		want := s.worn()
		s.craters = append(s.craters, s.craters[:20]...)
		roll(seed).Shuffle(len(s.craters), reflect.Swapper(s.craters))
		if got := s.worn(); !reflect.DeepEqual(got, want) || !reflect.DeepEqual(got.Polygons(), want.Polygons()) {
			t.Fatal("another order leaves other ground")
		}
	})
}

func TestARunOverCratersGivesTheSameBitsEverywhere(t *testing.T) {
	sum, d := fnv.New64a(), roll(1)
	ground := battlefield(d, 40)
	fmt.Fprint(sum, ground.Polygons())
	r := drop(ground, 0, 8)
	for range 40 {
		r.Push(d.way().Scale(d.between(0, 6)))
		r.hold(physics.Intent{Move: -math.Copysign(1, r.Pos.X), Jump: d.IntN(2) == 0}, 30)
		unrounded := hero.Move(ground, nil, r.Runner, rightward, tick)
		fmt.Fprint(sum, unrounded, ground.Clip(geom.Ray{From: hero.Capsule(r.Pos).B, Dir: d.way().Vec3(), Length: 50}))
	}
	if got := sum.Sum64(); got != 0x88352105df6c781a {
		t.Errorf("the checksum is %#x", got)
	}
}
