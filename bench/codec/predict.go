package main

import (
	"math"

	"github.com/sametick/sametick/internal/wire"
)

// A predictor guesses one smooth field. It may look at the new value of the field's rate, which is coded first.
type predictor func(b *batch, f *wire.Field, c *change) int64

func hold(_ *batch, f *wire.Field, c *change) int64 { return c.base[0][f.Index] }

// step returns how far a field moved to one baseline from the one before.
func step(f *wire.Field, c *change, to int) int64 {
	return f.Diff(c.base[to][f.Index], c.base[to+1][f.Index])
}

func linear(b *batch, f *wire.Field, c *change) int64 {
	return f.Fit(c.base[0][f.Index] + step(f, c, 0)*int64(b.age)/int64(b.gap))
}

// quadratic follows the parabola through all three baselines.
func quadratic(b *batch, f *wire.Field, c *change) int64 {
	age, gap := int64(b.age), int64(b.gap)
	bend := step(f, c, 0) - step(f, c, 1)
	return f.Fit(c.base[0][f.Index] + (2*step(f, c, 0)*age*gap+bend*age*(age+gap))/(2*gap*gap))
}

// carried moves a field on at the mean of its rate in the newest baseline and its rate now. One with no rate takes the parabola.
func carried(b *batch, f *wire.Field, c *change) int64 {
	if f.Rate == nil {
		return quadratic(b, f, c)
	}
	rate := f.Rate.Units(c.base[0][f.Rate.Index]+c.row[f.Rate.Index]) / 2
	return f.Fit(c.base[0][f.Index] + int64(math.Round(rate*b.seconds/f.Units(1))))
}

func zigzag(v int64) int64 { return v<<1 ^ v>>63 }

func unzigzag(u int64) int64 { return u>>1 ^ -(u & 1) }
