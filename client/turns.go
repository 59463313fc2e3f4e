package client

import (
	"slices"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/core"
)

// turns is how the InputDriven entities that the server has spoken for differ from the guesses, since those were last run again.
type turns struct {
	ownInput, others, repaired bool
	steered                    []core.Player
	touches                    []core.Touch
}

// note takes an update that the guesses did not foresee.
func (t *turns) note(u core.Update) {
	switch u.Sort {
	case core.Ran:
		t.ownInput = true
	case core.Steered:
		if !slices.Contains(t.steered, u.Owner) {
			t.steered = append(t.steered, u.Owner)
		}
	default:
		t.others = true
	}
}

// patch takes the server's change to an entity, before it is applied.
func (t *turns) patch(u core.Update, was *core.Entity) {
	touch := func(field int) {
		if touch := (core.Touch{ID: u.ID, Field: field}); !slices.Contains(t.touches, touch) {
			t.touches = append(t.touches, touch)
		}
	}
	if was != nil && was.Life != u.Life {
		touch(core.Teleported)
	}
	for field, by := range u.Row {
		if by != 0 {
			touch(field)
		}
	}
}

// rolledBack records that running the guesses again has changed an entity of the player's.
func (e *explainer) rolledBack(entity *core.Entity, shown, now *state) {
	c, wrong := differences(entity, now.tick, shown, now)
	var touches []int
	for _, t := range e.turns.touches {
		if t.ID == entity.ID {
			touches = append(touches, t.Field)
		}
	}
	switch t := &e.turns; {
	case t.repaired: // The repair's own record names the first difference.
	case overlap(touches, wrong), touches != nil && !t.ownInput && t.steered == nil:
		e.record(c, ServerChanged, changed(entity.Kind, touches))
	case t.ownInput:
		e.record(c, LateInput, e.lateness(0))
	case t.steered != nil:
		e.record(c, OthersInput, "it was affected by another player, whose input this machine had to guess"+e.naming(t.steered))
	case t.others:
		e.record(c, Surroundings, "the server added, changed or removed something that it met")
	default:
		e.record(c, Unknown, "this machine had fallen behind, and caught up")
	}
}

func (e *explainer) naming(players []core.Player) string {
	seats := e.match.seats
	if i := slices.IndexFunc(seats, func(s Seat) bool { return s.Player == sametick.Player(players[0]) }); i >= 0 && len(players) == 1 {
		return ": " + seats[i].Name
	}
	return ""
}

// repaired records what a checksum showed to be wrong.
func (e *explainer) repaired(found core.Desync) {
	e.turns.repaired = true
	c := Correction{Tick: found.Tick, Kind: "launches", ID: sametick.ID(found.ID), Fields: []Difference{}}
	if found.Late {
		c.Kind = "entities"
	} else if found.Kind != nil {
		name, got, want := found.Difference()
		c.Kind, c.Fields = found.Kind.Name, []Difference{{name, got, want}}
	}
	e.record(c, NotDeterministic, notDeterministic)
}
