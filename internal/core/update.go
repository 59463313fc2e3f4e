package core

import (
	"maps"
	"slices"

	"github.com/sametick/sametick/internal/wire"
)

// A State is an InputDriven entity at one moment.
type State struct {
	ID    ID
	Kind  *Kind
	Owner Player
	Life  int64
	Row   wire.Row
}

// An UpdateSort says what an update is.
type UpdateSort uint8

// The sorts of update, the commonest first.
const (
	Ran     UpdateSort = iota // the shared steps of the next tick ran
	Steered                   // the input of Owner changed by Row
	Checked                   // the world now adds up to Sum
	Patched                   // the server's own code changed an entity by Row, and left it with Owner and Life
	Added                     // there is a new entity
	Removed                   // an entity is gone
	Paused                    // a tick passed with the world held still
)

// An Update is one item of what a machine must do, in order, to have the InputDriven entities that the server has.
type Update struct {
	Sort UpdateSort
	State
	Sum uint16
}

// An Outset is a moment from which a machine can follow updates, with no entities yet.
type Outset struct {
	Tick, Launched int64
	Trail          uint64
}

// reportShared tells of what code that only the server runs has done to InputDriven entities, and rounds them.
func (w *World) reportShared() {
	for e := range w.Shared {
		was := e.Agreed
		if e.Absent {
			if e.Agreed = nil; was != nil {
				w.Updates = append(w.Updates, Update{Sort: Removed, State: State{ID: e.ID, Kind: e.Kind}})
			}
			continue
		}
		now := e.with(w.round(e))
		if was == nil {
			w.Updates, e.Agreed = append(w.Updates, Update{Sort: Added, State: now.clone()}), new(now.clone())
		} else if diff := w.diff(e.Kind.Schema, now.Row, was.Row); diff != nil || now.Owner != was.Owner || now.Life != was.Life {
			copy(was.Row, now.Row)
			was.Owner, was.Life, now.Row = now.Owner, now.Life, diff
			w.Updates = append(w.Updates, Update{Sort: Patched, State: now})
		}
	}
}

// diff returns the row for an update, which is good until the world's owner empties Updates.
func (w *World) diff(s *wire.Schema, to, from wire.Row) wire.Row {
	if len(w.Updates) == 0 {
		w.diffs.Reset()
	}
	return s.Diff(&w.diffs, to, from)
}

func (e *Entity) with(row wire.Row) State { return State{e.ID, e.Kind, e.Owner, e.Life, row} }

func (s State) clone() State {
	s.Row = slices.Clone(s.Row)
	return s
}

func (s State) addTo(sum uint64) uint64 {
	sum = scramble(scramble(scramble(sum+uint64(s.ID))+uint64(s.Owner)) + uint64(s.Life))
	for _, steps := range s.Row {
		sum = scramble(sum + uint64(steps))
	}
	return sum
}

// Sum returns a checksum of the InputDriven entities and of all that they have launched. Two
// worlds that differ go on differing, so one that is missed is caught by the next.
func (w *World) Sum() uint16 {
	sum := w.trail + uint64(w.Tick)
	for e := range w.Shared {
		if !e.Absent {
			sum = e.with(w.packed(e)).addTo(sum)
		}
	}
	return uint16(scramble(sum))
}

// States returns a copy of the InputDriven entities.
func (w *World) States() (states []State) {
	for e := range w.Shared {
		if !e.Absent {
			states = append(states, e.with(w.RowOf(e.Kind.Schema, e.Data)))
		}
	}
	return states
}

// Outset returns, on the server, what brings a machine level with those that have followed every update so far.
func (w *World) Outset() (_ Outset, updates []Update) {
	for e := range w.Shared {
		if e.Agreed != nil {
			updates = append(updates, Update{Sort: Added, State: e.Agreed.clone()})
		}
	}
	for _, p := range slices.Sorted(maps.Keys(w.hands)) {
		updates = append(updates, Update{Sort: Steered, State: State{Owner: p, Row: slices.Clone(w.hands[p].row)}})
	}
	return Outset{w.Tick, w.launched, w.trail}, updates
}

// Restart empties a client's copy of the InputDriven entities, for it to follow an outset's updates.
func (w *World) Restart(o Outset) {
	w.Sweep(func(*Entity) bool { return true })
	w.Tick, w.launched, w.trail, w.hands = o.Tick, o.Launched, o.Trail, nil
}

// Follow applies an update to a client's copy of the InputDriven entities. A copy that has gone
// wrong may lack the entity that it names, which the next checksum shows.
func (w *World) Follow(u Update) {
	if u.Sort != Removed && w.despawned > 0 { // A run of removals takes one sweep.
		w.sweepAbsent()
	}
	switch u.Sort {
	case Ran:
		w.Tick++
		w.runShared()
		w.sweepAbsent()
	case Paused:
		w.Tick++
	case Steered:
		row := w.handOf(u.Owner).row
		w.Game.Input.Patch(row, u.Row)
		w.SetInput(u.Owner, row)
	case Patched:
		if e := w.Find(u.Kind, u.ID); e != nil {
			row := w.packed(e)
			u.Kind.Schema.Patch(row, u.Row)
			u.Kind.Schema.Unpack(e.Data, row)
			e.Owner, e.Life = u.Owner, u.Life
		}
	case Removed:
		if e := w.Find(u.Kind, u.ID); e != nil {
			w.Despawn(e)
		}
	case Added:
		if e := w.Find(u.Kind, u.ID); e != nil {
			w.Remove(e)
		}
		e := &Entity{ID: u.ID, Kind: u.Kind, Owner: u.Owner, Life: u.Life, Data: u.Kind.New()}
		u.Kind.Schema.Unpack(e.Data, u.Row)
		w.Insert(e)
	case Checked:
	}
}

// RollBack makes a client's world of guesses the same as the one that it has followed.
func (w *World) RollBack(to *World) {
	w.Tick = to.Tick
	to.sweepAbsent()
	w.Sweep(func(e *Entity) bool { return to.Find(e.Kind, e.ID) == nil })
	for truth := range to.Shared {
		i, ok := w.search(truth.Kind, truth.ID)
		if !ok {
			w.Insert(&Entity{ID: truth.ID, Kind: truth.Kind, Data: truth.Kind.New()})
		}
		e := w.Tables[truth.Kind.Index][i]
		e.Owner, e.Life, e.Absent = truth.Owner, truth.Life, false
		e.Kind.Schema.Copy(e.Data, truth.Data)
	}
	maps.DeleteFunc(w.hands, func(p Player, _ *hand) bool { return to.hands[p] == nil })
	for p, h := range to.hands {
		w.SetInput(p, h.row)
	}
}
