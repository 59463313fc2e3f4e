package wire

// A Meter counts the bits that a Reader has read for each field.
type Meter map[*Field]int64

// charge counts the bits since a place as a field's.
func (r *Reader) charge(f *Field, from int) {
	if r.Meter != nil {
		r.Meter[f] += int64(r.n - from)
	}
}
