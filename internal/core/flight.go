package core

import (
	"slices"
	"unsafe"

	"github.com/sametick/sametick/internal/wire"
)

// A Launch is the rounded state of a Ballistic entity at the end of a tick. It is
// never changed, so it can be shared.
type Launch struct {
	Tick, Life int64
	Row        wire.Row
}

// A Flight is news of a Ballistic entity: its launch, or if that is nil, its early end.
type Flight struct {
	ID     ID
	Kind   *Kind
	Owner  Player
	Launch *Launch
}

// Write writes the launch for a reader who knows a tick at or after it.
func (l *Launch) Write(w *wire.Writer, k *Kind, tick int64) {
	w.Count(tick - l.Tick)
	w.Count(l.Life)
	row := slices.Clone(l.Row)
	k.Schema.ShiftTimers(row, -l.Tick)
	k.Schema.WriteWhole(w, wire.Everyone, row)
}

// ReadLaunch reads what Launch.Write wrote.
func ReadLaunch(r *wire.Reader, k *Kind, tick int64) *Launch {
	l := &Launch{Tick: tick - r.Count(), Life: r.Count(), Row: k.Schema.NewRow()}
	k.Schema.ReadWhole(r, wire.Everyone, l.Row)
	k.Schema.ShiftTimers(l.Row, l.Tick)
	return l
}

// Expired reports whether a launched entity has run out by a tick.
func (w *World) Expired(e *Entity, tick float64) bool {
	return w.Moved(tick) >= float64(e.Kind.Schema.Expiry(e.Launch.Row))
}

// Place writes to data the state of a launched entity at a tick. The server moves
// it with this and clients draw it with this, so the two agree to the bit.
func (w *World) Place(e *Entity, tick float64, data unsafe.Pointer) {
	flown := max(w.Moved(tick)-float64(e.Launch.Tick), 0)
	e.Kind.Schema.Carry(data, e.Launch.Row, flown/float64(w.Game.TickRate))
}

// End returns the event of a launched entity that ended early, in a tick.
func (w *World) End(e *Entity, tick int64) Event {
	k := e.Kind
	end := Event{Type: k.Ended, Tick: tick, Row: k.Schema.NewRow(), Flight: &Flight{ID: e.ID}}
	w.Place(e, float64(tick), w.poses[k.Index])
	_ = k.Schema.Pack(end.Row, w.poses[k.Index]) // It may fly out of the range that it can be launched in.
	return end
}

// Airborne returns the launch of every Ballistic entity, for a player who has just come.
func (w *World) Airborne() []Event {
	var launches []Event
	for e := range w.Ballistic {
		if e.Launch != nil {
			launches = append(launches, launchOf(e))
		}
	}
	return launches
}

func launchOf(e *Entity) Event { return Event{Flight: &Flight{e.ID, e.Kind, e.Owner, e.Launch}} }

// Ballistic ranges over the Ballistic entities, absent ones too.
func (w *World) Ballistic(yield func(*Entity) bool) {
	for _, k := range w.Game.Kinds {
		if k.Policy != Ballistic {
			continue
		}
		for _, e := range w.Tables[k.Index] {
			if !yield(e) {
				return
			}
		}
	}
}

// fly moves Ballistic entities to the tick that is starting.
func (w *World) fly() {
	for e := range w.Ballistic {
		if !e.Absent {
			w.Place(e, float64(w.Tick), e.Data)
			e.Absent = w.Expired(e, float64(w.Tick))
		}
	}
}

// reportFlights launches what the game has spawned or changed, and ends what it has despawned.
func (w *World) reportFlights() {
	ended := false
	for e := range w.Ballistic {
		if e.Launch == nil || !w.onCourse(e) {
			w.launch(e)
		}
		if e.Absent && !w.Expired(e, float64(w.Tick)) {
			w.record(w.End(e, w.Tick))
			ended = true
		}
	}
	if ended {
		w.sweepAbsent()
	}
}

func (w *World) onCourse(e *Entity) bool {
	expected := w.poses[e.Kind.Index]
	w.Place(e, float64(w.Tick), expected)
	for i := range e.Kind.Schema.Fields {
		if f := &e.Kind.Schema.Fields[i]; f.Value(e.Data) != f.Value(expected) {
			return false
		}
	}
	return e.Life == e.Launch.Life
}

func (w *World) launch(e *Entity) {
	schema := e.Kind.Schema
	e.Launch = &Launch{w.Tick, e.Life, schema.NewRow()}
	w.Pack(schema, e.Launch.Row, e.Data)
	// Timers travel as the ticks that they have left, so those that have run out become zero.
	schema.ShiftTimers(e.Launch.Row, -w.Tick)
	schema.ShiftTimers(e.Launch.Row, w.Tick)
	schema.Unpack(e.Data, e.Launch.Row)
	w.Emitted = append(w.Emitted, launchOf(e))
}
