// Package link numbers the packets of one connection, learns which of them
// arrived, and carries reliable messages inside them.
package link

import (
	"errors"
	"math/bits"
	"slices"
	"time"

	"github.com/sametick/sametick/internal/wire"
)

const (
	// MaxPacket fits in one datagram of every transport, on any path that QUIC runs over.
	MaxPacket = 1100
	// AckWindow is how many packets before the newest an ack reports on. A packet
	// that is overtaken by more could never be acked, and is dropped.
	AckWindow = 64
	// maxInFlight bounds what is remembered while no acks come. Older packets count as lost.
	maxInFlight = 1024

	numberBits = 16
	// Up to maxListedGaps missing packets are cheaper to list than to send as a mask.
	maxListedGaps = 8
	gapBits       = 6
)

// ErrStale reports a packet that is well formed but of no use: a duplicate, or too late.
var ErrStale = errors.New("stale packet")

// A Sender carries packets to the other end.
type Sender interface {
	// Send must neither block nor keep the packet. It reports whether it took it.
	Send(packet []byte) bool
	// Ordered reports whether every packet taken arrives, in order, as over a WebSocket.
	Ordered() bool
}

// A Conn is a [Sender] that a room can end.
type Conn interface {
	Sender
	// Close ends the connection, after trying to deliver what it took.
	Close()
}

// A Link is one end of a connection. Each packet is sent with a note, which is
// handed back once the packet is known to arrive.
type Link[Note any] struct {
	Quality
	// LastAck is when the other end last showed that it hears this one.
	LastAck time.Duration

	conn      Sender
	delivered func(Note)
	out       wire.Writer
	outbox    outbox
	inbox     inbox
	pace      pace

	sent              int64         // the number of the last packet sent
	acked             int64         // the highest number that was acked
	sentAt, ackedAt   time.Duration // when those two were sent
	burst, ackedBurst int           // the bytes that left in the same moment as each, up to its end
	// bytesPassed of all the bytesSent have arrived or been overtaken.
	bytesSent, bytesPassed int64
	inFlight               []flight[Note]

	newest  int64         // the highest number received
	heard   time.Duration // when that came
	missing uint64        // bit i is set if packet newest-1-i has not come
}

type flight[Note any] struct {
	number         int64
	at             time.Duration
	size, burst    int
	upTo           int64 // the bytes sent, with this packet
	note           Note
	arrived, rated bool
}

// New starts a link that accepts reliable messages of up to maxMessage bytes.
func New[Note any](now time.Duration, conn Sender, maxMessage int, delivered func(Note)) *Link[Note] {
	return &Link[Note]{
		Quality: newQuality(conn.Ordered()), LastAck: now, pace: pace{gauge: gauge{cut: cut{at: now}}}, sentAt: now, heard: now,
		conn: conn, delivered: delivered, inbox: inbox{maxMessage: maxMessage},
	}
}

// Queue adds a reliable message, to ride in the next packets.
func (l *Link[Note]) Queue(message []byte) error { return l.outbox.queue(message) }

// Due returns how many bytes of reliable messages are waiting for a packet.
func (l *Link[Note]) Due(now time.Duration) int { return l.outbox.due(now, &l.Quality) }

// Begin starts a packet with up to room bytes of reliable messages. The caller
// adds a body, keeping within MaxPacket, and calls Send.
func (l *Link[Note]) Begin(now time.Duration, room int) *wire.Writer {
	l.sent++
	w := &l.out
	w.Truncate(0)
	w.Bits(uint64(l.sent), numberBits)
	w.Bits(uint64(l.newest), numberBits)
	gaps := min(bits.OnesCount64(l.missing), maxListedGaps+1)
	w.Count(int64(gaps))
	if gaps > maxListedGaps {
		w.Bits(l.missing, AckWindow)
	} else {
		for rest := l.missing; rest != 0; rest &= rest - 1 {
			w.Bits(uint64(bits.TrailingZeros64(rest)), gapBits)
		}
	}
	l.outbox.write(w, now, l.sent, room, &l.Quality)
	return w
}

