package wire

import "math"

// A Basis is three earlier rows of an entity, the newest first. One that is lacking repeats the one before it.
type Basis [3]Row

// A Spacing says how far apart a row and those of its Basis lie.
type Spacing struct {
	// Gaps are in snapshots: from the row back to the newest, and on to each older one, or 0 if that is lacking.
	Gaps [3]int64
	// Seconds is the length of the first gap.
	Seconds float64
}

// A predictor is a way to guess a field.
type predictor uint8

const (
	line predictor = iota // it goes on as it last changed
	hold                  // it stays
	// curve follows the mean of the field's rate then and now, or if it has none, the parabola through all three rows.
	curve
	predictors
)

const (
	// A guess is worked out in integers, so that both ends agree, with this many bits of fraction.
	fractionBits = 16
	// maxFactor keeps the sum of two products of a factor and a difference from overflowing.
	maxFactor = 1 << 28
)

// A guesser is one smooth field, in the form that is quickest to guess with.
type guesser struct {
	field     *Field
	index     int
	rate      int   // the index of its rate, or -1
	spare     uint8 // the high bits that a difference of angles drops
	low, high int64 // the bounds of a guess
	factors   [predictors][2]int64
}

func newGuesser(f *Field) guesser {
	g := guesser{field: f, index: f.Index, rate: -1, low: f.Min, high: f.Max}
	if f.Role == Angle {
		g.spare, g.low, g.high = uint8(64-f.bits()), math.MinInt64, math.MaxInt64
	}
	if f.Rate != nil {
		g.rate = f.Rate.Index
	}
	return g
}

// space works out what each predictor multiplies by.
func (g *guesser) space(s Spacing) {
	ahead, gap, earlier := s.Gaps[0], s.Gaps[1], s.Gaps[2]
	g.factors = [predictors][2]int64{}
	if gap > 0 {
		g.factors[line][0] = min(ahead<<fractionBits/gap, maxFactor)
	}
	switch f := g.field; {
	case f.Rate != nil:
		g.factors[curve][0] = int64(min(f.perUnit/f.Rate.perUnit*s.Seconds*(1<<(fractionBits-1)), maxFactor))
	case earlier > 0:
		bend := ahead * (ahead + gap) << fractionBits / (gap + earlier)
		g.factors[curve] = [2]int64{min(g.factors[line][0]+bend/gap, maxFactor), -min(bend/earlier, maxFactor)}
	default:
		g.factors[curve] = g.factors[line]
	}
}

func (g *guesser) wrap(diff int64) int64 { return diff << (g.spare & 63) >> (g.spare & 63) }

// guess returns what a predictor expects of the field. The row must have the field's rate already.
func (g *guesser) guess(by predictor, row Row, from *Basis) int64 {
	newest, factors := from[0][g.index], &g.factors[by]
	var move int64
	switch {
	case by != curve:
		move = factors[0] * g.wrap(newest-from[1][g.index])
	case g.rate >= 0:
		move = factors[0] * (row[g.rate] + from[0][g.rate])
	default:
		older := from[1][g.index]
		move = factors[0]*g.wrap(newest-older) + factors[1]*g.wrap(older-from[2][g.index])
	}
	return min(max(newest+(move+1<<(fractionBits-1))>>fractionBits, g.low), g.high)
}

// miss returns the zigzag form of how far a row is from a predictor's guess.
func (g *guesser) miss(by predictor, row Row, from *Basis) int64 {
	return zigzag(g.wrap(row[g.index] - g.guess(by, row, from)))
}
