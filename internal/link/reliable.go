package link

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/sametick/sametick/internal/wire"
)

// Reliable messages form one stream of bytes, each behind its length. The stream
// is cut into numbered chunks, and a chunk is sent until a packet with it is acked.
const (
	// MaxMessage bounds one reliable message.
	MaxMessage = 1 << 20
	// MaxBacklog bounds what may wait for an end that does not keep up.
	MaxBacklog = 4 * MaxMessage
	// RidingRoom is the least room that Begin must be given for any chunk to fit.
	// It leaves space in the packet for the largest entity.
	RidingRoom = maxChunk + chunkHeader
	// FullRoom is the room in a packet that has next to no body.
	FullRoom = MaxPacket - 24

	maxChunk    = 224
	chunkHeader = 4
	chunkBits   = 12
	// chunkWindow bounds the chunks in flight. That paces a long message, and
	// bounds what a receiver holds while it waits for a gap to fill.
	chunkWindow = 256
	// On a lossy link, chunks up to smallChunk bytes go twice without waiting for a timeout.
	smallChunk = 96
)

// ErrBacklog reports that the other end has fallen too far behind.
var ErrBacklog = errors.New("too many reliable messages are waiting")

type chunk struct {
	number int64
	data   []byte
}

type outChunk struct {
	chunk
	packets [2]int64 // the last two that carried it
	sentAt  time.Duration
}

func (c *outChunk) due(now time.Duration, q *Quality) bool {
	once := c.packets[1] == 0
	return now-c.sentAt >= q.resendAfter() || once && now > c.sentAt && (len(c.data) <= smallChunk || q.Hurried) && q.Repeats() > 1
}

type outbox struct {
	uncut   []byte
	cut     int64 // how many chunks there have been
	unacked []outChunk
}

func (o *outbox) queue(message []byte) error {
	if len(message) > MaxMessage {
		return fmt.Errorf("a message of %d bytes is over the limit of %d", len(message), MaxMessage)
	}
	if len(o.uncut)+len(message) > MaxBacklog {
		return ErrBacklog
	}
	o.uncut = append(binary.AppendUvarint(o.uncut, uint64(len(message))), message...)
	return nil
}

func (o *outbox) canCut() bool {
	return len(o.uncut) > 0 && (len(o.unacked) == 0 || o.cut-o.unacked[0].number < chunkWindow)
}

func (o *outbox) due(now time.Duration, q *Quality) int {
	size := 0
	for i := range o.unacked {
		if c := &o.unacked[i]; c.due(now, q) {
			size += len(c.data) + chunkHeader
		}
	}
	if o.canCut() {
		size += len(o.uncut) + chunkHeader
	}
	return size
}

func (o *outbox) write(w *wire.Writer, now time.Duration, packet int64, room int, q *Quality) {
	carried := 0
	carry := func(c *outChunk) {
		w.Bool(true)
		w.Bits(uint64(c.number), chunkBits)
		w.Blob(c.data)
		c.packets, c.sentAt = [2]int64{packet, c.packets[0]}, now
		room -= len(c.data) + chunkHeader
		carried++
	}
	for i := range o.unacked {
		if c := &o.unacked[i]; len(c.data)+chunkHeader <= room && c.due(now, q) {
			carry(c)
		}
	}
	for o.canCut() && room > chunkHeader {
		size := min(len(o.uncut), maxChunk, room-chunkHeader)
		o.unacked = append(o.unacked, outChunk{chunk: chunk{o.cut, o.uncut[:size:size]}})
		o.uncut = o.uncut[size:]
		o.cut++
		carry(&o.unacked[len(o.unacked)-1])
	}
	w.Bool(false)
	w.Bool(len(o.uncut) == 0 && carried == len(o.unacked))
}

func (o *outbox) arrive(packet int64) {
	o.unacked = slices.DeleteFunc(o.unacked, func(c outChunk) bool {
		return c.packets[0] == packet || c.packets[1] == packet
	})
}

type inbox struct {
	maxMessage int
	expected   int64            // the first chunk that is not yet in the stream
	early      map[int64][]byte // chunks past a gap
	stream     []byte
}

func (in *inbox) read(r *wire.Reader, chunks []chunk) []chunk {
	for r.Bool() {
		c := chunk{r.Near(in.expected, chunkBits), r.Blob()}
		r.Require(len(c.data) > 0 && len(c.data) <= maxChunk && c.number >= 0 && c.number < in.expected+chunkWindow)
		chunks = append(chunks, c)
	}
	return chunks
}

func (in *inbox) accept(chunks []chunk) {
	for _, c := range chunks {
		if c.number < in.expected {
			continue
		}
		if in.early == nil {
			in.early = map[int64][]byte{}
		}
		in.early[c.number] = c.data
	}
	for data := in.early[in.expected]; data != nil; data = in.early[in.expected] {
		in.stream = append(in.stream, data...)
		delete(in.early, in.expected)
		in.expected++
	}
}

func (in *inbox) next() ([]byte, error) {
	size, header := binary.Uvarint(in.stream)
	if header < 0 || size > uint64(in.maxMessage) || header == 0 && len(in.stream) >= binary.MaxVarintLen64 {
		return nil, fmt.Errorf("a message is over the limit of %d bytes", in.maxMessage)
	}
	end := header + int(size)
	if header == 0 || end > len(in.stream) {
		return nil, nil
	}
	message := in.stream[header:end]
	in.stream = in.stream[end:]
	return message, nil
}
