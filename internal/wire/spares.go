package wire

import "slices"

// Spares holds rows that are no longer needed, so that a queue of rows stops allocating.
type Spares struct {
	rows []Row
	made int
}

// Copy returns a copy of row, in a spare if there is one.
func (s *Spares) Copy(row Row) Row {
	last := len(s.rows) - 1
	if last < 0 {
		s.made++
		s.rows = slices.Grow(s.rows, s.made) // They may all come back at once.
		return slices.Clone(row)
	}
	spare := s.rows[last][:0]
	s.rows = s.rows[:last]
	return append(spare, row...)
}

// Put takes back a row.
func (s *Spares) Put(row Row) { s.rows = append(s.rows, row) }

// An Arena hands out rows that are all given up at once. A nil one allocates each, to be kept.
type Arena struct{ values Row }

// Row returns a row of zeros for a schema.
func (a *Arena) Row(s *Schema) Row {
	if a == nil {
		return s.NewRow()
	}
	start, end := len(a.values), len(a.values)+len(s.Fields)
	// If this moves the values, the rows that are in use stay good where they were.
	a.values = slices.Grow(a.values, len(s.Fields))[:end]
	clear(a.values[start:])
	return a.values[start:end:end]
}

// Reset takes back every row.
func (a *Arena) Reset() { a.values = a.values[:0] }
