package wire

import (
	"math"
	"slices"
	"testing"
	"unsafe"

	"pgregory.net/rapid"
)

func TestRoundingInOnePassIsPackingAndUnpacking(t *testing.T) {
	s := samplerSchema(t)
	odd := rapid.SampledFrom([]float64{math.NaN(), math.Inf(1), math.Copysign(0, -1), 1e300, 7, -7})
	rapid.Check(t, func(t *rapid.T) {
		var long sampler
		s.Unpack(unsafe.Pointer(&long), drawRow(t, s))
		for _, v := range []*float64{&long.Wide[0], &long.Axis, &long.Angle, &long.Secret} {
			if *v += rapid.Float64Range(-0.2, 0.2).Draw(t, "off"); rapid.IntRange(0, 9).Draw(t, "odd") == 9 {
				*v = odd.Draw(t, "value")
			}
		}
		long.Small -= rapid.Int8Range(0, 2).Draw(t, "less")

		short, want, got := long, s.NewRow(), s.NewRow()
		err := s.Pack(want, unsafe.Pointer(&long))
		s.Unpack(unsafe.Pointer(&long), want)
		if fits := s.Round(got, unsafe.Pointer(&short)); fits != (err == nil) {
			t.Fatalf("Round says %v, and Pack %v", fits, err)
		} else if !fits {
			_ = s.Pack(got, unsafe.Pointer(&short)) // It fails as the other did.
			s.Unpack(unsafe.Pointer(&short), got)
		}
		var a, b Writer
		s.Save(&a, unsafe.Pointer(&short))
		s.Save(&b, unsafe.Pointer(&long))
		if !slices.Equal(got, want) || !slices.Equal(a.Bytes(), b.Bytes()) {
			t.Fatalf("%+v is %v, not %+v and %v", short, got, long, want)
		}
	})
}
