package client

import (
	"slices"
	"time"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/protocol"
	"github.com/sametick/sametick/internal/snapshot"
	"github.com/sametick/sametick/internal/wire"
)

const (
	// staleEvents is how long events wait for a frame. Someone who comes back to a
	// hidden tab is not shown all that happened meanwhile.
	staleEvents = 2 * time.Second
	// maxEntityWait is how long an event waits for an entity that it names.
	maxEntityWait = 2 * time.Second
	// sameEffect is how far apart a predicted effect and the server's can be and still be
	// the same one. They differ when an input was late.
	sameEffect = 250 * time.Millisecond
)

// An Event is something that happened, for a view to show.
type Event struct {
	Name string
	Tick int64
	// Denied says that this effect was given earlier, ahead of the server, which
	// then did not confirm it.
	Denied bool
	// Value is the game's struct.
	Value any
}

// events gives each event to the view once, at the right moment.
type events struct {
	game     *core.Game
	scene    *core.World
	receiver *snapshot.Receiver
	complete int64 // all events up to this snapshot have come
	missed   int64 // nobody was watching before this tick, so its events are dropped however late they come
	waiting  []waiting
	played   []core.Event // effects that the server has yet to confirm
	void     []core.Event // effects that it never will
	memory   memory
}

type waiting struct {
	protocol.Event
	number  int64
	blocked bool
	since   time.Duration // when it began to wait for an entity, if blocked
}

func (q *events) receive(batch protocol.Events) {
	// A snapshot's events can fill several messages, so one proves only the snapshots before it.
	q.complete = max(q.complete, batch.Number-1)
	for _, e := range batch.List {
		if q.memory.repeats(e) || e.Mine && q.confirm(e) {
			q.memory.note(e)
		} else {
			q.waiting = append(q.waiting, waiting{Event: e, number: batch.Number})
		}
	}
}

// tell adds an event that the client worked out for itself.
func (q *events) tell(e protocol.Event) {
	if q.memory.repeats(e) {
		q.memory.note(e)
	} else {
		q.waiting = append(q.waiting, waiting{Event: e, number: q.complete})
	}
}

// confirm strikes out the predicted effect that is nearest to one of the server's, if any is near.
func (q *events) confirm(e protocol.Event) bool {
	best, nearest := -1, q.game.Ticks(sameEffect)+1
	for i, p := range q.played {
		if apart := max(p.Tick-e.Tick, e.Tick-p.Tick); p.Type == e.Type && apart < nearest {
			best, nearest = i, apart
		}
	}
	if best >= 0 {
		q.played = slices.Delete(q.played, best, best+1)
	}
	return best >= 0
}

func (q *events) discard() { q.waiting, q.played, q.void = nil, nil, nil }

// release appends the events that are due in a view, and the effects that were just predicted.
func (q *events) release(now time.Duration, view core.View, predicted []core.Event, out []Event) []Event {
	perSnapshot := q.game.TicksPerSnapshot()
	inTurn := true // events for everyone keep their order
	kept := q.waiting[:0]
	for _, w := range q.waiting {
		if w.Tick < q.missed {
			continue
		}
		atOnce := w.Personal || w.Mine
		if due := atOnce || inTurn && w.Tick*core.ViewSteps <= view.At*perSnapshot; due && q.hasEntities(now, &w, view) {
			out = append(out, eventOf(w.Type, w.Tick, w.Row, false))
			q.memory.note(w.Event)
			continue
		}
		inTurn = inTurn && atOnce
		kept = append(kept, w)
	}
	clear(q.waiting[len(kept):])
	q.waiting = kept

	for _, e := range q.void {
		out = append(out, eventOf(e.Type, e.Tick, e.Row, true))
	}
	q.void = nil
	for _, e := range predicted {
		out = append(out, eventOf(e.Type, e.Tick, e.Row, false))
	}
	q.played = append(q.played, predicted...)
	q.played = slices.DeleteFunc(q.played, func(e core.Event) bool {
		denied := e.Tick+q.game.Ticks(sameEffect) <= q.complete*perSnapshot
		if denied {
			out = append(out, eventOf(e.Type, e.Tick, e.Row, true))
		}
		return denied
	})
	return out
}

func (q *events) hasEntities(now time.Duration, w *waiting, view core.View) bool {
	for i, id := range w.Row {
		if w.Type.Schema.Fields[i].Role != wire.Ref || id == 0 || q.reached(core.ID(id), w.number, view) {
			continue
		}
		if !w.blocked {
			w.blocked, w.since = true, now
		}
		return now-w.since >= maxEntityWait
	}
	return true
}

// reached reports whether the scene has come as far as an entity that existed by a snapshot. One that snapshots
// do not carry comes with the news, and may be behind the event that names it.
func (q *events) reached(id core.ID, number int64, view core.View) bool {
	if q.receiver.Find(id) == nil && q.complete < number {
		return slices.ContainsFunc(q.game.Kinds, func(k *core.Kind) bool { return q.scene.Holds(k, id) })
	}
	return q.receiver.Reached(id, number, view)
}

func eventOf(t *core.EventType, tick int64, row wire.Row, denied bool) Event {
	return Event{Name: t.Name, Tick: tick, Denied: denied, Value: t.Schema.Box(row)}
}
