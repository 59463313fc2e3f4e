package core

import (
	"fmt"
	"slices"
)

// Board puts a player in a vehicle, and reports whether that could be done.
func (w *World) Board(e *Entity, p Player) bool {
	w.decideRider(e)
	sitting := slices.ContainsFunc(w.Tables[e.Kind.Index], func(other *Entity) bool { return !other.Absent && other.Owner == p })
	if e.Absent || e.Owner != 0 || sitting || !slices.Contains(w.Players, p) {
		return false
	}
	e.Owner = p
	return true
}

// Vacate empties a vehicle.
func (w *World) Vacate(e *Entity) {
	w.decideRider(e)
	if by := e.Owner; by != 0 {
		e.Owner = 0
		e.Kind.Vacated(w, e.Data, by)
	}
}

// VacateAll empties every vehicle of a player's, between two ticks.
func (w *World) VacateAll(p Player) {
	aboard := false
	for _, table := range w.Tables {
		for _, e := range table {
			if e.Kind.Vacated != nil && e.Owner == p && !e.Absent {
				aboard = true
				w.Vacate(e)
			}
		}
	}
	if aboard {
		w.settle()
	}
}

func (w *World) decideRider(e *Entity) {
	if w.Mode != Deciding || w.sharing {
		panic(fmt.Sprintf("sametick: the server alone decides who sits in a %q, and clients run this step: use a request or OnTick", e.Kind.Name))
	}
}
