package core

import (
	"unsafe"

	"github.com/sametick/sametick/internal/wire"
)

// An Event is something that happened in a tick.
type Event struct {
	Type  *EventType
	Tick  int64
	To    Player // zero for everyone
	Cause Player // for an effect, the player who predicts it
	Row   wire.Row
	// Flight, if set, is all that players are sent: they work out the rest.
	Flight *Flight
}

// Emit records an event. A client records only the effects that it predicts for
// the first time and that its own player would be sent.
func (w *World) Emit(t *EventType, to Player, data unsafe.Pointer) {
	e := Event{Type: t, Tick: w.Tick, To: to}
	if d := w.driving; t.Effect && d != nil && d.Kind.Policy == Predicted && (to == 0 || to == d.Owner) {
		e.Cause = d.Owner
	}
	if w.Mode == Replaying || w.Mode == Predicting && e.Cause == 0 {
		return
	}
	e.Row = t.Schema.NewRow()
	w.Pack(t.Schema, e.Row, data)
	w.record(e)
}

func (w *World) record(e Event) {
	w.Emitted = append(w.Emitted, e)
	if w.OnEmit != nil {
		w.OnEmit(e)
	}
}
