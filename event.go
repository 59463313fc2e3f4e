package sametick

import (
	"unsafe"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/wire"
)

// An Event tells players' views that something happened. Each view gets it once,
// whatever the network does, and not before the entities that its [ID] fields name.
// A tick holds 32,768 events. Any more are left out, and reported as a fault.
type Event[T any] struct{ def *core.EventType }

// DefineEvent declares an event that waits for the server's word, such as a
// death. T is tagged like an entity. Views know the event by the name of T in
// lowerCamelCase.
func DefineEvent[T any](g *Game) Event[T] { return defineEvent[T](g, false) }

// DefineEffect declares an event that cannot wait, such as a gunshot. When the
// [Drive] step of a [Predicted], [Owned] or [InputDriven] entity emits it, that player's view gets
// it at once, and not again on a correction or when the server agrees. If the server
// does not agree, the view is told that it was denied.
func DefineEffect[T any](g *Game) Event[T] { return defineEvent[T](g, true) }

func defineEvent[T any](g *Game, effect bool) Event[T] {
	game := core.GameOf(g)
	return Event[T]{addEvent(game, nameOf[T](game, "event"), compile[T](game, "event"), effect)}
}

func addEvent(game *core.Game, name string, schema *wire.Schema, effect bool) *core.EventType {
	game.Claim("event", name)
	forbidSecrets(game, schema)
	def := &core.EventType{Index: len(game.Events), Name: name, Effect: effect, Schema: schema}
	game.Events = append(game.Events, def)
	return def
}

func forbidSecrets(game *core.Game, schema *wire.Schema) {
	for _, f := range schema.Fields {
		if f.Owner {
			game.Mistake("%s: field %s is tagged owner, but everyone gets all of an event, a record or a Ballistic entity: "+
				"send a secret with EmitTo", schema.Type.Name(), f.Name)
		}
	}
}

// Emit sends the event to everyone. A view gets it when its scene reaches this tick.
// In a game with no Predicted, Owned or Interpolated kind, that is with the next snapshot.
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
