package wire

import (
	"math"
	"reflect"
	"slices"
	"testing"
	"unsafe"

	"pgregory.net/rapid"
)

type sampler struct {
	Wide   [2]float64 `net:"range=4000000,step=0.001"`
	Axis   float64    `net:"axis"`
	Angle  float64    `net:"angle,bits=32"`
	Small  int8       `net:"min=-5,max=100"`
	Big    uint32     `net:"max=4294967295"`
	Secret float64    `net:"min=1,max=2,step=0.25,owner"`
	Flag   bool
	Until  ticks
}

type ticks struct{ _ int64 }

func samplerSchema(t *testing.T) *Schema {
	t.Helper()
	s, err := Compile(reflect.TypeFor[sampler](), map[reflect.Type]Role{reflect.TypeFor[ticks](): Timer})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func drawRow(t *rapid.T, s *Schema) Row {
	row := s.NewRow()
	for i, f := range s.Fields {
		row[i] = rapid.Int64Range(f.Min, f.Max).Draw(t, f.Name)
	}
	return row
}

func TestAnyRowSurvivesCodingAgainstAnyGuess(t *testing.T) {
	s := samplerSchema(t)
	rapid.Check(t, func(t *rapid.T) {
		var w Writer
		var rows, guesses []Row
		audience, coder := AudienceOf(rapid.Bool().Draw(t, "owner")), NewCoder(s)
		for range rapid.IntRange(1, 6).Draw(t, "rows") {
			row, guess := drawRow(t, s), s.NewRow()
			s.Extrapolate(guess, drawRow(t, s), drawRow(t, s), rapid.Int64Range(1, 240).Draw(t, "gap"), rapid.Int64Range(1, 240).Draw(t, "ahead"))
			s.WriteWhole(&w, audience, row)
			coder.Write(&w, audience, row, guess)
			rows, guesses = append(rows, row), append(guesses, guess)
		}
		r, whole := NewReader(w.Bytes()), s.NewRow()
		coder.Reset()
		for i, row := range rows {
			s.ReadWhole(&r, audience, whole)
			coder.Read(&r, audience, guesses[i])
			if !s.Same(audience, row, whole) || !s.Same(audience, row, guesses[i]) {
				t.Fatalf("%v came back as %v and %v", row, whole, guesses[i])
			}
		}
		if err := r.Close(); err != nil {
			t.Fatal(err)
		}
	})
}

func TestRoundingTwiceChangesNothing(t *testing.T) {
	s := samplerSchema(t)
	rapid.Check(t, func(t *rapid.T) {
		row, again, value := drawRow(t, s), s.NewRow(), s.New()
		s.Unpack(value, row)
		if err := s.Pack(again, value); err != nil || !slices.Equal(row, again) {
			t.Fatalf("%v became %v: %v", row, again, err)
		}
	})
}

func TestRandomBitsNeverDecodeToAValueOutOfRange(t *testing.T) {
	s := samplerSchema(t)
	rapid.Check(t, func(t *rapid.T) {
		r, row := NewReader(rapid.SliceOfN(rapid.Byte(), 20, 80).Draw(t, "data")), drawRow(t, s)
		if rapid.Bool().Draw(t, "whole") {
			s.ReadWhole(&r, Owner, row)
		} else {
			NewCoder(s).Read(&r, Owner, row)
		}
		for i, f := range s.Fields {
			if !r.Failed() && (row[i] < f.Min || row[i] > f.Max) {
				t.Fatalf("%s is %d", f.Name, row[i])
			}
		}
	})
}

func TestAnAxisKeepsItsEndsAndItsMiddle(t *testing.T) {
	s := samplerSchema(t)
	for _, want := range []float64{-1, 0, 1} {
		value, row := sampler{Axis: want, Secret: 1}, s.NewRow()
		if err := s.Pack(row, unsafe.Pointer(&value)); err != nil || s.Box(row) != value {
			t.Errorf("%v became %+v: %v", want, s.Box(row), err)
		}
	}
}

func TestAValueThatDoesNotFitIsNamedAndReplaced(t *testing.T) {
	s := samplerSchema(t)
	for _, c := range []struct {
		value, fitted sampler
		want          string
	}{
		{sampler{Secret: math.NaN()}, sampler{Secret: 1}, "field Secret is NaN: look for a division by zero"},
		{sampler{Secret: 1, Axis: math.Inf(-1)}, sampler{Secret: 1, Axis: -1}, "field Axis is -Inf: look for a division by zero"},
		{sampler{Secret: 1, Small: 101}, sampler{Secret: 1, Small: 100}, "field Small is 101, outside -5 to 100: keep it inside, or widen its net tag"},
	} {
		row := s.NewRow()
		if err := s.Pack(row, unsafe.Pointer(&c.value)); err == nil || err.Error() != c.want || s.Box(row) != c.fitted {
			t.Errorf("got %+v and %v, want %q", s.Box(row), err, c.want)
		}
	}
}
