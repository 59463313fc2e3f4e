package wire

// Spares holds rows that are no longer needed, so that a queue of rows stops allocating.
type Spares struct{ rows []Row }

// Copy returns a copy of row, in a spare if there is one.
func (s *Spares) Copy(row Row) Row {
	var spare Row
	if last := len(s.rows) - 1; last >= 0 {
		spare, s.rows = s.rows[last][:0], s.rows[:last]
	}
	return append(spare, row...)
}

// Put takes back a row.
func (s *Spares) Put(row Row) { s.rows = append(s.rows, row) }
