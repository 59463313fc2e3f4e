package wire

import (
	"fmt"
	"math"
	"slices"
	"unsafe"
)

// linkRates points each field at the one that its tag names as its rate.
func (c compiler) linkRates() error {
	for i := range c.Fields {
		f := &c.Fields[i]
		name := c.rates[f.Name]
		if name == "" {
			continue
		}
		j := slices.IndexFunc(c.Fields, func(other Field) bool { return other.Name == name })
		if j < 0 {
			return fmt.Errorf("field %s has the rate %s, and there is no such field: name an exported one beside it, of the same shape",
				f.Name, name)
		}
		switch f.Rate = &c.Fields[j]; {
		case !f.Smooth() || !f.Rate.Smooth() || f.Rate.Role == Angle:
			return fmt.Errorf("field %s has the rate %s: make both a float64 without snap, and the rate no angle", f.Name, name)
		case f.Rate.Owner && !f.Owner:
			return fmt.Errorf("field %s goes to everyone, but its rate %s does not: drop the rate's owner tag", f.Name, name)
		}
	}
	for _, f := range c.Fields {
		if f.Rate != nil && f.Rate.Rate != nil && f.Rate.Rate.Rate != nil {
			return fmt.Errorf("field %s has rates more than two deep, or in a circle: go no further than an acceleration", f.Name)
		}
	}
	return nil
}

// A Course is where a smooth field is going, in the game's units and seconds.
type Course struct{ Value, Rate, Acceleration float64 }

// Course returns where a row says that the field is going.
func (f *Field) Course(row Row) Course {
	c := Course{Value: f.Units(row[f.Index])}
	if f.Rate != nil {
		rate := f.Rate.Course(row)
		c.Rate, c.Acceleration = rate.Value, rate.Rate
	}
	return c
}

// After returns the value and its rate some seconds on.
func (c Course) After(seconds float64) (value, rate float64) {
	gain := float64(c.Acceleration * seconds)
	return c.Value + float64((c.Rate+float64(gain/2))*seconds), c.Rate + gain
}

// Carry sets the fields of the struct at base to a row, moved on by its rates for some seconds.
func (s *Schema) Carry(base unsafe.Pointer, row Row, seconds float64) {
	s.Unpack(base, row)
	for _, i := range s.visible[Owner].smooth {
		if f := &s.Fields[i]; f.Rate != nil {
			value, _ := f.Course(row).After(seconds)
			f.Set(base, value)
		}
	}
}

// Expiry returns the tick at which a row's entity is gone.
func (s *Schema) Expiry(row Row) int64 {
	tick := int64(math.MaxInt64)
	for i := range s.Fields {
		if s.Fields[i].Expires {
			tick = min(tick, row[i])
		}
	}
	return tick
}

// ShiftTimers moves the end of each of a row's running timers by some ticks. One
// that would end at or before tick 0 becomes the zero timer.
func (s *Schema) ShiftTimers(row Row, ticks int64) {
	for i := range s.Fields {
		row[i] = s.Fields[i].shifted(row[i], ticks)
	}
}

func (f *Field) shifted(steps, ticks int64) int64 {
	if f.Role == Timer && steps != 0 {
		return f.Fit(steps + ticks)
	}
	return steps
}

// WriteAt writes a whole row for a reader who knows a tick, with each timer as the ticks that it has left then.
func (s *Schema) WriteAt(w *Writer, row Row, tick int64) {
	for i := range s.Fields {
		f := &s.Fields[i]
		f.writeWhole(w, f.shifted(row[i], -tick))
	}
}

// ReadAt reads what WriteAt wrote. A timer that had run out is the zero timer.
func (s *Schema) ReadAt(rows *Arena, r *Reader, tick int64) Row {
	row := rows.Row(s)
	s.ReadWhole(r, Owner, row)
	s.ShiftTimers(row, tick)
	return row
}
