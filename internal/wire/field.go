package wire

import (
	"fmt"
	"math"
	"math/bits"
	"unsafe"
)

// A Role says what a field's number means.
type Role uint8

// The roles of fields.
const (
	Bool Role = iota
	Int
	Float
	Angle
	Timer  // the tick at which it runs out
	Ref    // an entity's id
	Player // a player's id
)

// A Field is one number of a struct that travels. On the wire and in a row it
// is a whole number of steps.
type Field struct {
	Name        string   // such as "Pos.X" or "Cells[3]"
	Index       int      // its place in a row
	Path        []string // the parts of Name; an array index is its digits
	Role        Role
	Owner       bool   // sent to the entity's player alone
	Unpredicted bool   // a surprise in it is not a correction
	Snap        bool   // a float that is never blended
	Expires     bool   // a timer at whose end the entity is gone
	Min, Max    int64  // in steps
	Rate        *Field // what the field changes by in a second, or nil

	perUnit float64 // steps in one unit
	slot    slot
}

// Smooth reports whether the field is blended between snapshots.
func (f *Field) Smooth() bool { return f.isFloat() && !f.Snap }

func (f *Field) isFloat() bool { return f.Role == Float || f.Role == Angle }

// unbounded reports whether the field has no range from a tag, so that small
// values should be cheap rather than all values alike.
func (f *Field) unbounded() bool { return f.Role >= Timer }

func (f *Field) bits() int { return bits.Len64(uint64(f.Max - f.Min)) }

// Value returns the field of the struct at base, in the game's units.
func (f *Field) Value(base unsafe.Pointer) float64 {
	if f.isFloat() {
		return *f.slot.float(base)
	}
	return float64(f.slot.load(base))
}

// Steps rounds a value to the field's step. If the value does not fit, ok is
// false and the result is the nearest that does.
func (f *Field) Steps(value float64) (steps int64, ok bool) {
	v := math.Floor(float64(value*f.perUnit) + 0.5)
	switch {
	case f.Role == Angle && math.Abs(v) <= MaxExact:
		return Wrap(int64(v), f.bits()), true
	case v >= float64(f.Min) && v <= float64(f.Max):
		return int64(v), true
	case v > 0:
		return f.Max, false
	case v < 0:
		return f.Min, false
	default:
		return f.Fit(0), false
	}
}

// Fit brings steps into the field's range: angles wrap, and the rest stop at the ends.
func (f *Field) Fit(steps int64) int64 {
	if f.Role == Angle {
		return Wrap(steps, f.bits())
	}
	return min(max(steps, f.Min), f.Max)
}

// Diff returns to less from, the short way round for an angle.
func (f *Field) Diff(to, from int64) int64 {
	if f.Role == Angle {
		return Wrap(to-from, f.bits())
	}
	return to - from
}

// Set sets a smooth field to a value in the game's units.
func (f *Field) Set(base unsafe.Pointer, value float64) { *f.slot.float(base) = value }

// Units returns a number of steps in the game's units.
func (f *Field) Units(steps int64) float64 { return float64(steps) / f.perUnit }

// SetBetween sets a smooth field to a value that lies between steps.
func (f *Field) SetBetween(base unsafe.Pointer, steps int64, extra float64) {
	f.Set(base, (float64(steps)+extra)/f.perUnit)
}

func (f *Field) set(base unsafe.Pointer, steps int64) {
	if f.isFloat() {
		f.Set(base, f.Units(steps))
	} else {
		f.slot.store(base, steps)
	}
}

// A RangeError reports a value that its field cannot carry.
type RangeError struct {
	Field *Field
	Value float64
}

func (e *RangeError) Error() string {
	f := e.Field
	if math.IsNaN(e.Value) || math.IsInf(e.Value, 0) {
		return fmt.Sprintf("field %s is %v: look for a division by zero", f.Name, e.Value)
	}
	return fmt.Sprintf("field %s is %v, outside %v to %v: keep it inside, or widen its net tag",
		f.Name, e.Value, f.Units(f.Min), f.Units(f.Max))
}
