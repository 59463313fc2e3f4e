package wire

import (
	"math"
	"math/bits"
)

const (
	// MaxStudied is the most rows that a plan is made from. More would cost time and choose no better.
	MaxStudied = 48
	// unplannedBits is about what it costs that a row cannot follow the plan.
	unplannedBits = 24
)

// Begin starts the plan afresh, for rows with a spacing. Study and Choose follow.
func (p *Plan) Begin(spacing Spacing) {
	p.studied, p.changed = 0, 0
	for i := range p.fields {
		p.fields[i].space(spacing)
		clear(p.fields[i].misses[:])
	}
}

// Study notes how well each predictor does on a row.
func (p *Plan) Study(row Row, from *Basis) {
	if p.studied++; p.stirs(row, from) {
		p.changed++
	}
	for i := range p.fields {
		f := &p.fields[i]
		for by := range predictors {
			f.misses[by][bits.Len64(uint64(f.miss(by, row, from)))]++
		}
	}
}

// Choose settles on what would have coded the rows that were studied in about the fewest bits.
func (p *Plan) Choose() {
	for i := range p.fields {
		f, least := &p.fields[i], math.MaxInt
		for by := range predictors {
			form, low, cost := cheapest(&f.misses[by], p.studied)
			if by != line {
				cost += halves
			}
			if cost < least {
				f.by, f.form, f.low, least = by, form, low, cost
			}
		}
	}
	// Unless the plan is still, each row pays a bit.
	p.still = true
	each := markBits + 2 // A mark lengthens some residuals too.
	if p.placeMark(); p.marker < 0 {
		each = unplannedBits
	}
	p.still = p.changed*each <= p.studied
	p.placeMark()
}

// halves is the cost of a bit, since the mean length of a code is seldom whole.
const halves = 2

// cheapest returns the best way to write some residuals, given how many there are of each length.
func cheapest(lengths *[residualBits + 1]uint8, count int) (best form, bestLow, least int) {
	zeros := int(lengths[0])
	if zeros == count {
		return exact, 0, 0
	}
	longest := residualBits
	for lengths[longest] == 0 {
		longest--
	}
	least = math.MaxInt
	for low := range longest + 1 {
		// This is what the plan and those that are not zero take, and each zero adds to it.
		cost := halves * (2*bits.Len(uint(low+1)) + (count-zeros)*low)
		for length := 1; length <= longest; length++ {
			cost += int(lengths[length]) * highCost(length-low)
		}
		if all := cost + halves*zeros*(1+low); all < least {
			best, bestLow, least = dense, low, all
		}
		// Leaving zero out shortens the others a little.
		if flagged := cost + halves*(count+1) - (count-zeros)>>low; flagged < least {
			best, bestLow, least = sparse, low, flagged
		}
	}
	return best, bestLow, least
}

// highCost returns about what the high part of a residual takes, if it is some bits long.
func highCost(length int) int {
	if length > 3 {
		return 4*length + 4
	}
	return [...]int{2, 4, 7, 14}[max(length, 0)]
}
