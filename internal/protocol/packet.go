// Package protocol lays out what servers and clients say to each other: the
// bodies of packets, and reliable messages. docs/protocol.md specifies it.
package protocol

import (
	"time"

	"github.com/sametick/sametick/internal/wire"
)

const (
	// Version changes with any change to the format. The link's header, Hello's
	// first field and Bye never change, so that any two versions can part politely.
	Version = 1
	// InputTimeout is how long the server goes on with a player's last input.
	InputTimeout = 250 * time.Millisecond
	// MaxLead is how far ahead of the server a client may run.
	MaxLead = 2 * time.Second
	// Recap is how far before its checkpoint a resumed room sends events again, in case they never arrived.
	Recap = time.Second
	// RedoSpan is how long after its checkpoint an event can be the repeat of one that was taken back.
	RedoSpan = 3 * time.Second

	// CounterBits is how much of a tick, a snapshot number or a time in milliseconds travels.
	CounterBits = 16
	bodyBits    = 2
	reasonBits  = 4
)

// A Body says what follows the link's header.
type Body uint8

// The bodies of packets.
const (
	Empty  Body = iota
	Stream      // input going up, or a part of a snapshot going down
	Parting
)

// Write starts a body.
func (b Body) Write(w *wire.Writer) { w.Bits(uint64(b), bodyBits) }

// ReadBody reads what Body.Write wrote.
func ReadBody(r *wire.Reader) Body {
	b := Body(r.Bits(bodyBits))
	r.Require(b <= Parting)
	return b
}

// A Reason says why a connection ends.
type Reason uint8

// The reasons for parting.
const (
	Closed   Reason = iota // by the server, which says why in words
	Mismatch               // the two ends were built from different games
	Left                   // by the player
	Moved                  // the room goes on elsewhere, and the words say where
)

const (
	// ByeCopies is how often a Bye is sent, since nobody stays for its ack.
	ByeCopies = 3
	// MaxByeText bounds the words of a Bye, in bytes, so that it fits one packet.
	MaxByeText = 500
)

// A Bye is the body of the last packets on a connection.
type Bye struct {
	Reason Reason
	Text   string
}

// Write writes the whole body.
func (b Bye) Write(w *wire.Writer) {
	Parting.Write(w)
	w.Bits(uint64(b.Reason), reasonBits)
	w.Blob([]byte(cut(b.Text, MaxByeText)))
}

// ReadBye reads the rest of a Parting body.
func ReadBye(r *wire.Reader) Bye { return Bye{Reason(r.Bits(reasonBits)), readText(r)} }

// A SnapshotHead comes before the entities of a Stream body going down.
type SnapshotHead struct {
	Number int64
	// Lag is the most, in milliseconds, by which the server's clock was past a
	// client's stamp when the stamp arrived. It covers the time since the last
	// snapshot, and Echoed is false if no stamp came then.
	Lag    int64
	Echoed bool
}

// Write starts the body.
func (h SnapshotHead) Write(w *wire.Writer) {
	Stream.Write(w)
	w.Bits(uint64(h.Number), CounterBits)
	if w.Bool(h.Echoed) {
		w.Bits(uint64(h.Lag), CounterBits)
	}
}

// ReadSnapshotHead reads what follows the body's type. Only the low bits of Lag are set.
func ReadSnapshotHead(r *wire.Reader, near int64) SnapshotHead {
	h := SnapshotHead{Number: r.Near(near, CounterBits), Echoed: r.Bool()}
	if h.Echoed {
		h.Lag = int64(r.Bits(CounterBits))
	}
	return h
}
