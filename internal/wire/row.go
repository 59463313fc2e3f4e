package wire

import (
	"math"
	"reflect"
	"unsafe"
)

// Pack rounds the struct at base into row. A value that does not fit is replaced
// by the nearest that does, and the first such is returned as a *RangeError.
func (s *Schema) Pack(row Row, base unsafe.Pointer) error {
	var err error
	for i := range s.Fields {
		f := &s.Fields[i]
		value := f.Value(base)
		steps, ok := f.Steps(value)
		if !ok && err == nil {
			err = &RangeError{f, value}
		}
		row[i] = steps
	}
	return err
}

// Unpack sets the fields of the struct at base from row.
func (s *Schema) Unpack(base unsafe.Pointer, row Row) {
	for i := range s.Fields {
		s.Fields[i].set(base, row[i])
	}
}

// NewFrom returns a new struct made from row.
func (s *Schema) NewFrom(row Row) unsafe.Pointer {
	base := s.New()
	s.Unpack(base, row)
	return base
}

// Box is NewFrom for a caller that wants the game's type.
func (s *Schema) Box(row Row) any { return reflect.NewAt(s.Type, s.NewFrom(row)).Elem().Interface() }

// Clear zeroes the struct at base.
func (s *Schema) Clear(base unsafe.Pointer) { clear(s.Bytes(base)) }

// Copy overwrites one struct with another.
func (s *Schema) Copy(to, from unsafe.Pointer) { copy(s.Bytes(to), s.Bytes(from)) }

// Bytes returns the memory of the struct at base.
func (s *Schema) Bytes(base unsafe.Pointer) []byte { return unsafe.Slice((*byte)(base), s.Type.Size()) }

// Blend overwrites the struct at base with what an audience sees a fraction of
// the way from one row to another. A negative fraction carries the motion on
// past from.
func (s *Schema) Blend(base unsafe.Pointer, audience Audience, from, to Row, fraction float64) {
	s.Clear(base)
	for _, i := range s.visible[audience].discrete {
		s.Fields[i].set(base, from[i])
	}
	for _, i := range s.visible[audience].smooth {
		f := &s.Fields[i]
		f.SetBetween(base, from[i], float64(float64(f.Diff(to[i], from[i]))*fraction))
	}
}

// Same reports whether two rows look alike to an audience.
func (s *Schema) Same(audience Audience, a, b Row) bool {
	for _, i := range s.visible[audience].all {
		if a[i] != b[i] {
			return false
		}
	}
	return true
}

// Akin reports whether two rows differ in no more than where and when: in fields that are blended, and in timers.
func (s *Schema) Akin(a, b Row) bool {
	for i := range s.Fields {
		if f := &s.Fields[i]; !f.Smooth() && f.Role != Timer && a[i] != b[i] {
			return false
		}
	}
	return true
}

// Extrapolate sets guess to where an entity was heading: ahead snapshots past
// newer, given that older lies gap snapshots before it. It uses integers alone,
// so both ends of a connection guess alike.
func (s *Schema) Extrapolate(guess, older, newer Row, gap, ahead int64) {
	copy(guess, newer)
	for _, i := range s.visible[Owner].smooth {
		f := &s.Fields[i]
		guess[i] = f.Fit(newer[i] + f.Diff(newer[i], older[i])*ahead/gap)
	}
}

// Save writes every number of the struct at base without rounding.
func (s *Schema) Save(w *Writer, base unsafe.Pointer) {
	for _, slot := range s.slots {
		w.Bits(uint64(slot.load(base)), 64)
	}
}

// Load reads what Save wrote.
func (s *Schema) Load(r *Reader, base unsafe.Pointer) {
	for _, slot := range s.slots {
		slot.store(base, int64(r.Bits(64)))
	}
}

// Describe writes all that two programs must agree on to exchange the struct.
func (s *Schema) Describe(w *Writer) {
	w.Count(int64(len(s.Fields)))
	for i := range s.Fields {
		f := &s.Fields[i]
		w.Blob([]byte(f.Name))
		w.Count(int64(f.Role))
		w.Bool(f.Owner)
		w.Bool(f.Snap)
		w.Bool(f.Expires)
		if w.Bool(f.Rate != nil) {
			w.Count(int64(f.Rate.Index))
		}
		w.Signed(f.Min)
		w.Signed(f.Max)
		w.Bits(math.Float64bits(f.perUnit), 64)
	}
}
