// Package transport moves opaque packets over WebSocket and over WebTransport
// datagrams. It knows nothing of what the packets hold.
//
// A server calls [Listen], serves an HTTP handler, and calls [Accept] from it. A
// client calls [DialWebSocket] or [DialWebTransport]. Each gets a [Conn].
package transport

import (
	"errors"
	"sync"
	"time"
)

// MaxPacket is the longest packet, in bytes, that a [Conn] sends or receives. It
// fits one datagram on any path that QUIC accepts.
const MaxPacket = 1150

const (
	// sendQueue holds two of a room's longest bursts to one client. More would only
	// add delay.
	sendQueue = 64

	// stallLimit is how long one write may wait for a peer that does not read. It
	// outlasts a tunnel or a paused process.
	stallLimit = 10 * time.Second

	// closeLimit bounds the flush and farewell of Close, so that a peer cannot hold
	// up a server's shutdown.
	closeLimit = time.Second
)

// ErrTooLong is returned by [Conn.Receive] when the peer sends more than
// [MaxPacket] bytes at once.
var ErrTooLong = errors.New("the peer sent a packet longer than transport.MaxPacket")

// A carrier is one protocol's way of moving packets. All but abort may block, and
// abort unblocks them.
type carrier interface {
	read() ([]byte, error)
	write(packet []byte) error
	farewell()
	abort()
}

// An outlet stands between a sender, who may not be kept waiting, and a carrier.
type outlet interface {
	// put takes a copy of a packet if there is room. It may keep it until flush.
	put(packet []byte) bool
	flush()
	// finish delivers what was put, and the farewell. Nothing is put after it.
	finish()
}

// A Conn is a connection that carries packets. Send, Queue, Flush and Close never
// block and may be called from any goroutine; Receive belongs to one goroutine.
type Conn struct {
	carrier carrier
	outlet  outlet
	ordered bool
	done    chan struct{}

	mu     sync.Mutex
	closed bool
}

// newConn returns a connection with a goroutine that waits on the carrier's writes.
func newConn(carrier carrier, ordered bool) *Conn {
	c := &Conn{carrier: carrier, ordered: ordered, done: make(chan struct{})}
	c.outlet = newQueue(carrier, c.Close)
	return c
}

// Send sends a copy of packet, in the background if it cannot go at once. It reports
// false if the packet was dropped instead: too much is waiting, the connection is
// closed, or the packet is longer than [MaxPacket].
func (c *Conn) Send(packet []byte) bool {
	taken := c.Queue(packet)
	c.Flush()
	return taken
}

// Queue is like Send, but the packet may wait for the next Flush, Send or Close.
// A server's WebSocket writes all that has waited with one system call.
func (c *Conn) Queue(packet []byte) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return !c.closed && len(packet) <= MaxPacket && c.outlet.put(packet)
}

// Flush sends what Queue has kept.
func (c *Conn) Flush() { c.outlet.flush() }

// Ordered reports whether every packet that Send accepts arrives, in order, for
// as long as the connection lives.
func (c *Conn) Ordered() bool { return c.ordered }

// Receive waits for the next packet, which the caller may keep. After an error
// the connection is closed.
func (c *Conn) Receive() ([]byte, error) {
	packet, err := c.carrier.read()
	if err == nil && len(packet) > MaxPacket {
		err = ErrTooLong
	}
	if err != nil {
		c.Close()
		return nil, err
	}
	return packet, nil
}

// Close sends what is queued and then ends the connection, in the background.
func (c *Conn) Close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.closed {
		c.closed = true
		go c.end()
	}
}

func (c *Conn) end() {
	cutoff := time.AfterFunc(closeLimit, c.carrier.abort)
	c.outlet.finish()
	cutoff.Stop()
	c.carrier.abort()
	close(c.done)
}

// Done is closed when the connection has ended, at most a second after Close.
func (c *Conn) Done() <-chan struct{} { return c.done }
