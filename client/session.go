package client

import (
	"errors"
	"fmt"
	"time"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/link"
	"github.com/sametick/sametick/internal/protocol"
)

// Packets cost a server more than bytes do, so a client with nothing new to say is sparing.
const (
	// quietInterval is the longest between packets. On a lossy link it is
	// lossyInterval, so that two can be lost within protocol.InputTimeout.
	quietInterval = 95 * time.Millisecond
	lossyInterval = 60 * time.Millisecond
	// Once eagerAck bytes have come unacked, fresher baselines save more than an ack costs.
	// An ordered connection needs none for that: its server counts on all that it has sent.
	eagerAck = 512
)

// maxLoad bounds the entities and waiting events that a server can make a client hold. A host is a stranger's machine.
// An honest one stays within it, though a client keeps the entities of a full room for a while after they are replaced.
const maxLoad = 3 * core.MaxEntities

var errOverloaded = fmt.Errorf("the server sent more than the limit of %d entities and events at once", maxLoad)

// A session is one connection to the server.
type session struct {
	client  *Client
	link    *link.Link[int64] // a packet's note is the uplink's count of changes
	packet  link.Packet
	updates protocol.UpdateReader
	match   *match // nil until the server's welcome
	ordered bool
	heard   time.Duration
	lost    bool // the server had been silent for too long at the last Poll
	sent    time.Duration
	unacked int // bytes received since a packet was last sent

	moved      bool // the server has said that the room goes on elsewhere
	directions string
}

func newSession(now time.Duration, c *Client, conn Conn) *session {
	s := &session{client: c, ordered: conn.Ordered(), heard: now, sent: now - quietInterval}
	s.link = link.New(now, conn, link.MaxMessage, func(count int64) {
		if s.match != nil {
			s.match.uplink.delivered(count)
		}
	})
	// An empty link has room for a hello.
	_ = s.link.Queue(protocol.Encode(c.game, protocol.Hello{Version: protocol.Version, Game: c.game.Hash()}))
	return s
}

// Receive takes a packet from the server, and does not keep it. Call it as the
// packet arrives, since its timing sets the client's clocks. A malformed packet is
// counted and has no other effect.
func (c *Client) Receive(now time.Duration, packet []byte) {
	if !c.live() {
		return
	}
	c.stats.BytesDown += int64(len(packet))
	c.stats.PacketsDown++
	if err := c.session.receive(now, packet); err != nil && !errors.Is(err, link.ErrStale) {
		c.stats.Malformed++
	}
	if c.live() {
		c.session.flush(now)
	}
}

func (s *session) receive(now time.Duration, packet []byte) error {
	if err := s.link.Open(&s.packet, packet); err != nil {
		return err
	}
	var head protocol.SnapshotHead
	var bye protocol.Bye
	r, m := &s.packet.Body, s.match
	r.Meter = s.client.meter(r.Left())
	body := protocol.ReadBody(r)
	switch body {
	case protocol.Stream:
		if r.Require(m != nil); r.Failed() {
			break
		}
		if head = protocol.ReadSnapshotHead(r, m.latest()); !m.receiver.Wants(head.Number) && !r.Failed() {
			return link.ErrStale
		}
		if !m.receiver.Read(r, head.Number) && !r.Failed() {
			return link.ErrStale
		}
	case protocol.Parting:
		bye = protocol.ReadBye(r)
	case protocol.Empty:
	}
	if err := r.Close(); err != nil {
		return err
	}

	s.link.Accept(now, &s.packet)
	s.heard, s.lost = now, false
	if !s.ordered {
		s.unacked += len(packet)
	}
	s.takeMessages(now)
	switch body {
	case protocol.Stream:
		s.client.timeGap(now)
		if m.takeSnapshot(now, head, s.packet.Settled); head.Echoed && s.packet.Newest {
			s.link.Took(now, m.timing.lag)
		}
	case protocol.Parting:
		if bye.Reason == protocol.Moved {
			s.moved, s.directions = true, bye.Text
		} else {
			s.client.ended, s.client.err = true, errorOf(bye)
		}
	case protocol.Empty:
	}
	if s.match != nil && s.match.load() > maxLoad {
		s.part(now, protocol.Bye{Reason: protocol.Left})
		s.client.ended, s.client.err = true, errOverloaded
	}
	return nil
}

