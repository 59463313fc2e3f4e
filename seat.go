package sametick

import (
	"unsafe"

	"github.com/sametick/sametick/internal/core"
)

// A Seat passes the control of a kind's entities between players, as for vehicles. Whoever
// sits in one is its [Kind.Owner]. While nobody does, its [Drive] steps run with a zero input.
//
// The server alone decides who sits where, so use a seat in a request, a hook or [Game.OnTick].
type Seat[T any] struct{ kind Kind[T] }

// DefineSeat makes each entity of a kind a seat for one. The kind cannot be [Owned] or [Ballistic].
//
// left, if not nil, is called on the server just after a player has got out: by [Seat.Leave],
// by losing the connection, or by leaving the game. It is not called when the entity is despawned.
func DefineSeat[T any](k Kind[T], left func(w *World, entity *T, by Player)) Seat[T] {
	if k.def.Vacated != nil {
		k.game.Mistake("kind %q is made a seat twice: share one Seat", k.def.Name)
	}
	k.def.Vacated = func(w *core.World, data unsafe.Pointer, by core.Player) {
		if left != nil {
			left(public(w), (*T)(data), Player(by))
		}
	}
	return Seat[T]{k}
}

// Take seats a player. It does nothing and returns false if the seat is taken, if the
// player sits in another of the kind, or if the player is not in the game.
func (s Seat[T]) Take(w *World, entity *T, p Player) bool {
	return core.WorldOf(w).Seat(s.kind.holding(w, entity), core.Player(p))
}

// Leave gets the player out of a seat, if it has one.
func (s Seat[T]) Leave(w *World, entity *T) { core.WorldOf(w).Vacate(s.kind.holding(w, entity)) }
