package geom_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/sametick/sametick/geom"
)

func TestAQuarterTurnIsAnticlockwise(t *testing.T) {
	east, north := geom.Vec2{X: 2}, geom.Vec2{Y: 2}
	if east.Perp() != north || east.Rotate(math.Pi/2).Sub(north).Len() > 1e-15 || east.Cross(north) != 4 {
		t.Errorf("east gave Perp %v, Rotate %v and Cross %v", east.Perp(), east.Rotate(math.Pi/2), east.Cross(north))
	}
}

func TestRotatingKeepsALengthAndAngleToFindsTheTurn(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		v, angle := vectors(9).Draw(t, "v").XY().Add(geom.Vec2{X: 1e-4}), rapid.Float64Range(-3.14, 3.14).Draw(t, "angle")
		if turned := v.Rotate(angle); math.Abs(turned.Len()-v.Len()) > 1e-12 || math.Abs(v.AngleTo(turned)-angle) > 1e-12 {
			t.Errorf("it became %v, at an angle of %v", turned, v.AngleTo(turned))
		}
	})
}

func TestLimitShortensOnlyALongerVec2(t *testing.T) {
	v := geom.Vec2{X: 6, Y: -8}
	if v.Limit(5) != v.Scale(0.5) || v.Limit(11) != v {
		t.Errorf("limited to 5 it is %v, and to 11 it is %v", v.Limit(5), v.Limit(11))
	}
}

func TestACircleStopsARayAtAnyHeight(t *testing.T) {
	circle := geom.Circle{Pos: geom.Vec2{X: 10, Y: 3}, Radius: 5}
	for _, c := range []struct {
		from, to geom.Vec3
		distance float64
		hit      bool
	}{
		{geom.Vec3{}, geom.Vec3{X: 20}, 6, true},
		{geom.Vec3{Z: 50}, geom.Vec3{X: 20, Z: 50}, 6, true},
		{geom.Vec3{X: 10}, geom.Vec3{X: 20}, 0, true},
		{geom.Vec3{}, geom.Vec3{X: 5.9}, 0, false},
		{geom.Vec3{}, geom.Vec3{X: -20}, 0, false},
		{geom.Vec3{Y: -3}, geom.Vec3{X: 20, Y: -3}, 0, false},
	} {
		if distance, hit := circle.Raycast(geom.Between(c.from, c.to)); hit != c.hit || math.Abs(distance-c.distance) > 1e-12 {
			t.Errorf("from %v to %v: got %v, %v", c.from, c.to, distance, hit)
		}
	}
}

func TestPolarAndAngleUndoEachOther(t *testing.T) {
	for radians := -3.0; radians <= 3; radians += 0.25 {
		v := geom.Polar(5, radians)
		if v.Dist(geom.Vec2{X: 5 * math.Cos(radians), Y: 5 * math.Sin(radians)}) > 1e-12 || math.Abs(v.Angle()-radians) > 1e-12 {
			t.Errorf("5 at %v is %v, whose angle is %v", radians, v, v.Angle())
		}
	}
}

func TestDistIsTheLengthOfTheDifference(t *testing.T) {
	flat, solid := geom.Vec2{X: 1, Y: 1}.Dist(geom.Vec2{X: 4, Y: -3}), geom.Vec3{X: 1}.Dist(geom.Vec3{X: 3, Y: 3, Z: -6})
	if flat != 5 || solid != 7 {
		t.Errorf("got %v and %v", flat, solid)
	}
}

func TestClampKeepsANumberWithinItsBounds(t *testing.T) {
	for v, want := range map[float64]float64{math.Inf(-1): -1, -2: -1, 0.5: 0.5, 3: 3, 4: 3} {
		if got := geom.Clamp(v, -1, 3); got != want {
			t.Errorf("%v became %v", v, got)
		}
	}
}
