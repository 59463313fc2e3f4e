package sametick

import (
	"slices"
	"unsafe"

	"github.com/sametick/sametick/internal/core"
)

// An Event tells players' views that something happened. Each view gets it once,
// whatever the network does, and not before the entities that its [ID] fields name.
type Event[T any] struct{ def *core.EventType }

// DefineEvent declares an event that waits for the server's word, such as a
// death. T is tagged like an entity. Views know the event by the name of T with a
// small first letter.
func DefineEvent[T any](g *Game) Event[T] { return defineEvent[T](g, false) }

// DefineEffect declares an event that cannot wait, such as a gunshot. When the
// [Drive] step of a [Predicted] entity emits it, that player's view gets it at
// once, and not again on a correction or when the server agrees. If the server
// does not agree, the view is told that it was denied.
func DefineEffect[T any](g *Game) Event[T] { return defineEvent[T](g, true) }

func defineEvent[T any](g *Game, effect bool) Event[T] {
	game := core.GameOf(g)
	name := nameOf[T](game, "event", func(name string) bool {
		return slices.ContainsFunc(game.Events, func(e *core.EventType) bool { return e.Name == name })
	})
	def := &core.EventType{Index: len(game.Events), Name: name, Effect: effect, Schema: compile[T](game, "event")}
	for _, f := range def.Schema.Fields {
		if f.Owner {
			game.Mistake("event %q: field %s is tagged owner, but an event has none: send a secret with EmitTo",
				def.Schema.Type.Name(), f.Name)
		}
	}
	game.Events = append(game.Events, def)
	return Event[T]{def}
}

// Emit sends the event to everyone. A view gets it when its scene reaches this tick.
func (e Event[T]) Emit(w *World, value T) {
	core.WorldOf(w).Emit(e.def, 0, unsafe.Pointer(&value))
}

// EmitTo sends the event to one player, whose view gets it on arrival.
// For [Nobody] it does nothing.
func (e Event[T]) EmitTo(w *World, to Player, value T) {
	if to != Nobody {
		core.WorldOf(w).Emit(e.def, core.Player(to), unsafe.Pointer(&value))
	}
}
