package main

import "bytes"

const (
	// A probability is in parts of 1<<oddsBits.
	oddsBits = 16
	// memory is about how many bits a context remembers, once it has seen that many.
	memory = 60
	// leastOdds keeps either bit possible.
	leastOdds = 64
	// The coder keeps its range above this, by shifting out a byte at a time.
	leastRange = 1 << 24
)

// A context learns how likely a bit is to be set. The zero value has seen none, and expects either.
type context struct {
	lean int32 // the probability of a 1, less a half
	seen int32
}

// split returns the part of a range that stands for a 1.
func (c *context) split(span uint32) uint32 { return span >> oddsBits * uint32(c.lean+1<<(oddsBits-1)) }

func (c *context) learn(bit bool) {
	target := int32(1<<(oddsBits-1) - leastOdds)
	if !bit {
		target = -target
	}
	c.lean += (target - c.lean) / (c.seen + 3)
	c.seen = min(c.seen+1, memory)
}

// A rangeCoder codes one bit in a context and returns it. A decoder ignores the bit that it is given, so one
// function can describe a format for both directions.
type rangeCoder interface {
	code(c *context, bit bool) bool
}

type rangeEncoder struct {
	out       []byte
	low, span uint32
}

func (e *rangeEncoder) reset() { *e = rangeEncoder{out: e.out[:0], span: 1<<32 - 1} }

func (e *rangeEncoder) code(c *context, bit bool) bool {
	if ones := c.split(e.span); bit {
		e.span = ones
	} else {
		e.raise(ones)
		e.span -= ones
	}
	for ; e.span < leastRange; e.span <<= 8 {
		e.out = append(e.out, byte(e.low>>24))
		e.low <<= 8
	}
	c.learn(bit)
	return bit
}

// raise adds to the low end of the range, and carries into the bytes already written.
func (e *rangeEncoder) raise(by uint32) {
	if e.low += by; e.low >= by {
		return
	}
	for i := len(e.out) - 1; ; i-- {
		if e.out[i]++; e.out[i] != 0 {
			return
		}
	}
}

// finish returns the fewest bytes that, followed by zeros, make a number inside the range.
func (e *rangeEncoder) finish() []byte {
	if -e.low < e.span {
		e.raise(-e.low)
	} else {
		e.raise(-e.low % leastRange)
		e.out = append(e.out, byte(e.low>>24))
	}
	return bytes.TrimRight(e.out, "\x00")
}

type rangeDecoder struct {
	in           []byte
	offset, span uint32 // offset is how far into the range the coded number lies
}

func newRangeDecoder(in []byte) *rangeDecoder {
	d := &rangeDecoder{in: in, span: 1<<32 - 1}
	for range 4 {
		d.shift()
	}
	return d
}

func (d *rangeDecoder) shift() {
	if d.offset <<= 8; len(d.in) > 0 {
		d.offset |= uint32(d.in[0])
		d.in = d.in[1:]
	}
}

func (d *rangeDecoder) code(c *context, _ bool) bool {
	ones := c.split(d.span)
	bit := d.offset < ones
	if bit {
		d.span = ones
	} else {
		d.offset, d.span = d.offset-ones, d.span-ones
	}
	for ; d.span < leastRange; d.span <<= 8 {
		d.shift()
	}
	c.learn(bit)
	return bit
}
