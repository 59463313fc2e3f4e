package sametick

import (
	"unsafe"

	"github.com/sametick/sametick/internal/core"
)

// A Vehicle passes the control of a kind's entities between players. Whoever has boarded one
// is its [Kind.Owner]. While nobody has, its [Drive] steps run with a zero input.
//
// The server alone decides who is aboard, so use a vehicle in a request, a hook or [Game.OnTick].
type Vehicle[T any] struct{ kind Kind[T] }

// DefineVehicle makes each entity of a kind a vehicle for one. The kind cannot be [Owned] or [Ballistic].
//
// exited, if not nil, is called on the server just after a player has got out: by [Vehicle.Exit],
// by losing the connection, or by leaving the game. It is not called when the entity is despawned.
func DefineVehicle[T any](k Kind[T], exited func(w *World, entity *T, by Player)) Vehicle[T] {
	if k.def.Vacated != nil {
		k.game.Mistake("kind %q is made a vehicle twice: share one Vehicle", k.def.Name)
	}
	k.def.Vacated = func(w *core.World, data unsafe.Pointer, by core.Player) {
		if exited != nil {
			exited(public(w), (*T)(data), Player(by))
		}
	}
	return Vehicle[T]{k}
}

// Board puts a player in a vehicle. It does nothing and returns false if someone is aboard,
// if the player is in another of the kind, or if the player is not in the game.
func (v Vehicle[T]) Board(w *World, entity *T, p Player) bool {
	return core.WorldOf(w).Board(v.kind.holding(w, entity), core.Player(p))
}

// Exit gets the player out of a vehicle, if it has one.
func (v Vehicle[T]) Exit(w *World, entity *T) { core.WorldOf(w).Vacate(v.kind.holding(w, entity)) }
