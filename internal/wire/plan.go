package wire

import (
	"cmp"
	"slices"
)

// A Plan says how to guess and to code each field that everyone sees of a kind. It goes once in a
// packet. Rows are then coded apart from each other, so the bits of one serve in any packet with that plan.
type Plan struct {
	schema *Schema
	fields []fieldPlan // the smooth ones, each after its rate
	still  bool        // so few of the other fields have changed that rows list none

	studied, changed int // how many rows, and in how many of those another field had changed
}

type fieldPlan struct {
	guesser
	by   predictor
	form form
	low  int // how many of a residual's bits are written as they are
	// misses counts the rows studied, by the length in bits of each predictor's residual.
	misses [predictors][residualBits + 1]uint8
}

// A form is a way to write a field's residuals.
type form uint8

const (
	dense  form = iota // each one
	sparse             // a flag, and those that are not zero
	exact              // none: all are zero
)

// shortCode bounds, in bits, the codes that Encode gathers.
const shortCode = 20

// NewPlan returns a plan for rows of s, to be filled in after Begin.
func NewPlan(s *Schema) *Plan {
	p := &Plan{schema: s}
	for _, i := range s.visible[Everyone].smooth {
		p.fields = append(p.fields, fieldPlan{guesser: newGuesser(&s.Fields[i])})
	}
	slices.SortStableFunc(p.fields, func(a, b fieldPlan) int { return cmp.Compare(a.field.rates(), b.field.rates()) })
	return p
}

// rates returns how many rates deep a field goes.
func (f *Field) rates() int {
	if f.Rate == nil {
		return 0
	}
	return 1 + f.Rate.rates()
}

// Write writes the plan itself.
func (p *Plan) Write(w *Writer) {
	for i := range p.fields {
		f := &p.fields[i]
		if w.Bool(f.by != line) {
			w.Bool(f.by == curve)
		}
		if !w.Bool(f.form != dense) || !w.Bool(f.form == exact) {
			w.Count(int64(f.low))
		}
	}
	if len(p.schema.visible[Everyone].discrete) > 0 {
		w.Bool(p.still)
	}
}

// Read reads what Write wrote, for rows with a spacing.
func (p *Plan) Read(r *Reader, spacing Spacing) {
	for i := range p.fields {
		f := &p.fields[i]
		f.space(spacing)
		if f.by, f.form = predictor(readOfThree(r)), form(readOfThree(r)); f.form != exact {
			f.low = r.CountUpTo(residualBits)
		}
	}
	p.still = len(p.schema.visible[Everyone].discrete) == 0 || r.Bool()
}

func readOfThree(r *Reader) uint64 {
	if !r.Bool() {
		return 0
	}
	return 1 + r.Bits(1)
}

// Encode writes a row, unless the plan takes a guess to be exact that is not. It reports whether it did, and
// whether the row is stirred: it lists changes although the plan is still, which its reader must be told.
func (p *Plan) Encode(w *Writer, row Row, from *Basis) (ok, stirred bool) {
	mark := w.Len()
	var gathered uint64 // Most codes are short, so they are written a word at a time.
	n := 0
	for i := range p.fields {
		f := &p.fields[i]
		miss := f.miss(f.by, row, from)
		if n > wordBits-shortCode {
			w.Bits(gathered, n)
			gathered, n = 0, 0
		}
		switch {
		case f.form == dense:
		case f.form == exact && miss != 0:
			w.Truncate(mark)
			return false, false
		case f.form == exact:
			continue
		case miss == 0:
			n++
			continue
		default:
			gathered, n, miss = gathered|1<<(n&63), n+1, miss-1
		}
		if high := miss >> (f.low & 63); high < unaryLimit && f.low < shortCode-unaryLimit {
			size := int(high) + 1 + f.low
			gathered, n = gathered|(uint64(miss)<<1|1)<<(high&63)&(1<<(size&63)-1)<<(n&63), n+size
		} else {
			w.Bits(gathered, n)
			w.rice(miss, f.low)
			gathered, n = 0, 0
		}
	}
	w.Bits(gathered, n)
	if stirred = p.still && p.stirs(row, from); stirred || !p.still {
		p.schema.writeChanges(w, p.schema.visible[Everyone].discrete, row, from[0])
	}
	return true, stirred
}

// stirs reports whether a field that is not blended has changed.
func (p *Plan) stirs(row Row, from *Basis) bool {
	for _, i := range p.schema.visible[Everyone].discrete {
		if row[i] != from[0][i] {
			return true
		}
	}
	return false
}

// Decode reads what Encode wrote. On entry the row's other fields are those of the newest of the basis.
func (p *Plan) Decode(r *Reader, row Row, from *Basis, stirred bool) {
	for i := range p.fields {
		f := &p.fields[i]
		var miss int64
		if f.form == dense {
			miss = r.rice(f.low)
		} else if f.form == sparse && r.Bool() {
			miss = r.rice(f.low) + 1
		}
		row[f.index] = f.field.sum(r, f.guess(f.by, row, from), unzigzag(miss))
	}
	if stirred || !p.still {
		p.schema.readChanges(r, p.schema.visible[Everyone].discrete, row)
	}
}
