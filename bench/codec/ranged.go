package main

import (
	"math/bits"
	"slices"
)

// ranged is the codec that passes a plan and its Rice codes through a range coder, with a context for each bit's place.
// A fresh context costs one bit, so it starts out level with the plain codes and then learns how they are skewed.
type ranged struct {
	planner
	keep bool // contexts last from packet to packet, which takes a transport that loses and reorders none

	encoder rangeEncoder
	models  map[*layout]*model
}

// A model holds the contexts of one kind.
type model struct {
	smooth   []smoothModel
	more     [2]context // whether another discrete field has changed: the first, and the rest
	skip     numberModel
	discrete []numberModel
}

type smoothModel struct {
	predictor, width numberModel
	byWidth          [36]struct {
		unary [unaryLimit]context
		low   [4]context // the highest of the low bits, for as long as all before were 0
	}
	escape numberModel
}

// A numberModel holds the contexts for the length of an exponential Golomb code.
type numberModel [16]context

func newRanged(keep bool) *ranged {
	return &ranged{planner: planner{predictors: []predictor{hold, linear}}, keep: keep, models: map[*layout]*model{}}
}

func (r *ranged) model(l *layout) *model {
	m := r.models[l]
	if m == nil {
		m = &model{smooth: make([]smoothModel, len(l.smooth)), discrete: make([]numberModel, len(l.discrete))}
		r.models[l] = m
	} else if !r.keep {
		clear(m.smooth)
		clear(m.discrete)
		*m = model{smooth: m.smooth, discrete: m.discrete}
	}
	return m
}

func (r *ranged) encode(batches packet) []byte {
	r.encoder.reset()
	for _, b := range batches {
		m, plan := r.model(b.layout), r.choose(b)
		m.codePlan(&r.encoder, plan, len(r.predictors))
		for j, c := range b.changes {
			for i := range plan {
				m.smooth[i].codeResidual(&r.encoder, plan[i].width, plan[i].residuals[j])
			}
			m.codeDiscrete(&r.encoder, b, c)
		}
	}
	return r.encoder.finish()
}

func (r *ranged) decode(data []byte, batches packet) {
	d := newRangeDecoder(data)
	for _, b := range batches {
		m, plan := r.model(b.layout), make([]choice, len(b.smooth))
		m.codePlan(d, plan, len(r.predictors))
		for j := range b.changes {
			c := &b.changes[j]
			for i, f := range b.smooth {
				c.row[f.Index] = f.Fit(r.predictors[plan[i].predictor](b, f, c) + unzigzag(m.smooth[i].codeResidual(d, plan[i].width, 0)))
			}
			m.codeDiscrete(d, b, *c)
		}
	}
}

func (m *model) codePlan(rc rangeCoder, plan []choice, predictors int) {
	for i := range plan {
		c, s := &plan[i], &m.smooth[i]
		c.predictor = int(codeUnary(rc, s.predictor[:predictors-1], int64(c.predictor)))
		c.width = int(s.width.code(rc, int64(c.width-exact))) + exact
	}
}

func (s *smoothModel) codeResidual(rc rangeCoder, width int, residual int64) int64 {
	if width == exact {
		return 0
	}
	contexts := &s.byWidth[width]
	v := codeUnary(rc, contexts.unary[:], residual>>width)
	if v == unaryLimit {
		v += s.escape.code(rc, max(residual>>width-unaryLimit, 0))
	}
	for i := range width {
		c := &context{}
		if v == 0 && i < len(contexts.low) {
			c = &contexts.low[i]
		}
		v = appendBit(rc, c, v, residual>>(width-1-i))
	}
	return v
}

// codeDiscrete lists the discrete fields that changed. It also sets them, for a decoder.
func (m *model) codeDiscrete(rc rangeCoder, b *batch, c change) {
	for next := 0; next < len(b.discrete); next++ {
		skip := slices.IndexFunc(b.discrete[next:], c.touches)
		if !rc.code(&m.more[min(next, 1)], skip >= 0) {
			return
		}
		next += int(m.skip.code(rc, int64(max(skip, 0))))
		f := b.discrete[next]
		was := c.base[0][f.Index]
		c.row[f.Index] = f.Fit(was + unzigzag(m.discrete[next].code(rc, zigzag(f.Diff(c.row[f.Index], was)))))
	}
}

func (m *numberModel) code(rc rangeCoder, v int64) int64 {
	length, n := bits.Len64(uint64(v+1))-1, 0
	for rc.code(&m[min(n, len(m)-1)], n < length) {
		n++
	}
	coded := int64(1)
	for n--; n >= 0; n-- {
		coded = appendBit(rc, &context{}, coded, (v+1)>>n)
	}
	return coded - 1
}

// codeUnary codes v, or the number of contexts if that is less.
func codeUnary(rc rangeCoder, contexts []context, v int64) (n int64) {
	for n < int64(len(contexts)) && rc.code(&contexts[n], n < v) {
		n++
	}
	return n
}

// appendBit codes the lowest bit of from, and appends it to v.
func appendBit(rc rangeCoder, c *context, v, from int64) int64 {
	if rc.code(c, from&1 == 1) {
		return v<<1 | 1
	}
	return v << 1
}