func (c *Client) timeGap(now time.Duration) {
	if c.stats.Snapshots > 0 {
		c.stats.LongestGap = max(c.stats.LongestGap, now-c.lastSnapshot)
	}
	c.lastSnapshot = now
}

func errorOf(bye protocol.Bye) error {
	if bye.Reason == protocol.Mismatch {
		return fmt.Errorf("%w: %s", ErrMismatch, bye.Text)
	}
	if bye.Reason == protocol.Left {
		return nil
	}
	return errors.New(bye.Text)
}

func (s *session) takeMessages(now time.Duration) {
	for c := s.client; ; {
		data, err := s.link.Next()
		if err != nil {
			c.ended, c.err = true, err
		}
		if data == nil {
			return
		}
		if !s.read(now, data) {
			c.stats.Malformed++
		}
	}
}

// read acts on the bytes of a message, and reports whether it is well formed and a server may send it now.
func (s *session) read(now time.Duration, data []byte) bool {
	// Updates come with every snapshot, so they are read into the same memory each time.
	if s.match != nil && protocol.TopicUpdates.Holds(data) {
		s.updates.Meter = s.client.meter(8 * len(data))
		news, err := s.updates.Decode(s.client.game, data)
		return err == nil && s.client.takeUpdates(s.match, news)
	}
	var near int64
	if s.match != nil {
		near = s.match.latest()
	}
	message, err := protocol.DecodeMetered(s.client.game, data, near, s.client.meter(8*len(data)))
	return err == nil && (s.client.hearExplanation(message, len(data)) || s.take(now, message))
}

// take acts on a message other than updates, and reports whether a server may send it now.
func (s *session) take(now time.Duration, message protocol.Message) bool {
	if s.match == nil {
		welcome, ok := message.(protocol.Welcome)
		if ok {
			s.match = newMatch(now, s.client, welcome, s.link)
			s.sent = now - quietInterval
		}
		return ok
	}
	switch message := message.(type) {
	case protocol.Seat:
		return s.match.seat(message)
	case protocol.Directions:
		s.directions = message.Text
		return true
	case protocol.Chat:
		return s.client.hear(s.match, message)
	case protocol.Events:
		fitted := s.match.takeEvents(message)
		return s.client.takeAnswers(message) && fitted
	}
	return false
}

// flush sends a packet if there is a reason to.
func (s *session) flush(now time.Duration) {
	interval := quietInterval
	if s.link.Repeats() > 0 {
		interval = lossyInterval
	}
	m := s.match
	if m != nil {
		if m.checkIdle(now); m.drawn {
			s.client.before = nil // It holds all the entities of the last connection.
		}
	}
	since := now - s.sent
	if since < interval && s.unacked < eagerAck && s.link.Due(now) == 0 && (m == nil || !m.uplink.urgent(since)) {
		return
	}
	if since < quietInterval && s.link.Credit(now) <= 0 {
		if m != nil && s.link.Rate() > 0 {
			m.timing.stint = narrowMargin
		}
		return
	}
	var note int64
	if w := s.link.Begin(now, link.RidingRoom); m != nil {
		note = m.uplink.write(w, now)
	} else {
		protocol.Empty.Write(w)
	}
	s.client.stats.BytesUp += int64(s.link.Send(now, note))
	s.client.stats.PacketsUp++
	s.sent, s.unacked = now, 0
}

func (s *session) part(now time.Duration, bye protocol.Bye) {
	for range protocol.ByeCopies {
		bye.Write(s.link.Begin(now, 0))
		s.client.stats.BytesUp += int64(s.link.Send(now, 0))
		s.client.stats.PacketsUp++
	}
}
