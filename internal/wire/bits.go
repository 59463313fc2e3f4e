// Package wire turns tagged structs into rows of integers, and rows into bits.
package wire

import (
	"encoding/binary"
	"errors"
	"math/bits"
	"slices"
)

// ErrMalformed reports bits that no Writer would have produced.
var ErrMalformed = errors.New("malformed packet")

// maxNumberBits keeps every decoded number small enough to add to another
// without overflow.
const maxNumberBits = 60

// A Writer packs bits into bytes, least significant bit first.
type Writer struct {
	buf []byte
	n   int
}

// Len returns the number of bits written.
func (w *Writer) Len() int { return w.n }

// Bytes returns what was written, padded with zeros. The next write may change it.
func (w *Writer) Bytes() []byte { return w.buf }

// Truncate takes back everything after the first n bits.
func (w *Writer) Truncate(n int) {
	w.n = n
	w.buf = w.buf[:(n+7)/8]
	if used := n % 8; used != 0 {
		w.buf[n/8] &= 1<<used - 1
	}
}

// Bits writes the low n bits of v.
func (w *Writer) Bits(v uint64, n int) {
	const room = 9 // 64 bits that start inside a byte
	at, used := w.n>>3, uint(w.n&7)
	if cap(w.buf) < at+room {
		w.buf = slices.Grow(w.buf, room+at-len(w.buf))
	}
	v &= 1<<uint(n) - 1
	to := w.buf[at : at+room]
	binary.LittleEndian.PutUint64(to, uint64(to[0])&(1<<used-1)|v<<used)
	to[8] = byte(v >> 1 >> (63 - used))
	w.n += n
	w.buf = w.buf[:(w.n+7)>>3]
}

// Copy writes the bits that another writer holds from one place up to another.
func (w *Writer) Copy(other *Writer, from, to int) {
	for ; from < to; from += wordBits {
		w.Bits(other.word(from), min(to-from, wordBits))
	}
}

// word may read past what has been written, which is quicker than stopping there.
func (w *Writer) word(at int) uint64 { return word(w.buf[:cap(w.buf)], at) }

// wordBits is how many bits word is sure to return.
const wordBits = 56

// word returns the bits from a place on, with zeros past the end.
func word(buf []byte, at int) uint64 {
	if buf = buf[at>>3:]; len(buf) >= 8 {
		return binary.LittleEndian.Uint64(buf) >> (at & 7)
	}
	var v uint64
	for i, b := range buf {
		v |= uint64(b) << (8 * i)
	}
	return v >> (at & 7)
}

// Bool writes one bit and returns it, so that a flag can guard what follows.
func (w *Writer) Bool(b bool) bool {
	if b {
		w.Bits(1, 1)
	} else {
		w.Bits(0, 1)
	}
	return b
}

// Count writes a number that is not negative, in fewer bits the smaller it is.
// This is the exponential Golomb code.
func (w *Writer) Count(v int64) {
	u := uint64(v) + 1
	n := bits.Len64(u) - 1
	if n < 32 {
		w.Bits(1<<n|u<<(n+1), 2*n+1)
		return
	}
	w.Bits(1<<n, n+1)
	w.Bits(u, n)
}

// Signed writes any number, in fewer bits the nearer it is to zero.
func (w *Writer) Signed(v int64) { w.Count(zigzag(v)) }

// Blob writes a length and that many bytes.
func (w *Writer) Blob(b []byte) {
	w.Count(int64(len(b)))
	for _, c := range b {
		w.Bits(uint64(c), 8)
	}
}

// Align pads with zeros to a whole byte, so that what follows has the same bytes wherever it stands.
func (w *Writer) Align() { w.n = len(w.buf) * 8 }

// A Reader unpacks what a Writer packed. After the first failure it returns
// zeros, so a caller need only check once, at the end.
type Reader struct {
	Meter Meter // may be nil

	buf    []byte
	n      int
	failed bool
}

// NewReader reads from data.
func NewReader(data []byte) Reader { return Reader{buf: data} }

// Require marks the input as malformed unless ok.
func (r *Reader) Require(ok bool) { r.failed = r.failed || !ok }

// Failed reports whether anything read so far was malformed.
func (r *Reader) Failed() bool { return r.failed }

// Close returns ErrMalformed unless all went well and only padding is left.
func (r *Reader) Close() error {
	if left := r.Left(); left >= 8 || r.Bits(left) != 0 || r.failed {
		return ErrMalformed
	}
	return nil
}

// Left returns how many bits have yet to be read.
func (r *Reader) Left() int { return len(r.buf)*8 - r.n }

// Bits reads n bits.
func (r *Reader) Bits(n int) uint64 {
	r.Require(n <= r.Left())
	if r.failed {
		return 0
	}
	v := word(r.buf, r.n)
	if n > wordBits {
		v = v&(1<<wordBits-1) | word(r.buf, r.n+wordBits)<<wordBits
	}
	r.n += n
	return v & (1<<n - 1)
}

// Bool reads one bit.
func (r *Reader) Bool() bool {
	if r.Require(r.Left() > 0); r.failed {
		return false
	}
	r.n++
	return r.buf[(r.n-1)>>3]>>((r.n-1)&7)&1 == 1
}

// Count reads what Writer.Count wrote.
func (r *Reader) Count() int64 {
	v := word(r.buf, r.n)
	if n := bits.TrailingZeros64(v); 2*n < min(wordBits, r.Left()) && !r.failed {
		r.n += 2*n + 1
		return int64(1<<n|v>>(n+1)&(1<<n-1)) - 1
	}
	n := 0
	for !r.Bool() {
		n++
		r.Require(n <= maxNumberBits)
		if r.failed {
			return 0
		}
	}
	return int64(1<<n|r.Bits(n)) - 1
}

// CountUpTo reads a count and fails if it is above limit.
func (r *Reader) CountUpTo(limit int) int {
	v := r.Count()
	r.Require(v <= int64(limit))
	if r.failed {
		return 0
	}
	return int(v)
}

// Signed reads what Writer.Signed wrote.
func (r *Reader) Signed() int64 { return unzigzag(r.Count()) }

// Blob reads what Writer.Blob wrote. It never allocates more than the input holds.
func (r *Reader) Blob() []byte {
	b := make([]byte, r.CountUpTo(r.Left()/8))
	for i := range b {
		b[i] = byte(r.Bits(8))
	}
	return b
}

// Align reads what Writer.Align wrote.
func (r *Reader) Align() { r.Require(r.Bits(-r.n&7) == 0) }

// Rest aligns the reader, and returns the bytes that it has yet to read.
func (r *Reader) Rest() []byte {
	r.Align()
	return r.buf[r.n/8:]
}

// Near reads the low n bits of a counter and returns the full value that is
// closest to expected. Counters are 64 bits everywhere but on the wire.
func (r *Reader) Near(expected int64, n int) int64 {
	return expected + Wrap(int64(r.Bits(n))-expected, n)
}

// Wrap reduces v to a signed number of n bits: the short way round a circle.
func Wrap(v int64, n int) int64 { return v << (64 - n) >> (64 - n) }

func zigzag(v int64) int64 { return v<<1 ^ v>>63 }

func unzigzag(u int64) int64 { return u>>1 ^ -(u & 1) }
