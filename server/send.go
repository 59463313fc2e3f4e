package server

import (
	"time"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/link"
	"github.com/sametick/sametick/internal/protocol"
	"github.com/sametick/sametick/internal/snapshot"
)

// What one client can be sent with one snapshot. More than that goes with the next.
const (
	maxSnapshotPackets = 20
	maxMessagePackets  = 4
)

// send gives a client the newest snapshot, and the events that led up to it.
func (s *Server) send(now time.Duration, p *peer) {
	if !p.playing {
		s.sendMessages(now, p, 0)
		return
	}
	s.queueNews(p)
	s.repair(now, p)
	s.sendMessages(now, p, link.RidingRoom)

	// A snapshot that does not all fit starts where the last one stopped and wraps
	// round, so that no entity is starved.
	p.head.Number = s.history.Newest
	start := p.resume
	for range maxSnapshotPackets {
		last := snapshot.LastID
		if p.resume < start {
			last = start - 1
		}
		if p.resume = s.sendSpan(now, p, last) + 1; p.resume > snapshot.LastID {
			p.resume = 1
		}
		if p.resume == start {
			p.resume = 1
			break
		}
	}
}

// relayNews gives a client the events of a tick that has no snapshot.
func (s *Server) relayNews(now time.Duration, p *peer) {
	if p.playing {
		s.queueNews(p)
	}
	s.sendMessages(now, p, 0)
}

func (s *Server) sendSpan(now time.Duration, p *peer, last core.ID) (reached core.ID) {
	w := p.link.Begin(now, link.RidingRoom)
	p.head.Write(w)
	span := p.sender.Write(w, MaxPacket, p.resume, last)
	p.link.Send(now, span)
	p.head.Echoed = false
	return span.Last
}

// sendMessages sends packets with no body until at most keep bytes of messages are due.
func (s *Server) sendMessages(now time.Duration, p *peer, keep int) {
	for i := 0; i < maxMessagePackets && p.link.Due(now) > keep; i++ {
		protocol.Empty.Write(p.link.Begin(now, link.FullRoom))
		p.link.Send(now, snapshot.Span{})
	}
}

// queueNews queues all that a client has yet to be told. Updates go first, since an event may end what they launch.
func (s *Server) queueNews(p *peer) {
	s.queueUpdates(p, protocol.Updates{List: s.world.Updates[p.pastUpdates:]})
	events := s.world.Emitted[p.pastEvents:]
	if p.backlog != nil {
		events = append(p.backlog, events...)
	}
	s.queueEvents(p, events)
	p.pastUpdates, p.pastEvents, p.backlog = 0, 0, nil
}

func (s *Server) queueEvents(p *peer, events []core.Event) {
	me, batch := p.seat.player, protocol.Events{Number: s.game.SnapshotOf(s.world.Tick)}
	flush := func(least int) {
		if batch.Len() >= least {
			p.queue(protocol.Encode(s.game, batch))
			batch = protocol.Events{Number: batch.Number}
		}
	}
	for _, e := range events {
		switch {
		case !e.Reaches(me) || e.Implied:
		case e.Flight != nil:
			batch.Flights = append(batch.Flights, protocol.Flight{Flight: *e.Flight, EndedAt: e.Tick})
		case e.Order != nil:
			batch.Orders = append(batch.Orders, e.Order)
		case e.Entry != nil:
			batch.Entries = append(batch.Entries, *e.Entry)
		default:
			batch.List = append(batch.List,
				protocol.Event{Type: e.Type, Tick: e.Tick, Personal: e.To == me, Mine: e.Cause == me, Row: e.Row})
		}
		flush(protocol.MaxBatch)
	}
	for _, refusal := range p.answers {
		batch.Answers = append(batch.Answers, refusal)
		flush(protocol.MaxBatch)
	}
	flush(1)
	p.answers = nil
}
