// Package transport moves opaque packets over WebSocket and over WebTransport
// datagrams. It knows nothing of what the packets hold.
//
// A server calls [Listen], serves an HTTP handler, and calls [Accept] from it. A
// client calls [DialWebSocket] or [DialWebTransport]. Each gets a [Conn].
package transport

import (
	"bytes"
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

// A Conn is a connection that carries packets. Send and Close never block and
// may be called from any goroutine; Receive belongs to one goroutine.
type Conn struct {
	carrier carrier
	ordered bool
	done    chan struct{}

	mu     sync.Mutex
	queue  chan []byte
	cutoff *time.Timer // set by Close
}

func newConn(carrier carrier, ordered bool) *Conn {
	c := &Conn{
		carrier: carrier,
		ordered: ordered,
		done:    make(chan struct{}),
		queue:   make(chan []byte, sendQueue),
	}
	go c.writeLoop()
	return c
}

// Send queues a copy of packet. It reports false if the packet was dropped
// instead: the queue is full, the connection is closed, or the packet is longer
// than [MaxPacket].
func (c *Conn) Send(packet []byte) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.cutoff != nil || len(packet) > MaxPacket || len(c.queue) == sendQueue {
		return false
	}
	c.queue <- bytes.Clone(packet)
	return true
}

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
	if c.cutoff == nil {
		c.cutoff = time.AfterFunc(closeLimit, c.carrier.abort)
		close(c.queue)
	}
}

// Done is closed when the connection has ended, at most a second after Close.
func (c *Conn) Done() <-chan struct{} { return c.done }

func (c *Conn) writeLoop() {
	if c.writeQueue() == nil {
		c.carrier.farewell()
	}
	c.carrier.abort()
	c.Close()
	c.cutoff.Stop()
	close(c.done)
}

// writeQueue returns once the queue is closed and empty, or a write fails.
func (c *Conn) writeQueue() error {
	stall := time.AfterFunc(stallLimit, c.carrier.abort)
	stall.Stop()
	for packet := range c.queue {
		stall.Reset(stallLimit)
		err := c.carrier.write(packet)
		stall.Stop()
		if err != nil {
			return err
		}
	}
	return nil
}
