package core

import (
	"slices"
	"unsafe"
)

// A Control is what a player brings to one tick.
type Control struct {
	Input  unsafe.Pointer // the game's input struct
	View   View           // what the player was seeing
	Claims []Claim        // what the player says that it did, in order
	Reply  int64          // the ticks within which the player can be expected to answer news
	// Rewound is set when a shot uses the view, for a recorder to clear.
	Rewound bool

	// For explanations: the tick for which the player named the view, or 0, and whether that view had to be replaced.
	Named   int64
	Clamped bool
}

// Start runs the game's start hooks.
func (w *World) Start() {
	for _, hook := range w.Game.OnStart {
		hook(w)
	}
	w.settle()
}

// Join brings a player into the game.
func (w *World) Join(p Player) {
	w.Players = append(w.Players, p)
	for _, hook := range w.Game.OnJoin {
		hook(w, p)
	}
	w.settle()
}

// Leave takes a player out of the game, with all that the player owns.
func (w *World) Leave(p Player) {
	w.VacateAll(p)
	w.Players = slices.DeleteFunc(w.Players, func(other Player) bool { return other == p })
	for _, hook := range w.Game.OnLeave {
		hook(w, p)
	}
	delete(w.subjects, p)
	for _, table := range w.Tables {
		for _, e := range table {
			e.Absent = e.Absent || e.Owner == p
		}
	}
	w.settle()
}

// Step runs the next tick on the server. A player without a control drives nothing.
func (w *World) Step(controlOf func(Player) *Control) {
	w.report() // The world's owner may have changed it since the last tick.
	w.Tick++
	w.controlOf, w.events, w.stepping = controlOf, 0, true
	w.moveFlights()
	if w.Shares() {
		w.leadShared()
	}
	w.takeClaims()
	w.carryLent()
	for _, step := range w.Game.Steps {
		switch {
		case step.Sweep != nil:
			w.sweepDeciding(step.Sweep)
		case w.Held() || w.isShared(step):
		case step.Kind == nil:
			step.Tick(w)
		default:
			w.driveAll(step)
		}
	}
	w.settle()
	w.stepping = false
}

func (w *World) driveAll(step Step) {
	lends := w.PolicyOf(step.Kind) == Owned
	for _, e := range w.Tables[step.Kind.Index] {
		var control *Control
		if e.Owner != 0 {
			control = w.controlOf(e.Owner)
		} else if e.Kind.Vacated != nil {
			control = w.handsOff()
		}
		switch {
		case control == nil || lends && (e.Tenure == nil || e.Lent()):
		case w.Dossiers != nil:
			w.driveWatched(step, e, control)
		default:
			w.drive(step, e, control)
		}
	}
}

// Predict runs one tick for a client's own entities. The caller rounds them, and must
// restore whatever else the game's code touched.
func (w *World) Predict(tick int64, own []*Entity, control *Control) {
	w.Tick = tick
	if w.Held() {
		return
	}
	first := w.Mode == Predicting
	if w.control = control; first {
		w.takeBlows()
	}
	for _, step := range w.Game.Steps {
		if step.Sweep != nil && first {
			w.sweepSeen(step.Sweep, own)
		}
		for _, e := range own {
			if e.Kind == step.Kind {
				w.drive(step, e, control)
			}
		}
	}
	w.foresee()
	w.claimLaunches()
}

// drive runs one Drive step.
func (w *World) drive(step Step, e *Entity, control *Control) {
	if e.Absent {
		return
	}
	rooms := w.reseed(step, e.ID)
	w.driving, w.control = e, control
	step.Drive(w, e.Data, control.Input)
	w.driving, w.random = nil, rooms
}

// reseed gives a step a generator that depends on the tick and the entity alone, since
// a client cannot follow the room's. It returns the room's, to be put back.
func (w *World) reseed(step Step, id ID) (rooms uint64) {
	rooms, w.random = w.random, scramble(scramble(uint64(w.Tick))+uint64(id))+uint64(step.Index)<<32
	return rooms
}

// handsOff returns the control of an entity that has no player.
func (w *World) handsOff() *Control {
	if w.nobody.Input == nil {
		w.nobody.Input = w.Game.Input.New()
	}
	return &w.nobody
}

// report tells players of what the game has done to Ballistic, Owned and InputDriven entities.
func (w *World) report() {
	w.reportShared()
	w.reportTenures()
	if w.reportFlights() {
		w.sweepAbsent()
	}
}

// settle removes what was despawned, and rounds what players' machines run to what
// they will be told, so that both go on from the very same state.
func (w *World) settle() {
	w.report()
	w.sweepAbsent()
	if w.Dossiers != nil {
		w.notice()
		defer w.watch() // Rounding is no touch.
	}
	for _, k := range w.Game.Kinds {
		if w.PolicyOf(k).Ahead() {
			for _, e := range w.Tables[k.Index] {
				w.round(e)
			}
		}
	}
}

// sweepAbsent looks before it sweeps, which costs less in the usual tick, where nothing is despawned.
func (w *World) sweepAbsent() {
	for _, table := range w.Tables {
		for _, e := range table {
			if e.Absent {
				w.Sweep(func(e *Entity) bool { return e.Absent })
				return
			}
		}
	}
}
