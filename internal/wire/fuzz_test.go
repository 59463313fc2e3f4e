package wire_test

import (
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sametick/sametick/internal/wire"
)

var fieldTypes = []reflect.Type{
	reflect.TypeFor[float64](), reflect.TypeFor[struct{ X, Y float64 }](), reflect.TypeFor[[2]float64](), reflect.TypeFor[bool](),
	reflect.TypeFor[int](), reflect.TypeFor[int8](), reflect.TypeFor[uint16](), reflect.TypeFor[uint64](),
}

// FuzzTag checks that a tag is either refused by its field's name, or gives a field whose every value survives coding.
func FuzzTag(f *testing.F) {
	for i, tag := range []string{
		"range=100,step=0.01,rate=Vel", "axis, owner", "angle,bits=12,snap", "unpredicted", "min=-5,max=1e9", "range=127", "max=0x1p8", "expires",
	} {
		f.Add(byte(i), tag, 1.5)
	}
	f.Fuzz(func(t *testing.T, typ byte, tag string, value float64) {
		of := fieldTypes[int(typ)%len(fieldTypes)]
		s, err := wire.Compile(reflect.StructOf([]reflect.StructField{
			{Name: "Pos", Type: of, Tag: reflect.StructTag("net:" + strconv.Quote(tag))},
			{Name: "Vel", Type: of, Tag: `net:"max=100,step=0.5"`},
		}), nil)
		if err != nil {
			if !strings.Contains(err.Error(), "field Pos") {
				t.Fatalf("the error does not name the field: %v", err)
			}
			return
		}
		field := &s.Fields[0]
		nearest, _ := field.Steps(value)
		for _, steps := range []int64{field.Min, field.Max, nearest} {
			if units := field.Units(steps); steps < field.Min || steps > field.Max || field.Min >= field.Max || math.IsNaN(units) || math.IsInf(units, 0) {
				t.Fatalf("a field of %d to %d steps has %d, which is %v", field.Min, field.Max, steps, units)
			}
			row, packed := s.NewRow(), s.NewRow()
			for i := range row {
				row[i] = s.Fields[i].Fit(steps)
			}
			var w wire.Writer
			s.WriteWhole(&w, wire.Owner, row)
			r := wire.NewReader(w.Bytes())
			if err := s.Pack(packed, s.NewFrom(s.ReadRow(&r, wire.Owner))); err != nil || r.Close() != nil || !slices.Equal(packed, row) {
				t.Fatalf("%v came back as %v: %v", row, packed, err)
			}
		}
	})
}
