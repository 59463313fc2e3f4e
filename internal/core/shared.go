package core

import (
	"maps"
	"slices"

	"github.com/sametick/sametick/internal/wire"
)

// An accord is what a world needs, besides its InputDriven entities, to run them as every other machine does.
type accord struct {
	shared      []*Kind // the InputDriven kinds
	sharing     bool    // their steps are running
	afterShared []func()
	hands       map[Player]*hand
	launched    int64      // the serial of the next launch
	trail       uint64     // a sum of the launches so far
	diffs       wire.Arena // the rows of Updates
}

// A hand is the input that a player's InputDriven entities last ran with.
type hand struct {
	row     wire.Row
	control Control
	used    int64 // the last tick in which the player had any
}

// Shares reports whether the room has InputDriven kinds.
func (w *World) Shares() bool { return len(w.shared) > 0 }

// Shared ranges over the InputDriven entities, absent ones too, by kind and then by id.
func (w *World) Shared(yield func(*Entity) bool) {
	for _, k := range w.shared {
		for _, e := range w.Tables[k.Index] {
			if !yield(e) {
				return
			}
		}
	}
}

// Unshared stops a shared step from reading what other machines lack.
func (w *World) Unshared(what string) {
	if w.sharing {
		panic("sametick: every machine runs this step of an InputDriven kind, and only the server has " + what +
			" as of this tick: read it in OnTick, and keep what the step needs in a field")
	}
}

func (w *World) isShared(step Step) bool {
	return step.Kind != nil && w.PolicyOf(step.Kind) == InputDriven || step.Among != nil && w.PolicyOf(step.Among) == InputDriven
}

func (w *World) handOf(p Player) *hand {
	h := w.hands[p]
	if h == nil {
		if w.hands == nil {
			w.hands = map[Player]*hand{}
		}
		h = &hand{row: w.Game.Input.NewRow(), control: Control{Input: w.Game.Input.New()}}
		w.hands[p] = h
	}
	return h
}

// InputOf returns the input that a player's InputDriven entities last ran with, or nil if there were none.
func (w *World) InputOf(p Player) wire.Row {
	if h := w.hands[p]; h != nil {
		return h.row
	}
	return nil
}

// SetInput says what a player's InputDriven entities are to run with.
func (w *World) SetInput(p Player, row wire.Row) {
	h := w.handOf(p)
	copy(h.row, row)
	w.Game.Input.Unpack(h.control.Input, h.row)
}

// leadShared runs the shared steps on the server, and notes the inputs that they ran with.
func (w *World) leadShared() {
	if w.Held() {
		w.Updates = append(w.Updates, Update{Sort: Paused})
		return
	}
	for e := range w.Shared {
		control := w.controlOf(e.Owner)
		if e.Absent || control == nil {
			continue
		}
		row := w.packedAs(w.Game.Input, control.Input)
		if diff := w.diff(w.Game.Input, row, w.handOf(e.Owner).row); diff != nil {
			w.Updates = append(w.Updates, Update{Sort: Steered, State: State{Owner: e.Owner, Row: diff}})
			w.SetInput(e.Owner, row)
		}
	}
	w.Updates = append(w.Updates, Update{Sort: Ran})
	w.runShared()
	for _, late := range w.afterShared {
		late()
	}
	w.afterShared = nil
}

// Guess runs the next tick of a client's InputDriven entities, with the inputs as they are set.
func (w *World) Guess() {
	if w.Tick++; !w.Held() || w.Tick <= w.HeldAt {
		w.runShared()
	}
}

// runShared runs one tick's shared steps, and rounds the result.
func (w *World) runShared() {
	for e := range w.Shared {
		if e.Owner != 0 && !e.Absent {
			w.handOf(e.Owner).used = w.Tick
		}
	}
	maps.DeleteFunc(w.hands, func(_ Player, h *hand) bool { return h.used != w.Tick })
	w.sharing = true
	for _, step := range w.Game.Steps {
		if w.isShared(step) {
			w.runSharedStep(step)
		}
	}
	w.sharing = false
	for e := range w.Shared {
		if row := w.round(e); e.Agreed != nil {
			e.Agreed.Life = e.Life
			copy(e.Agreed.Row, row)
		}
	}
	w.foresee()
	for _, s := range w.spawned {
		w.finishSpawn(s.entity)
	}
	w.spawned = slices.Delete(w.spawned, 0, len(w.spawned))
}

func (w *World) runSharedStep(step Step) {
	if step.Kind == nil {
		rooms := w.reseed(step, 0)
		step.Tick(w)
		w.random = rooms
		return
	}
	for _, e := range w.Tables[step.Kind.Index] {
		control := w.handsOff()
		if h := w.hands[e.Owner]; h != nil {
			control = &h.control
		}
		w.drive(step, e, control)
	}
}

// finishSpawn deals with what a shared step spawned. Every machine launches a Ballistic
// entity for itself. Any other is the server's to add, and to tell of.
func (w *World) finishSpawn(e *Entity) {
	delete(w.byData, e.Data)
	switch {
	case e.Absent || w.Mode == Predicting || w.Mode == Replaying:
	case e.Kind.Policy == Ballistic:
		e.ID, w.launched = LaunchedID(0, w.launched), (w.launched+1)%BlockSize
		w.launchAsItIs(e)
		w.trail = e.with(e.Launch.Row).addTo(w.trail)
		if w.Mode == Deciding {
			// Every machine has launched it, so if there is no room they are told that it has ended.
			fits := w.admits(e.Kind)
			if w.Insert(e); !fits {
				w.Despawn(e)
			}
		} else {
			w.Emitted = append(w.Emitted, launchOf(e))
		}
	case w.Mode == Deciding && w.admits(e.Kind):
		w.admit(e)
	}
}
