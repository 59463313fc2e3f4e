package physics_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/physics"
)

// number draws whole centimetres, which makes faces coincide often.
func number(t *rapid.T, label string, low, high float64) float64 {
	return float64(rapid.IntRange(int(low*100), int(high*100)).Draw(t, label)) / 100
}

var anySolid = rapid.Custom(func(t *rapid.T) physics.Solid {
	return physics.Solid{
		Base: v(number(t, "x", -4, 4), max(number(t, "y", -3, 3), 0), number(t, "z", -4, 4)),
		Size: v(number(t, "width", 0.02, 6), number(t, "height", 0.02, 3), number(t, "depth", 0.02, 6)),
		Yaw:  number(t, "yaw", -3.2, 3.2),
		Ramp: rapid.Bool().Draw(t, "ramp"),
	}
})

// inside is the definition of a solid, written without the package's help.
func inside(s physics.Solid, point geom.Vec3, margin float64) bool {
	p := point.Sub(s.Base)
	ahead := -p.X*math.Sin(s.Yaw) - p.Z*math.Cos(s.Yaw)
	across := p.X*math.Cos(s.Yaw) - p.Z*math.Sin(s.Yaw)
	top := s.Size.Y
	if s.Ramp {
		top *= 0.5 + ahead/s.Size.Z
	}
	return math.Abs(across) < s.Size.X/2-margin && math.Abs(ahead) < s.Size.Z/2-margin && p.Y > margin && p.Y < top-margin
}

// assertRoom feels round a body for anything that is more than a centimetre into it.
func assertRoom(t *rapid.T, w *walker) {
	capsule := person.Capsule(w.Pos)
	for _, from := range []geom.Vec3{capsule.A, capsule.A.Add(capsule.B).Scale(0.5), capsule.B} {
		for i := range 40 {
			feeler := geom.Heading(float64(i)*2.4, math.Asin(float64(i)/19.5-1)).Scale(capsule.Radius - 0.01)
			if !w.level.Clear(from, from.Add(feeler)) {
				t.Fatalf("the body at %v is in a solid, toward %v", w.Pos, feeler)
			}
		}
	}
}

func TestABodyIsNeverInsideASolid(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := standAmong(rapid.SliceOfN(anySolid, 3, 12).Draw(t, "solids")...)
		w.Body = physics.Body{Pos: v(0, 6.1, 0)}
		for range 8 {
			toward := v(number(t, "x", -4, 4), 0, number(t, "z", -4, 4)).Sub(w.Pos).Flat().Unit()
			vel := toward.Scale(rapid.SampledFrom(speeds).Draw(t, "speed"))
			if w.Grounded && rapid.Bool().Draw(t, "jump") {
				w.Vel.Y = 11
			}
			for range 20 {
				w.step(vel)
				assertRoom(t, w)
			}
		}
	})
}

func TestNoSpeedCarriesABodyThroughTheThinnestWall(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		yaw := number(t, "yaw", -3.2, 3.2)
		through := geom.Heading(yaw, 0)
		distance := number(t, "distance", 0.6, 3)
		w := standAmong(physics.Solid{Base: through.Scale(distance), Size: v(5000, 9, 0.001), Yaw: yaw})
		vel := geom.Heading(yaw+number(t, "slant", -1.5, 1.5), 0).Scale(rapid.SampledFrom([]float64{24, 200, 5000}).Draw(t, "speed"))
		w.Vel.Y = number(t, "jump", 0, 11)
		for range 5 + int(200/vel.Len()) {
			if w.step(vel); w.Pos.Dot(through) > distance-0.49 {
				t.Fatalf("the body is %v m on, and the wall %v m", w.Pos.Dot(through), distance)
			}
		}
	})
}

func TestNoFallCarriesABodyThroughTheThinnestFloor(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := standAmong(box(v(-9, 4.999, -9), v(9, 5, 9)))
		w.Body = physics.Body{Pos: v(0, number(t, "height", 5, 30), 0), Vel: v(0, -number(t, "speed", 0, 900), 0)}
		if w.wait(60); w.Pos.Y != 5 || !w.Grounded {
			t.Fatalf("the body ended as %+v", w.Body)
		}
	})
}

func TestARayEndsOnTheFirstSolidInItsWay(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		solids := rapid.SliceOfN(anySolid, 1, 6).Draw(t, "solids")
		point := func() geom.Vec3 { return v(number(t, "x", -8, 8), number(t, "y", -1, 4), number(t, "z", -8, 8)) }
		whole := geom.Between(point(), point())
		ray := physics.NewLevel(solids...).Clip(whole)
		touched := false
		for _, s := range solids {
			touched = touched || inside(s, ray.At(ray.Length), -1e-6)
			for along := 0.0; along < ray.Length; along += 0.01 {
				if inside(s, ray.At(along), 1e-6) {
					t.Fatalf("the ray runs %v m, but is inside %+v at %v m", ray.Length, s, along)
				}
			}
		}
		if ray.Length < whole.Length && !touched {
			t.Fatalf("the ray stops in mid-air, at %v", ray.At(ray.Length))
		}
	})
}
