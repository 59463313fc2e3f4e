package main

import (
	"math"
	"math/bits"
)

const (
	// unaryLimit is how far a Rice code counts before a code for large numbers takes over.
	unaryLimit = 4
	// exact is the width of a field whose guess is right for every entity of a batch.
	exact = -1
)

// A choice is how one smooth field is coded in one batch.
type choice struct {
	predictor int
	width     int  // the Rice parameter, or exact
	flagged   bool // a bit says whether the residual is 0, and only others are coded
	residuals []int64
}

// A planner tries every predictor and width for each field of a batch, and chooses what takes the fewest bits.
type planner struct {
	predictors []predictor
	flags      bool // whether a field may be flagged

	plan  []choice
	trial []int64
}

// choose returns a choice for each smooth field. They are good until the next call.
func (p *planner) choose(b *batch) []choice {
	for len(p.plan) < len(b.smooth) {
		p.plan = append(p.plan, choice{})
	}
	for i, f := range b.smooth {
		best, least := &p.plan[i], math.MaxInt
		for index, guess := range p.predictors {
			p.trial = p.trial[:0]
			for j := range b.changes {
				c := &b.changes[j]
				p.trial = append(p.trial, zigzag(f.Diff(c.row[f.Index], guess(b, f, c))))
			}
			if width, flagged, size := p.fit(p.trial); size < least {
				least = size
				*best, p.trial = choice{index, width, flagged, p.trial}, best.residuals
			}
		}
	}
	return p.plan[:len(b.smooth)]
}

// fit returns the best code for some residuals, and the bits that they then take.
func (p *planner) fit(residuals []int64) (width int, flagged bool, least int) {
	var all int64
	for _, r := range residuals {
		all |= r
	}
	if all == 0 {
		return exact, false, 0
	}
	least = math.MaxInt
	for k := range bits.Len64(uint64(all)) {
		plain := countBits(int64(k - exact))
		sparse := plain + len(residuals)
		for _, r := range residuals {
			if plain += riceBits(r, k); p.flags && r != 0 {
				sparse += riceBits(r-1, k)
			}
		}
		if plain < least {
			width, flagged, least = k, false, plain
		}
		if p.flags && sparse < least {
			width, flagged, least = k, true, sparse
		}
	}
	return width, flagged, least
}

func countBits(v int64) int { return 2*bits.Len64(uint64(v+1)) - 1 }

func riceBits(r int64, k int) int {
	if high := r >> k; high >= unaryLimit {
		return unaryLimit + countBits(high-unaryLimit) + k
	}
	return int(r>>k) + 1 + k
}
