package server

import (
	"slices"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/protocol"
	"github.com/sametick/sametick/internal/wire"
)

// rememberEvents adds the events that have just been sent to the recent ones, and forgets those that nobody can still need.
func (s *Server) rememberEvents() {
	since := s.world.Tick
	if slices.ContainsFunc(s.seats, func(seat *seat) bool { return seat.awaited }) {
		since = s.config.FirstTick
	}
	since -= s.game.Ticks(protocol.Recap)
	s.recent = slices.DeleteFunc(appendPlain(s.recent, s.world.Emitted), func(e core.Event) bool { return e.Tick <= since })
}

// recap returns the recent events, those that have yet to be sent included.
func (s *Server) recap() []core.Event { return appendPlain(slices.Clone(s.recent), s.world.Emitted) }

// appendPlain appends events in the form for a client that did not follow what led to them.
func appendPlain(list, events []core.Event) []core.Event {
	for _, e := range events {
		if e.Type != nil {
			e.Flight, e.Implied = nil, false
			list = append(list, e)
		}
	}
	return list
}

func saveEvent(w *wire.Writer, e core.Event) {
	w.Align()
	w.Count(int64(e.Type.Index))
	w.Count(e.Tick)
	w.Count(int64(e.To))
	w.Count(int64(e.Cause))
	for _, p := range e.Unseen {
		w.Bool(true)
		w.Count(int64(p))
	}
	w.Bool(false)
	e.Type.Schema.WriteWhole(w, wire.Everyone, e.Row)
}

func loadEvents(r *wire.Reader, game *core.Game) (events []core.Event) {
	for r.Bool() {
		r.Align()
		index := r.CountUpTo(len(game.Events) - 1)
		if r.Failed() {
			break
		}
		e := core.Event{Type: game.Events[index], Tick: r.Count(), To: core.Player(r.Count()), Cause: core.Player(r.Count())}
		for r.Bool() {
			e.Unseen = append(e.Unseen, core.Player(r.Count()))
			r.Require(len(e.Unseen) <= game.Seats)
		}
		e.Row = e.Type.Schema.ReadRow(r, wire.Everyone)
		events = append(events, e)
	}
	return events
}
