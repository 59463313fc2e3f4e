package server

import (
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/protocol"
)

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