// Send sends the packet that Begin started, and returns the bytes that the connection took.
func (l *Link[Note]) Send(now time.Duration, note Note) int {
	if !l.conn.Send(l.out.Bytes()) {
		return 0
	}
	if len(l.inFlight) == maxInFlight {
		l.inFlight = slices.Delete(l.inFlight, 0, maxInFlight/4)
	}
	size := len(l.out.Bytes())
	l.pace.spend(now, now-l.sentAt, size)
	if now > l.sentAt {
		l.burst = 0
	}
	l.sentAt, l.bytesSent, l.burst = now, l.bytesSent+int64(size), l.burst+size
	l.inFlight = append(l.inFlight, flight[Note]{number: l.sent, at: now, size: size, burst: l.burst, upTo: l.bytesSent, note: note})
	if l.ordered {
		l.arrive(&l.inFlight[len(l.inFlight)-1])
	}
	return size
}

// Quiet returns how long it is since a packet was sent.
func (l *Link[Note]) Quiet(now time.Duration) time.Duration { return now - l.sentAt }

// Held returns how long it is since the packet came that the next one sent will ack.
func (l *Link[Note]) Held(now time.Duration) time.Duration { return now - l.heard }

func (l *Link[Note]) arrive(f *flight[Note]) {
	f.arrived = true
	l.outbox.arrive(f.number)
	l.delivered(f.note)
}

// A Packet has been opened but has had no effect yet.
type Packet struct {
	// Body reads what the sender added.
	Body wire.Reader
	// Settled says that accepting the packet completes every message queued before it was sent.
	Settled bool
	// Newest says that no later packet has come.
	Newest bool
	// Acks says, once it is accepted, that it acked a later packet than any before it.
	Acks bool

	number, ack int64
	missing     uint64
	chunks      []chunk
}

// Open reads a packet's header into p. It changes nothing in the link, so that a
// packet whose body turns out to be bad is never half applied.
func (l *Link[Note]) Open(p *Packet, data []byte) error {
	*p = Packet{Body: wire.NewReader(data), chunks: p.chunks[:0]}
	r := &p.Body
	p.number, p.ack = r.Near(l.newest, numberBits), r.Near(l.sent, numberBits)
	r.Require(len(data) <= MaxPacket && p.number > 0 && p.ack >= 0 && p.ack <= l.sent)
	if gaps := r.CountUpTo(maxListedGaps + 1); gaps > maxListedGaps {
		p.missing = r.Bits(AckWindow)
	} else {
		for range gaps {
			p.missing |= 1 << r.Bits(gapBits)
		}
	}
	p.chunks = l.inbox.read(r, p.chunks)
	p.Settled, p.Newest = r.Bool(), p.number > l.newest
	switch behind := l.newest - p.number; {
	case r.Failed():
		return wire.ErrMalformed
	case behind == 0, behind > 0 && l.missing>>(behind-1)&1 == 0:
		return ErrStale
	}
	return nil
}

// Accept takes in an opened packet, which the next one sent will ack.
func (l *Link[Note]) Accept(now time.Duration, p *Packet) {
	if ahead := p.number - l.newest; ahead > 0 {
		l.newest, l.heard, l.missing = p.number, now, l.missing<<ahead|(1<<(ahead-1)-1)
	} else {
		l.missing &^= 1 << (-ahead - 1)
	}
	l.inbox.accept(p.chunks)

	l.takeAck(now, p)
	if p.ack > l.acked {
		l.acked, l.LastAck = p.ack, now
	}
}

// takeAck learns what has arrived, and forgets the packets of which there is no more to learn.
func (l *Link[Note]) takeAck(now time.Duration, p *Packet) {
	kept, i := 0, 0
	for ; i < len(l.inFlight) && l.inFlight[i].number <= p.ack; i++ {
		f := &l.inFlight[i]
		behind := p.ack - f.number
		if behind == 0 && p.ack > l.acked {
			l.timeAck(now - f.at)
			l.ackedAt, l.ackedBurst, l.bytesPassed, p.Acks = f.at, f.burst, max(l.bytesPassed, f.upTo), true
		}
		came := !f.arrived && behind <= AckWindow && (behind == 0 || p.missing>>(behind-1)&1 == 0)
		if came {
			l.arrive(f)
		}
		if came || l.ordered && f.number > l.acked {
			l.pace.round.delivered += f.size
		}
		if !f.rated && behind >= reorderSpan {
			f.rated = true
			l.rate(f.arrived)
		}
		if behind <= AckWindow && (!f.arrived || !f.rated) {
			l.inFlight[kept] = *f
			kept++
		}
	}
	l.inFlight = slices.Delete(l.inFlight, kept, i)
}

// Next returns the next reliable message, or nil if none is complete. It is good
// until the next Accept. After an error the link is of no more use.
func (l *Link[Note]) Next() ([]byte, error) { return l.inbox.next() }
