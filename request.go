package sametick

import (
	"unsafe"

	"github.com/sametick/sametick/internal/core"
)

// A Request is something that a player asks of the server and that may be refused,
// such as starting a match or buying an item. Unlike input it is never predicted.
// Each player's requests arrive once and in order, whatever the network does.
type Request[T any] struct{ def *core.RequestType }

// DefineRequest declares a request. T is tagged like an entity, and views know the
// request by its name in lowerCamelCase.
//
// The server calls handle between two ticks. Every field is within its tag's range,
// but any player can send any request at any time, so check everything else before
// changing anything. An error refuses the request, and its text goes to the player.
func DefineRequest[T any](g *Game, handle func(w *World, from Player, request T) error) Request[T] {
	game := core.GameOf(g)
	def := &core.RequestType{
		Index: len(game.Requests), Name: nameOf[T](game, "request"), Schema: compile[T](game, "request"),
		Handle: func(w *core.World, from core.Player, data unsafe.Pointer) error {
			return handle(public(w), Player(from), *(*T)(data))
		},
	}
	game.Claim("request", def.Name)
	game.Requests = append(game.Requests, def)
	return Request[T]{def}
}

// Send makes the request from a [Bot]'s brain, and panics anywhere else. The brain
// is not told the answer: it sees what was done in its scene, a round trip later.
// As in an input, a field that is out of range takes the nearest value in range.
func (r Request[T]) Send(w *World, request T) {
	send := core.WorldOf(w).OnRequest
	if send == nil {
		panic("sametick: only a bot's brain can send a request: in a step, call its handler")
	}
	send(r.def, unsafe.Pointer(&request))
}
