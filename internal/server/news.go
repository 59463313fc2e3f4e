package server

import (
	"fmt"
	"time"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/link"
	"github.com/sametick/sametick/internal/protocol"
	"github.com/sametick/sametick/internal/wire"
)

// bystander is a player whom no event names.
const bystander = ^core.Player(0)

// news encodes the world's updates and events, once for all the players who are told the same.
type news struct {
	of              edition
	updates, events pipe // as a bystander who has missed nothing is told them

	// Scratch space for the message being written.
	batch protocol.Events
	out   wire.Writer
}

// An edition tells one tick's news from any other.
type edition struct {
	tick            int64
	updates, events int
}

// queueNews queues all that a client has yet to be told. Updates go first, since an event may end what they launch.
func (s *Server) queueNews(p *peer) {
	w, n := s.world, &s.news
	if now := (edition{w.Tick, len(w.Updates), len(w.Emitted)}); n.of != now {
		n.of = now
		n.updates.clear()
		n.events.clear()
		s.encodeUpdates(protocol.Updates{List: w.Updates}, n.updates.add)
		s.encodeEvents(bystander, w.Emitted, nil, n.events.add)
	}
	if p.pastUpdates == 0 {
		n.updates.each(p.queue)
	} else {
		s.encodeUpdates(protocol.Updates{List: w.Updates[p.pastUpdates:]}, p.queue)
	}
	switch events := w.Emitted[p.pastEvents:]; {
	case p.backlog != nil:
		s.queueEvents(p, append(p.backlog, events...))
	case p.pastEvents != 0 || len(p.answers) > 0 || singlesOut(events, p.seat.player):
		s.queueEvents(p, events)
	default:
		n.events.each(p.queue)
	}
	if p.pastUpdates, p.pastEvents, p.backlog = 0, 0, nil; !p.broken {
		p.seat.briefed = p.claims.block
	}
}

// errTooLarge is why a player cannot join a room whose first news overflows a connection.
var errTooLarge = fmt.Errorf("the room is too large to join: its journals and its Ballistic and InputDriven entities "+
	"take more than the limit of %d bytes", link.MaxBacklog)

// drop ends a connection that is broken or silent. If it had no room for its first news, another
// would fare no better, so its player is told why, and so is the game's author.
func (s *Server) drop(now time.Duration, p *peer) {
	if !p.broken || !p.playing || p.seat.briefed == p.claims.block {
		s.Disconnect(now, p.conn)
		return
	}
	s.world.Fault(errTooLarge, errTooLarge)
	s.part(now, p.seat, protocol.Bye{Text: errTooLarge.Error()})
	s.announce(p.seat)
}

// singlesOut reports whether a player is told any of some events otherwise than a bystander is.
func singlesOut(events []core.Event, p core.Player) bool {
	for i := range events {
		if e := &events[i]; !e.Implied && (e.Cause == p || e.Reaches(p) != e.Reaches(bystander)) {
			return true
		}
	}
	return false
}

// queueEvents queues events for one client, and the answers to its requests.
func (s *Server) queueEvents(p *peer, events []core.Event) {
	s.encodeEvents(p.seat.player, events, p.answers, p.queue)
	p.answers = nil
}

// encodeUpdates passes on the messages that hold some updates. Each is good until the next is written.
func (s *Server) encodeUpdates(all protocol.Updates, take func(message []byte)) {
	for rest := all.List; len(rest) > 0 || all.Outset != nil; all.Outset = nil {
		n := min(len(rest), protocol.MaxBatch)
		all.List, rest = rest[:n], rest[n:]
		take(protocol.EncodeIn(&s.news.out, s.game, all))
	}
}

// encodeEvents is like encodeUpdates, for events and answers as one player is told them.
func (s *Server) encodeEvents(me core.Player, events []core.Event, answers []string, take func(message []byte)) {
	batch := &s.news.batch
	batch.Number = s.game.SnapshotOf(s.world.Tick)
	flush := func(least int) {
		if batch.Len() >= least {
			take(protocol.EncodeIn(&s.news.out, s.game, *batch))
			batch.Clear()
		}
	}
	for i := range events {
		switch e := &events[i]; {
		case e.Implied || !e.Reaches(me):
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
	for _, refusal := range answers {
		batch.Answers = append(batch.Answers, refusal)
		flush(protocol.MaxBatch)
	}
	flush(1)
}
