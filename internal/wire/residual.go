package wire

import "math/bits"

const (
	// unaryLimit is how far a residual's high part is counted out bit by bit
	// before a code for large numbers takes over.
	unaryLimit = 4
	// residualBits holds the zigzag form of any difference within a smooth field's range.
	residualBits = 35
	// A field of up to shortBits that has changed is written whole, which is shorter than most differences.
	shortBits = 8
)

// rice writes a residual as a count of its high part, and then its low bits as they are.
func (w *Writer) rice(residual int64, low int) {
	high := residual >> low
	if high < unaryLimit {
		w.Bits((uint64(residual)<<1|1)<<high, int(high)+1+low)
		return
	}
	w.Bits(0, unaryLimit)
	w.Count(high - unaryLimit)
	w.Bits(uint64(residual), low)
}

func (r *Reader) rice(low int) int64 {
	high := int64(bits.TrailingZeros64(word(r.buf, r.n) | 1<<unaryLimit))
	if high < unaryLimit {
		return high<<low | int64(r.Bits(int(high)+1+low)>>(high+1))
	}
	r.Bits(unaryLimit)
	high += r.Count()
	if r.Require(high < 1<<residualBits>>low); r.failed {
		return 0
	}
	return high<<low | int64(r.Bits(low))
}

// sum adds a difference that was read to a value of the field, and fails if that leaves its range.
func (f *Field) sum(r *Reader, steps, diff int64) int64 {
	fitted := f.Fit(steps + diff)
	r.Require(fitted == steps+diff || f.Role == Angle)
	return fitted
}

// writeChanges lists those of some fields that differ between two rows. Fields that are not
// blended change seldom, so a large array of them costs no more than a small one.
func (s *Schema) writeChanges(w *Writer, fields []int, row, before Row) {
	next := 0
	for at, i := range fields {
		if row[i] == before[i] {
			continue
		}
		if w.Bool(true); next < len(fields)-1 {
			w.Count(int64(at - next))
		}
		switch f := &s.Fields[i]; {
		case f.Role == Bool:
		case f.bits() <= shortBits:
			w.Bits(uint64(row[i]-f.Min), f.bits())
		default:
			w.Signed(f.Diff(row[i], before[i]))
		}
		next = at + 1
	}
	if next < len(fields) {
		w.Bool(false)
	}
}

// readChanges reads what writeChanges wrote into the row that was before.
func (s *Schema) readChanges(r *Reader, fields []int, row Row) {
	for next := 0; next < len(fields) && r.Bool(); next++ {
		from := r.n - 1
		if next < len(fields)-1 {
			next += r.CountUpTo(len(fields) - 1 - next)
		}
		f := &s.Fields[fields[next]]
		switch {
		case f.Role == Bool:
			row[f.Index] ^= 1
		case f.bits() <= shortBits:
			row[f.Index] = f.sum(r, f.Min, int64(r.Bits(f.bits())))
		default:
			row[f.Index] = f.sum(r, row[f.Index], r.Signed())
		}
		r.charge(f, from)
	}
}
