package wire

import "math/bits"

const (
	// meanShift is the number of fraction bits in a field's running mean.
	meanShift = 4
	// A field's mean is the plain one of its first residuals in a packet, and from
	// then on forgets 1 part in 1<<memoryShift with each.
	memoryShift = 3
)

// WriteWhole writes a row so that it can be read with no earlier state.
func (s *Schema) WriteWhole(w *Writer, audience Audience, row Row) {
	for _, i := range s.visible[audience].all {
		s.Fields[i].writeWhole(w, row[i])
	}
}

func (f *Field) writeWhole(w *Writer, steps int64) {
	if f.unbounded() {
		w.Count(steps)
	} else {
		w.Bits(uint64(f.Fit(steps)-f.Min), f.bits())
	}
}

// ReadWhole reads what WriteWhole wrote. Fields hidden from the audience are zero.
func (s *Schema) ReadWhole(r *Reader, audience Audience, row Row) {
	clear(row)
	for _, i := range s.visible[audience].all {
		f, from := &s.Fields[i], r.n
		if f.unbounded() {
			row[i] = r.Count()
		} else {
			row[i] = int64(r.Bits(f.bits())) + f.Min
		}
		r.Require(row[i] <= f.Max)
		r.charge(f, from)
	}
}

// ReadRow is ReadWhole into a new row.
func (s *Schema) ReadRow(r *Reader, audience Audience) Row {
	row := s.NewRow()
	s.ReadWhole(r, audience, row)
	return row
}

// A Coder writes rows as differences from a guess. It learns how wrong the
// guesses for each smooth field tend to be, and sizes that field's code to suit.
// Both ends reset it for each packet, so that packets decode independently.
type Coder struct {
	schema *Schema
	means  []mean // by field
}

type mean struct{ value, count int64 }

// NewCoder returns a coder for rows of s.
func NewCoder(s *Schema) Coder { return Coder{s, make([]mean, len(s.Fields))} }

// Reset forgets what the coder has learned.
func (c Coder) Reset() { clear(c.means) }

// Write writes row as its difference from guess.
func (c Coder) Write(w *Writer, audience Audience, row, guess Row) {
	set, fields := &c.schema.visible[audience], c.schema.Fields
	for _, i := range set.smooth {
		residual := zigzag(fields[i].Diff(row[i], guess[i]))
		w.rice(residual, c.lowBits(i))
		c.learn(i, residual)
	}
	c.schema.writeChanges(w, set.discrete, row, guess)
}

// Read reads what Write wrote. The row holds the guess on entry.
func (c Coder) Read(r *Reader, audience Audience, row Row) {
	set := &c.schema.visible[audience]
	for _, i := range set.smooth {
		f, from := &c.schema.Fields[i], r.n
		residual := r.rice(c.lowBits(i))
		row[i] = f.sum(r, row[i], unzigzag(residual))
		r.charge(f, from)
		c.learn(i, residual)
	}
	c.schema.readChanges(r, set.discrete, row)
}

// lowBits returns how many of a residual's bits are written as they are.
func (c Coder) lowBits(i int) int { return bits.Len64(uint64(c.means[i].value >> (meanShift + 1))) }

// learn moves a field's mean toward a residual: quickly at first, since a packet
// may hold few rows. Later, one sudden turn must not make the calm entities after
// it dear, so the mean grows by at most a set factor.
func (c Coder) learn(i int, residual int64) {
	m := &c.means[i]
	if m.count++; m.count < 1<<memoryShift {
		m.value += (residual<<meanShift - m.value) / m.count
	} else {
		m.value += (min(residual<<meanShift, 4*m.value+4<<meanShift) - m.value) >> memoryShift
	}
}
