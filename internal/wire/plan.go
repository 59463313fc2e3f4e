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
	still  bool        // so few of the other fields have changed that rows list none, unless they are marked
	marker int         // the field that a mark comes before, or -1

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

const (
	// shortCode bounds, in bits, the codes that Encode gathers.
	shortCode = 20
	// A mark is the code of a residual whose high part is unaryLimit, without its low bits.
	// In the field that it comes before, high parts from there on are written as one more.
	mark, markBits = 1 << unaryLimit, unaryLimit + 1
)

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
	p.placeMark()
}

// placeMark gives the mark to the first dense field, if rows can need one.
func (p *Plan) placeMark() {
	if p.marker = -1; p.still && len(p.schema.visible[Everyone].discrete) > 0 {
		p.marker = slices.IndexFunc(p.fields, func(f fieldPlan) bool { return f.form == dense })
	}
}

func readOfThree(r *Reader) uint64 {
	if !r.Bool() {
		return 0
	}
	return 1 + r.Bits(1)
}

// Encode writes a row, and reports whether it could. It cannot if the plan takes a guess
// to be exact that is not, or is still and has no place to mark a row that has changes.
func (p *Plan) Encode(w *Writer, row Row, from *Basis) bool {
	start, marked := w.Len(), p.still && p.stirs(row, from)
	if marked && p.marker < 0 {
		return false
	}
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
		case i == p.marker:
			if marked {
				w.Bits(gathered|mark<<(n&63), n+markBits)
				gathered, n = 0, 0
			}
			if miss>>f.low >= unaryLimit {
				miss += 1 << f.low
			}
		case f.form == dense:
		case f.form == exact && miss != 0:
			w.Truncate(start)
			return false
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
	if marked || !p.still {
		p.schema.writeChanges(w, p.schema.visible[Everyone].discrete, row, from[0])
	}
	return true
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
func (p *Plan) Decode(r *Reader, row Row, from *Basis) {
	marked := false
	for i := range p.fields {
		f, start := &p.fields[i], r.n
		var miss int64
		switch {
		case i == p.marker:
			if marked = word(r.buf, r.n)&(1<<markBits-1) == mark; marked {
				r.Bits(markBits)
			}
			miss = r.rice(f.low)
			if r.Require(miss>>f.low != unaryLimit); miss>>f.low > unaryLimit {
				miss -= 1 << f.low
			}
		case f.form == dense:
			miss = r.rice(f.low)
		case f.form == sparse && r.Bool():
			miss = r.rice(f.low) + 1
		}
		row[f.index] = f.field.sum(r, f.guess(f.by, row, from), unzigzag(miss))
		r.charge(f.field, start)
	}
	if marked || !p.still {
		p.schema.readChanges(r, p.schema.visible[Everyone].discrete, row)
	}
}
