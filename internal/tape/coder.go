package tape

import "math/bits"

const (
	// A chance is in 65,536ths. None comes nearer to certainty than leastChance, so a byte stands for at most about 700 bits.
	evenChance, leastChance = 1 << 15, 1 << 9
	// settled is how many bits it takes for odds to move at their slowest.
	settled = 15
	// smallLength is the length up to which every bit of a number has odds of its own.
	smallLength = 5
)

// odds learn how likely a bit is to be 1. They start even.
type odds struct {
	lean int16 // from evenChance
	seen uint8
}

// A model learns what some numbers tend to be.
type model struct {
	nonzero, negative odds
	longer            [64]odds               // by the length so far
	small             [1 << smallLength]odds // by the length and the bits so far
}

// A coder is a binary arithmetic coder that runs either way. Each method takes what is to be
// written, and returns that or else what was read, so the format is spelled out only once.
type coder struct {
	low, high, code uint32
	data            []byte // written so far, or yet to be read
	reading, failed bool
}

func newEncoder() coder { return coder{high: 1<<32 - 1} }

func newDecoder(data []byte) coder {
	c := coder{high: 1<<32 - 1, data: data, reading: true}
	for range 4 {
		c.take()
	}
	return c
}

func (c *coder) take() {
	if len(c.data) == 0 {
		c.failed = true
		return
	}
	c.code, c.data = c.code<<8|uint32(c.data[0]), c.data[1:]
}

// finish returns all that was written.
func (c *coder) finish() []byte {
	return append(c.data, byte(c.low>>24), byte(c.low>>16), byte(c.low>>8), byte(c.low))
}

func (c *coder) bit(o *odds, one bool) bool {
	chance := int32(o.lean) + evenChance
	middle := c.low + uint32(uint64(c.high-c.low)*uint64(chance)>>16)
	if c.reading {
		one = c.code <= middle
	}
	pace := bits.Len8(o.seen + 1)
	if one {
		c.high, chance = middle, chance+(2*evenChance-leastChance-chance)>>pace
	} else {
		c.low, chance = middle+1, chance-(chance-leastChance)>>pace
	}
	o.lean, o.seen = int16(chance-evenChance), min(o.seen+1, settled)
	for c.low>>24 == c.high>>24 {
		if c.reading {
			c.take()
		} else {
			c.data = append(c.data, byte(c.low>>24))
		}
		c.low, c.high = c.low<<8, c.high<<8|0xff
	}
	return one
}

func (c *coder) number(m *model, v int64) int64 {
	if !c.bit(&m.nonzero, v != 0) {
		return 0
	}
	size := uint64(max(v, -v))
	negative, length := c.bit(&m.negative, v < 0), 1
	for whole := bits.Len64(size); length < 64 && c.bit(&m.longer[length], length < whole); {
		length++
	}
	known := uint64(1)
	for left := length - 2; left >= 0; left-- {
		o := &odds{}
		if length <= smallLength {
			o = &m.small[1<<(length-1)+known]
		}
		if known <<= 1; c.bit(o, size>>left&1 == 1) {
			known++
		}
	}
	if negative {
		return -int64(known)
	}
	return int64(known)
}
