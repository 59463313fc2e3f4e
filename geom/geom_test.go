package geom_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/sametick/sametick/geom"
)

func vectors(reach float64) *rapid.Generator[geom.Vec3] {
	// Whole millimetres keep rapid away from numbers whose squares underflow.
	part := rapid.Map(rapid.IntRange(-int(reach*1000), int(reach*1000)), func(n int) float64 { return float64(n) / 1000 })
	return rapid.Custom(func(t *rapid.T) geom.Vec3 {
		return geom.Vec3{X: part.Draw(t, "x"), Y: part.Draw(t, "y"), Z: part.Draw(t, "z")}
	})
}

func TestTrigonometryAgreesWithTheStandardLibrary(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x, y := rapid.Float64Range(-100, 100).Draw(t, "x"), rapid.Float64Range(-100, 100).Draw(t, "y")
		for name, pair := range map[string][2]float64{
			"Sin": {geom.Sin(x), math.Sin(x)},
			"Cos": {geom.Cos(x), math.Cos(x)},
			// Adding zero turns -0 into 0, for which alone the origin has the angle 0 in both.
			"Atan2": {geom.Atan2(y+0, x+0), math.Atan2(y+0, x+0)},
		} {
			if math.Abs(pair[0]-pair[1]) > 1e-13 {
				t.Errorf("%s gave %v, want %v", name, pair[0], pair[1])
			}
		}
	})
}

// The sum is the same on every platform only if every operation is.
func TestArithmeticGivesTheSameBitsEverywhere(t *testing.T) {
	var sum uint64
	target := geom.Capsule{A: geom.Vec3{X: 0.1, Y: -1}, B: geom.Vec3{Y: 1, Z: 0.3}, Radius: 2.7}
	for i := range 1000 {
		dir := geom.Heading(float64(i)/7, float64(i)/300)
		yaw, pitch := dir.Cross(target.B).Angles()
		distance, _ := target.Raycast(geom.Ray{From: dir.Scale(-9).Add(target.A), Dir: dir, Length: 20})
		for _, v := range []float64{yaw, pitch, distance} {
			sum = sum*31 + math.Float64bits(v)
		}
	}
	if want := uint64(0x5dd967d80c5b7c0c); sum != want {
		t.Errorf("the results sum to %#x, want %#x", sum, want)
	}
}

func TestWrapAngleKeepsTheDirectionWithinHalfATurn(t *testing.T) {
	for _, c := range [][2]float64{{0, 0}, {math.Pi, -math.Pi}, {-math.Pi, -math.Pi}, {7, 7 - 2*math.Pi}, {-4, 2*math.Pi - 4}} {
		if got := geom.WrapAngle(c[0]); math.Abs(got-c[1]) > 1e-15 {
			t.Errorf("WrapAngle(%v) = %v, want %v", c[0], got, c[1])
		}
	}
}

func TestHeadingMatchesACamera(t *testing.T) {
	for _, c := range []struct {
		yaw, pitch float64
		want       geom.Vec3
	}{{0, 0, geom.Vec3{Z: -1}}, {math.Pi / 2, 0, geom.Vec3{X: -1}}, {1, math.Pi / 2, geom.Vec3{Y: 1}}} {
		if got := geom.Heading(c.yaw, c.pitch); got.Sub(c.want).Len() > 1e-14 {
			t.Errorf("Heading(%v, %v) = %v, want %v", c.yaw, c.pitch, got, c.want)
		}
	}
}

func TestHeadingUndoesAngles(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		v := vectors(50).Filter(func(v geom.Vec3) bool { return v.Len() > 0 }).Draw(t, "v")
		if got := geom.Heading(v.Angles()); got.Sub(v.Unit()).Len() > 1e-13 {
			t.Errorf("got %v, want %v", got, v.Unit())
		}
	})
}

func TestVectorsOfTheWrongLengthAreMendedAndZeroStaysZero(t *testing.T) {
	long := geom.Vec3{X: 6, Z: 8}
	for _, c := range [][2]geom.Vec3{
		{long.Unit(), {X: 0.6, Z: 0.8}}, {long.Limit(5), {X: 3, Z: 4}}, {long.Limit(11), long}, {geom.Vec3{}.Unit(), {}},
	} {
		if c[0] != c[1] {
			t.Errorf("got %v, want %v", c[0], c[1])
		}
	}
	flat := geom.Vec2{X: 1, Y: 5}.Add(geom.Vec2{X: 3}).Sub(geom.Vec2{X: 1, Y: 1}).Scale(2)
	if flat.Len() != 10 || flat.Unit() != (geom.Vec2{X: 0.6, Y: 0.8}) || (geom.Vec2{}).Unit() != (geom.Vec2{}) {
		t.Errorf("%v has length %v and unit %v", flat, flat.Len(), flat.Unit())
	}
}

func TestARayStopsWhereItFirstTouchesACapsule(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := geom.Capsule{A: vectors(2).Draw(t, "a"), B: vectors(2).Draw(t, "b"), Radius: 1}
		ray := geom.Between(vectors(6).Draw(t, "from"), vectors(3).Draw(t, "to"))
		gap := func(along float64) float64 {
			spine, p := geom.Between(c.A, c.B), ray.At(along)
			return p.Sub(spine.At(max(0, min(spine.Length, p.Sub(c.A).Dot(spine.Dir))))).Len() - c.Radius
		}
		end := ray.Length
		if distance, hit := c.Raycast(ray); hit {
			if end = distance; gap(end) > 1e-6 || end > ray.Length {
				t.Fatalf("hit at %v, which is %v from the capsule", end, gap(end))
			}
		} else if gap(end) < -1e-6 {
			t.Fatal("missed, though the ray ends inside")
		}
		for along := 0.0; along < end; along += 0.01 {
			if gap(along) < -1e-6 {
				t.Fatalf("the ray is inside at %v, before %v", along, end)
			}
		}
	})
}
