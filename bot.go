package sametick

import (
	"unsafe"

	"github.com/sametick/sametick/internal/core"
)

// Bot says how to make a computer player. Each brain that newBrain returns runs
// on a client of its own: once a frame it sees what a person in its seat would,
// and answers with an input.
func Bot[I any](g *Game, newBrain func() func(w *World, me Player) I) {
	def := core.GameOf(g)
	useInput[I](def)
	def.NewBot = func() core.Brain {
		brain := newBrain()
		return func(w *core.World, me core.Player, input unsafe.Pointer) {
			*(*I)(input) = brain(public(w), Player(me))
		}
	}
}
