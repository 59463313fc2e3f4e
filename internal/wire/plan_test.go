package wire

import (
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

type glider struct {
	Pos   float64 `net:"range=1000,step=0.01,rate=Vel"`
	Vel   float64 `net:"range=100,step=0.1"`
	Swing float64 `net:"range=1000,step=0.01"`
	Yaw   float64 `net:"angle,bits=10"`
	Fixed float64 `net:"range=10,step=1"`
	Lit   bool
}

func gliderSchema(t *testing.T) *Schema {
	t.Helper()
	s, err := Compile(reflect.TypeFor[glider](), nil)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestAnyRowSurvivesAnyPlanThatTakesIt(t *testing.T) {
	schemas := []*Schema{samplerSchema(t), gliderSchema(t)}
	rapid.Check(t, func(t *rapid.T) {
		s := rapid.SampledFrom(schemas).Draw(t, "schema")
		spacing := Spacing{Seconds: rapid.Float64Range(0.004, 32).Draw(t, "seconds")}
		for i := range rapid.IntRange(1, 3).Draw(t, "baselines") {
			spacing.Gaps[i] = rapid.Int64Range(1, 240).Draw(t, "gap")
		}
		pool := rapid.SampledFrom([]Row{drawRow(t, s), drawRow(t, s), drawRow(t, s)})
		draw := func() (Row, *Basis) {
			return pool.Draw(t, "row"), &Basis{pool.Draw(t, "newest"), pool.Draw(t, "older"), pool.Draw(t, "oldest")}
		}
		plan, again := NewPlan(s), NewPlan(s)
		plan.Begin(spacing)
		for range rapid.IntRange(0, 4).Draw(t, "studied") {
			plan.Study(draw())
		}
		plan.Choose()

		var w Writer
		plan.Write(&w)
		row, from := draw()
		ok := plan.Encode(&w, row, from)
		r, got := NewReader(w.Bytes()), slices.Clone(from[0])
		if again.Read(&r, spacing); ok {
			again.Decode(&r, got, from)
		}
		if r.Close() != nil || ok && !s.Same(Everyone, row, got) {
			t.Fatalf("%v came back as %v", row, got)
		}
	})
}

func TestAPlanFindsThePredictorThatFitsEachField(t *testing.T) {
	at := func(n, speed int64) Row { // Snapshots are a tenth of a second apart.
		return Row{speed * n * n, 2 * speed * n, speed * n * n, Wrap(100*n*speed, 10), 3, 0}
	}
	plan := NewPlan(gliderSchema(t))
	plan.Begin(Spacing{[3]int64{2, 1, 1}, 0.2})
	for speed := range int64(MaxStudied) {
		plan.Study(at(9, speed), &Basis{at(7, speed), at(6, speed), at(5, speed)})
	}
	plan.Choose()
	var w Writer
	from := &Basis{at(7, 50), at(6, 50), at(5, 50)}
	if !plan.Encode(&w, at(9, 50), from) || w.Len() != 0 {
		t.Errorf("a row that every guess fits took %d bits", w.Len())
	}
	lit, off := at(9, 50), at(9, 50)
	lit[5], off[4] = 1, 4
	if plan.Encode(&w, lit, from) || plan.Encode(&w, off, from) {
		t.Error("a row that an exact guess misses was taken")
	}
}

func TestARareChangeIsMarkedWhateverTheResidualAfterIt(t *testing.T) {
	plan, from := NewPlan(gliderSchema(t)), &Basis{make(Row, 6), make(Row, 6), make(Row, 6)}
	plan.Begin(Spacing{[3]int64{1}, 0.1})
	for swing := range int64(7) {
		plan.Study(Row{0, 0, swing - 3, 0, 0, 0}, from)
	}
	plan.Choose()
	for i := range int64(400) {
		var w Writer
		row, got := Row{0, 0, i/2 - 100, 0, 0, i % 2}, make(Row, 6)
		ok := plan.Encode(&w, row, from)
		r := NewReader(w.Bytes())
		if plan.Decode(&r, got, from); !ok || !plan.still || r.Close() != nil || !slices.Equal(row, got) {
			t.Fatalf("%v came back as %v", row, got)
		}
	}
}

func TestCodesAreCopiedAsTheyWereWritten(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var codes Codes
		var want, got Writer
		var mask uint64
		room := rapid.IntRange(0, 3000).Draw(t, "room")
		fitting, left := uint64(0), room
		for i := range 64 {
			start, use := codes.Len(), rapid.IntRange(0, 3).Draw(t, "use")
			if use == 0 {
				continue
			}
			for _, v := range rapid.SliceOfN(rapid.Int64Range(0, 1<<50), 0, 2).Draw(t, "code") {
				if codes.Count(v); use > 1 {
					want.Count(v)
				}
			}
			if codes.Mark(i, start); use > 1 {
				if mask, left = mask|1<<i, left-(codes.Len()-start); left >= 0 {
					fitting = mask
				}
			}
		}
		var gathered Gathered
		before := got.Len()
		size := codes.Gather(&gathered, &got, mask)
		if gathered.Flush(&got); size != got.Len()-before || got.Len() != want.Len() || !slices.Equal(got.Bytes(), want.Bytes()) || codes.Fitting(mask, room) != fitting {
			t.Fatalf("%x, not %x", got.Bytes(), want.Bytes())
		}
	})
}
