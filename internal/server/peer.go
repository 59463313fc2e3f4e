package server

import (
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/link"
	"github.com/sametick/sametick/internal/protocol"
	"github.com/sametick/sametick/internal/snapshot"
)

// A peer is one connection to a seat.
type peer struct {
	conn    Conn
	seat    *seat
	link    *link.Link[snapshot.Span]
	sender  *snapshot.Sender
	claims  claims
	repairs repairs
	inquiry *inquiry // nil unless it has asked for explanations

	greeted bool  // its hello has been answered
	playing bool  // it has shown that it got the answer
	broken  bool  // to be dropped at the end of the tick
	origin  int64 // the tick in its welcome

	roundTrip time.Duration

	head protocol.SnapshotHead // of the next snapshot
	pacing
	resume      core.ID      // where the last snapshot stopped, if it did not all fit
	pastEvents  int          // how many of the world's unsent events came before it played
	pastUpdates int          // and how many of its updates
	backlog     []core.Event // the journals and the launches as they were then, until they are sent
	answers     []string     // to its requests since the last snapshot
}

// Connect gives a seat a connection, in place of any that it had.
func (s *Server) Connect(now time.Duration, p sametick.Player, conn Conn) error {
	seat := s.placeOf(p)
	if seat == nil {
		return ErrNoSeat
	}
	s.part(now, seat, protocol.Bye{Text: "your seat is now being played from somewhere else"})
	added := &peer{conn: conn, seat: seat, sender: s.history.NewSender(seat.player), resume: 1}
	added.link = link.New(now, conn, protocol.MaxClientMessage, added.sender.Delivered)
	// A lost chunk holds up the inputs of every later tick.
	added.link.Hurried = s.world.Shares()
	added.repairs.pace = link.NewAllowance(now, repairBurst, repairInterval)
	seat.peer, s.peers[conn] = added, added
	s.announce(seat)
	return nil
}

// Disconnect says that a connection has ended. Its seat is held for SeatHold.
// It does nothing for a connection that has been replaced or closed.
func (s *Server) Disconnect(now time.Duration, conn Conn) {
	if p := s.peers[conn]; p != nil {
		s.stats.Disconnects++
		s.hangUp(now, p)
		s.announce(p.seat)
	}
}

// part ends a seat's connection, if it has one, and tells the client not to come back.
func (s *Server) part(now time.Duration, seat *seat, bye protocol.Bye) {
	p := seat.peer
	if p == nil {
		return
	}
	for range protocol.ByeCopies {
		bye.Write(p.link.Begin(now, 0))
		p.link.Send(now, snapshot.Span{})
	}
	s.hangUp(now, p)
}

func (s *Server) hangUp(now time.Duration, p *peer) {
	s.endInquiry(p)
	delete(s.peers, p.conn)
	p.seat.peer = nil
	// A connection that never played does not extend the hold, or reconnecting
	// without playing would keep a seat for ever.
	if p.playing {
		p.seat.heldUntil = now + SeatHold
	}
	p.seat.controls.reset()
	p.conn.Close()
}

func (p *peer) queue(message []byte) {
	p.broken = p.link.Queue(message) != nil || p.broken
}

func (s *Server) broadcast(m protocol.Message) {
	message := protocol.Encode(s.game, m)
	for seat := range s.everyone {
		if p := seat.peer; p != nil && p.greeted {
			p.queue(message)
		}
	}
}
