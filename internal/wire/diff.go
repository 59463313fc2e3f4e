package wire

import "slices"

// Diff returns how each field of a row differs from another's, or nil if none does.
func (s *Schema) Diff(rows *Arena, to, from Row) Row {
	if slices.Equal(to, from) {
		return nil
	}
	diff := rows.Row(s)
	for i := range diff {
		diff[i] = s.Fields[i].Diff(to[i], from[i])
	}
	return diff
}

// Patch adds what Diff returned to a row. A sum that is out of range takes the nearest value in range.
func (s *Schema) Patch(row, diff Row) {
	for i, by := range diff {
		row[i] = s.Fields[i].Fit(row[i] + by)
	}
}

// WriteDiff writes what Diff returned. Fields that are the same cost nothing.
func WriteDiff(w *Writer, diff Row) {
	next := 0
	for i, by := range diff {
		if by != 0 {
			w.Bool(true)
			w.Count(int64(i - next))
			w.Signed(by)
			next = i + 1
		}
	}
	w.Bool(false)
}

// ReadDiff reads what WriteDiff wrote.
func (s *Schema) ReadDiff(rows *Arena, r *Reader) Row {
	diff := rows.Row(s)
	for next := 0; r.Bool(); next++ {
		from := r.n - 1
		r.Require(next < len(diff))
		if next += r.CountUpTo(max(len(diff)-1-next, 0)); !r.Failed() {
			diff[next] = r.Signed()
			r.charge(&s.Fields[next], from)
		}
	}
	return diff
}
