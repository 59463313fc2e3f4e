package geom

import (
	"math"
	"math/rand/v2"
	"testing"
)

// plainWrap and plainSin say what WrapAngle and Sin must return, with no thought for speed.
func plainWrap(radians float64) float64 {
	if wrapped := math.Remainder(radians, turn); wrapped != math.Pi {
		return wrapped
	}
	return -math.Pi
}

func plainSin(radians float64) float64 {
	x, sum := plainWrap(radians), 0.0
	if math.Abs(x) > math.Pi/2 {
		x = math.Copysign(math.Pi, x) - x
	}
	for _, divisor := range []float64{-121645100408832000, 355687428096000, -1307674368000, 6227020800, -39916800, 362880, -5040, 120, -6, 1} {
		sum = float64(sum*float64(x*x)) + 1/divisor
	}
	return max(-1, min(1, sum*x))
}

func TestShortCutsChangeNoBit(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	angles := []float64{0, math.Inf(1), math.NaN(), math.MaxFloat64, math.SmallestNonzeroFloat64}
	for range 20000 {
		scale := math.Ldexp(1, random.IntN(36))
		quarters := float64(math.Floor(random.Float64()*scale) * (math.Pi / 2))
		angles = append(angles, random.Float64()*scale, quarters, math.Nextafter(quarters, 0), math.Nextafter(quarters, math.Inf(1)))
	}
	for _, size := range angles {
		for _, a := range [...]float64{size, -size} {
			sin, cos := plainSin(a), plainSin(math.Pi/2-math.Abs(plainWrap(a)))
			if a == 0 {
				cos = 1
			}
			level := Heading(a, 0)
			for i, pair := range [...][2]float64{{WrapAngle(a), plainWrap(a)}, {Sin(a), sin}, {Cos(a), cos}, {level.X, -sin}, {level.Y, 0}, {level.Z, -cos}} {
				if got, want := pair[0], pair[1]; math.Float64bits(got) != math.Float64bits(want) && (!math.IsNaN(got) || !math.IsNaN(want)) {
					t.Fatalf("result %d for %x is %x, not %x", i, a, got, want)
				}
			}
		}
	}
}
