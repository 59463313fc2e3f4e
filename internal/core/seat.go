package core

import (
	"fmt"
	"slices"
)

// Seat gives a player a seat, and reports whether that could be done.
func (w *World) Seat(e *Entity, p Player) bool {
	w.decideSeat(e)
	sitting := slices.ContainsFunc(w.Tables[e.Kind.Index], func(other *Entity) bool { return !other.Absent && other.Owner == p })
	if e.Absent || e.Owner != 0 || sitting || !slices.Contains(w.Players, p) {
		return false
	}
	e.Owner = p
	return true
}

// Vacate empties a seat.
func (w *World) Vacate(e *Entity) {
	w.decideSeat(e)
	if by := e.Owner; by != 0 {
		e.Owner = 0
		e.Kind.Vacated(w, e.Data, by)
	}
}

// Unseat empties every seat of a player's, between two ticks.
func (w *World) Unseat(p Player) {
	seated := false
	for _, table := range w.Tables {
		for _, e := range table {
			if e.Kind.Vacated != nil && e.Owner == p && !e.Absent {
				seated = true
				w.Vacate(e)
			}
		}
	}
	if seated {
		w.settle()
	}
}

func (w *World) decideSeat(e *Entity) {
	if w.Mode != Deciding || w.sharing {
		panic(fmt.Sprintf("sametick: the server alone decides who sits in a %q, and clients run this step: use a request or OnTick", e.Kind.Name))
	}
}
