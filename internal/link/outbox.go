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
	// keptBuffer bounds the memory that a stream holds on to after a burst.
	keptBuffer = 16 << 10
)

// ErrBacklog reports that the other end has fallen too far behind.
var ErrBacklog = errors.New("too many reliable messages are waiting")

// An outChunk is a piece of the stream that has been sent.
type outChunk struct {
	number  int64
	at      int64 // how many bytes have ever come before it
	size    int
	packets [2]int64 // the last two that carried it
	sentAt  time.Duration
}

func (c *outChunk) due(now time.Duration, q *Quality) bool {
	once := c.packets[1] == 0
	return now-c.sentAt >= q.resendAfter() || once && now > c.sentAt && (c.size <= smallChunk || q.Hurried) && q.Repeats() > 1
}

type outbox struct {
	stream  []byte // from the oldest chunk that is unacked, or earlier
	dropped int64  // how many bytes came before that
	uncut   int    // how many at its end are in no chunk yet
	cut     int64  // how many chunks there have been
	unacked []outChunk
}

func (o *outbox) queue(message []byte) error {
	if len(message) > MaxMessage {
		return fmt.Errorf("a message of %d bytes is over the limit of %d", len(message), MaxMessage)
	}
	if o.uncut+len(message) > MaxBacklog {
		return ErrBacklog
	}
	before := len(o.stream)
	o.stream = append(binary.AppendUvarint(o.stream, uint64(len(message))), message...)
	o.uncut += len(o.stream) - before
	return nil
}

func (o *outbox) canCut() bool {
	return o.uncut > 0 && (len(o.unacked) == 0 || o.cut-o.unacked[0].number < chunkWindow)
}

func (o *outbox) due(now time.Duration, q *Quality) int {
	size := 0
	for i := range o.unacked {
		if c := &o.unacked[i]; c.due(now, q) {
			size += c.size + chunkHeader
		}
	}
	if o.canCut() {
		size += o.uncut + chunkHeader
	}
	return size
}

func (o *outbox) write(w *wire.Writer, now time.Duration, packet int64, room int, q *Quality) {
	carried := 0
	carry := func(c *outChunk) {
		w.Bool(true)
		w.Bits(uint64(c.number), chunkBits)
		w.Blob(o.stream[c.at-o.dropped:][:c.size])
		c.packets, c.sentAt = [2]int64{packet, c.packets[0]}, now
		room -= c.size + chunkHeader
		carried++
	}
	for i := range o.unacked {
		if c := &o.unacked[i]; c.size+chunkHeader <= room && c.due(now, q) {
			carry(c)
		}
	}
	for o.canCut() && room > chunkHeader {
		size := min(o.uncut, maxChunk, room-chunkHeader)
		o.unacked = append(o.unacked, outChunk{number: o.cut, at: o.dropped + int64(len(o.stream)-o.uncut), size: size})
		o.uncut -= size
		o.cut++
		carry(&o.unacked[len(o.unacked)-1])
	}
	w.Bool(false)
	w.Bool(o.uncut == 0 && carried == len(o.unacked))
}

func (o *outbox) arrive(packet int64) {
	o.unacked = slices.DeleteFunc(o.unacked, func(c outChunk) bool {
		return c.packets[0] == packet || c.packets[1] == packet
	})
	done := len(o.stream) - o.uncut
	if len(o.unacked) > 0 {
		done = int(o.unacked[0].at - o.dropped)
	}
	// Waiting until half is done with means that a long backlog is not moved for each ack.
	if done > 0 && done >= len(o.stream)/2 {
		o.stream, o.dropped = drop(o.stream, done), o.dropped+int64(done)
	}
}

// drop returns a buffer without its first bytes. It lets go of a large one that is left empty.
func drop(buffer []byte, n int) []byte {
	if n == len(buffer) && cap(buffer) > keptBuffer {
		return nil
	}
	return buffer[:copy(buffer, buffer[n:])]
}
