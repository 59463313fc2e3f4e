package wire

import (
	"math"
	"unsafe"
)

// Round is Pack and then Unpack in one pass, for the entities that are rounded after every tick.
// If a value does not fit it stops there and returns false, for the caller to take the long way.
func (s *Schema) Round(row Row, base unsafe.Pointer) bool {
	row = row[:len(s.Fields)]
	for i := range s.Fields {
		f := &s.Fields[i]
		if !f.isFloat() {
			if row[i] = f.slot.load(base); row[i] < f.Min || row[i] > f.Max {
				return false
			}
			continue
		}
		value := f.slot.float(base)
		steps := math.Floor(float64(*value*f.perUnit) + 0.5)
		if steps >= float64(f.Min) && steps <= float64(f.Max) {
			row[i], *value = int64(steps), steps/f.perUnit
		} else if wrapped, ok := f.Steps(*value); ok {
			row[i], *value = wrapped, f.Units(wrapped)
		} else {
			return false
		}
	}
	return true
}
