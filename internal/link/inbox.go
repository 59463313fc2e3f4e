package link

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/sametick/sametick/internal/wire"
)

// A chunk is a numbered piece of the stream, as it came.
type chunk struct {
	number int64
	size   int
	data   [maxChunk]byte
}

// An inbox puts chunks back in order, and splits the stream into messages.
type inbox struct {
	maxMessage int
	expected   int64    // the first chunk that is not yet in the stream
	early      []*chunk // those past a gap, in order
	spare      []*chunk
	stream     []byte
	taken      int // how much of the stream has been given out
}

func (in *inbox) read(r *wire.Reader, chunks []chunk) []chunk {
	for r.Bool() {
		chunks = append(chunks, chunk{number: r.Near(in.expected, chunkBits), size: r.CountUpTo(maxChunk)})
		c := &chunks[len(chunks)-1]
		for i := range c.size {
			c.data[i] = byte(r.Bits(8))
		}
		r.Require(c.size > 0 && c.number >= 0 && c.number < in.expected+chunkWindow)
	}
	return chunks
}

func (in *inbox) accept(chunks []chunk) {
	if in.taken > 0 {
		in.stream, in.taken = drop(in.stream, in.taken), 0
	}
	for i := range chunks {
		if c := &chunks[i]; c.number == in.expected {
			in.extend(c)
		} else if c.number > in.expected {
			in.hold(c)
		}
	}
}

// extend adds the expected chunk to the stream, and those that were waiting for it.
func (in *inbox) extend(c *chunk) {
	for used := 0; ; used++ {
		in.stream = append(in.stream, c.data[:c.size]...)
		if in.expected++; used == len(in.early) || in.early[used].number != in.expected {
			in.spare = append(in.spare, in.early[:used]...)
			in.early = slices.Delete(in.early, 0, used)
			return
		}
		c = in.early[used]
	}
}

func (in *inbox) hold(c *chunk) {
	i, held := slices.BinarySearchFunc(in.early, c.number, func(c *chunk, number int64) int { return cmp.Compare(c.number, number) })
	if held {
		return
	}
	if len(in.spare) == 0 {
		in.spare = append(in.spare, new(chunk))
	}
	last := len(in.spare) - 1
	*in.spare[last] = *c
	in.early, in.spare = slices.Insert(in.early, i, in.spare[last]), in.spare[:last]
}

func (in *inbox) next() ([]byte, error) {
	rest := in.stream[in.taken:]
	size, header := binary.Uvarint(rest)
	if header < 0 || size > uint64(in.maxMessage) || header == 0 && len(rest) >= binary.MaxVarintLen64 {
		return nil, fmt.Errorf("a message is over the limit of %d bytes", in.maxMessage)
	}
	end := header + int(size)
	if header == 0 || end > len(rest) {
		return nil, nil
	}
	in.taken += end
	return rest[header:end], nil
}
