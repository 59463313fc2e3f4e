package physics_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/physics"
)

var anyHeightfield = rapid.Custom(func(t *rapid.T) *physics.Heightfield {
	size := rapid.IntRange(2, 6).Draw(t, "size")
	heights := make([]float64, size*size)
	for i := range heights {
		heights[i] = number(t, "height", -3, 3)
	}
	return physics.NewHeightfield(size, number(t, "cell", 0.5, 3), heights)
})

func anyVec3(t *rapid.T, label string, reach float64) geom.Vec3 {
	return anyVec(t, label, reach).Vec3().Add(v(0, 0, number(t, label+" z", -reach, reach)))
}

// tilted returns a plane through the origin, 200 m across, that rises along X.
func tilted(rise float64) *physics.Heightfield {
	return physics.NewHeightfield(2, 200, []float64{-100 * rise, 100 * rise, -100 * rise, 100 * rise})
}

func TestACellIsTwoTrianglesAndTheEdgeGoesOnForEver(t *testing.T) {
	// Only the corner of greatest X and least Z is raised, so the other triangle is flat.
	ground := physics.NewHeightfield(2, 4, []float64{0, 4, 0, 0})
	for _, c := range []struct {
		at, normal geom.Vec3
	}{
		{v(-1, 0, 1), v(0, 1, 0)}, {v(1, 2, -1), v(-1, 1, 1)},
		{v(50, 2, 0), v(0, 1, 1)}, {v(0, 2, -50), v(-1, 1, 0)}, {v(50, 4, -50), v(0, 1, 0)},
	} {
		near(t, "height", ground.Height(c.at), c.at.Y, 1e-12)
		near(t, "the normal's error", ground.Normal(c.at).Sub(c.normal.Unit()).Len(), 0, 1e-12)
	}
}

func TestARayEndsWhereItFirstMeetsAHeightfield(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ground, ray := anyHeightfield.Draw(t, "ground"), geom.Between(anyVec3(t, "from", 9), anyVec3(t, "to", 9))
		clearance := func(distance float64) float64 { return ray.At(distance).Y - ground.Height(ray.At(distance)) }
		length := ground.Clip(ray).Length
		if clearance(0) <= 0 {
			near(t, "the length from underground", length, 0, 0)
			return
		}
		if length != ray.Length {
			near(t, "the clearance at its end", clearance(length), 0, 1e-9)
		}
		for i := range 500 {
			if at := length * float64(i) / 499; clearance(at) < -1e-9 || length > ray.Length {
				t.Fatalf("it runs for %v, and is underground at %v", length, at)
			}
		}
	})
}

func TestNoRayIsLongEnoughToSkipASpike(t *testing.T) {
	heights := make([]float64, 101*101)
	heights[len(heights)/2] = 10
	ground := physics.NewHeightfield(101, 1, heights)
	for _, dir := range []geom.Vec3{v(1, 0, 0), v(0, 0, -1), v(1, 0, 1), v(-1, 0, 1), v(3, 0, -7)} {
		for _, length := range []float64{2000, inf} {
			ray := geom.Ray{From: v(0, 9.999, 0).Sub(dir.Unit().Scale(1000)), Dir: dir.Unit(), Length: length}
			near(t, "the length to its tip", ground.Clip(ray).Length, 1000, 0.001)
			if ray.From.Y = 10.001; ground.Clip(ray).Length != length {
				t.Errorf("%+v passes over it, but was cut short", ray)
			}
		}
	}
}

func TestAnEndlessRayMeetsTheGroundBeyondTheGridOrNeverEnds(t *testing.T) {
	ground := tilted(0.1)
	near(t, "the length downward", ground.Clip(geom.Ray{From: v(0, 610, 0), Dir: v(0.8, -0.6, 0), Length: inf}).Length, 1000, 1e-6)
	if got := ground.Clip(geom.Ray{From: v(0, 1, 0), Dir: v(-1, 0, 0), Length: inf}).Length; got != inf {
		t.Errorf("a level ray over a valley ends at %v", got)
	}
}

func TestABadHeightfieldIsRefused(t *testing.T) {
	for name, build := range map[string]func(){
		"one sample":      func() { physics.NewHeightfield(1, 1, []float64{0}) },
		"too few heights": func() { physics.NewHeightfield(2, 1, []float64{0, 0, 0}) },
		"no cell":         func() { physics.NewHeightfield(2, 0, []float64{0, 0, 0, 0}) },
		"not a number":    func() { physics.NewHeightfield(2, 1, []float64{0, nan, 0, 0}) },
	} {
		assertPanics(t, name, "give it a size", build)
	}
}
