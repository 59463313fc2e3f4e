package main

import (
	"math/bits"
	"slices"

	"github.com/sametick/sametick/internal/wire"
)

// planned is the codec that writes a plan for each batch, and then each entity by it. An entity's
// code depends on no other's, so it can be shared by every client with the same plan and baselines.
type planned struct {
	planner
	discrete discreteCode

	w            wire.Writer
	discreteBits int // written so far
}

func (p *planned) predictorBits() int { return bits.Len(uint(len(p.predictors) - 1)) }

func (p *planned) encode(batches packet) []byte {
	w := &p.w
	w.Truncate(0)
	for _, b := range batches {
		plan := p.choose(b)
		for _, c := range plan {
			w.Bits(uint64(c.predictor), p.predictorBits())
			if w.Count(int64(c.width - exact)); p.flags && c.width != exact {
				w.Bool(c.flagged)
			}
		}
		mark := w.Len()
		listed := !p.discrete.skips(b) || w.Bool(slices.ContainsFunc(b.changes, func(c change) bool { return slices.ContainsFunc(b.discrete, c.touches) }))
		p.discreteBits += w.Len() - mark
		for j, c := range b.changes {
			for i := range plan {
				plan[i].write(w, plan[i].residuals[j])
			}
			if mark = w.Len(); listed {
				p.discrete.write(w, b, c)
			}
			p.discreteBits += w.Len() - mark
		}
	}
	return w.Bytes()
}

func (p *planned) decode(data []byte, batches packet) {
	r := new(wire.NewReader(data))
	for _, b := range batches {
		plan := make([]choice, len(b.smooth))
		for i := range plan {
			c := &plan[i]
			c.predictor, c.width = int(r.Bits(p.predictorBits())), int(r.Count())+exact
			c.flagged = p.flags && c.width != exact && r.Bool()
		}
		listed := !p.discrete.skips(b) || r.Bool()
		for _, c := range b.changes {
			for i, f := range b.smooth {
				c.row[f.Index] = f.Fit(p.predictors[plan[i].predictor](b, f, &c) + unzigzag(plan[i].read(r)))
			}
			if listed {
				p.discrete.read(r, b, c)
			}
		}
	}
}

func (c *choice) write(w *wire.Writer, residual int64) {
	if c.width == exact || c.flagged && !w.Bool(residual != 0) {
		return
	}
	if c.flagged {
		residual--
	}
	if high := residual >> c.width; high < unaryLimit {
		w.Bits(1<<high, int(high)+1)
	} else {
		w.Bits(0, unaryLimit)
		w.Count(high - unaryLimit)
	}
	w.Bits(uint64(residual), c.width)
}

func (c *choice) read(r *wire.Reader) int64 {
	if c.width == exact || c.flagged && !r.Bool() {
		return 0
	}
	var high int64
	for high < unaryLimit && !r.Bool() {
		high++
	}
	if high == unaryLimit {
		high += r.Count()
	}
	residual := high<<c.width | int64(r.Bits(c.width))
	if c.flagged {
		residual++
	}
	return residual
}
