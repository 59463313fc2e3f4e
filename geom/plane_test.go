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
