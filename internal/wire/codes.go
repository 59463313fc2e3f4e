package wire

import "math/bits"

// Codes holds up to 64 numbered strings of bits end to end, to be copied into many packets.
type Codes struct {
	Writer
	starts [65]int32 // where each starts, and so where the one before it ends
}

// Mark makes what has been written from start on into a code, with a higher number than the last.
func (c *Codes) Mark(number, start int) {
	c.starts[number], c.starts[number+1] = int32(start), int32(c.n)
}

// Fitting returns as many of the codes in a mask, from the lowest on, as take at most room bits.
func (c *Codes) Fitting(mask uint64, room int) uint64 {
	for rest := mask; rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros64(rest)
		if room -= int(c.starts[i+1] - c.starts[i]); room < 0 {
			return mask &^ rest
		}
	}
	return mask
}

// Gathered holds short codes that are on their way to a writer, so that it is given a word at a time.
type Gathered struct {
	bits uint64
	n    int
}

// Flush writes what is held.
func (g *Gathered) Flush(w *Writer) {
	w.Bits(g.bits, g.n)
	*g = Gathered{}
}

// Gather writes the codes in a mask to w by way of g, and returns how many bits they are. Neighbours go at once.
func (c *Codes) Gather(g *Gathered, w *Writer, mask uint64) (total int) {
	gathered, n := g.bits, g.n
	for mask != 0 {
		past := mask + mask&-mask // The carry runs through the lowest neighbours.
		from, to := int(c.starts[bits.TrailingZeros64(mask)]), int(c.starts[bits.TrailingZeros64(past)])
		size := to - from
		if mask, total = mask&past, total+size; n+size > wordBits {
			w.Bits(gathered, n)
			gathered, n = 0, 0
		}
		if size <= wordBits {
			gathered |= c.word(from) & (1<<(size&63) - 1) << (n & 63)
			n += size
		} else {
			w.Copy(&c.Writer, from, to)
		}
	}
	g.bits, g.n = gathered, n
	return total
}
