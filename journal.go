package sametick

import (
	"fmt"
	"unsafe"

	"github.com/sametick/sametick/internal/core"
)

// A Journal is state that is too large to send, such as terrain, kept in step by the small
// records that change it, such as craters. The server adds records. Each travels once, reliably,
// a player who joins late is sent them all, and every machine folds them into an S of its own.
type Journal[R, S any] struct {
	game *core.Game
	def  *core.JournalType
}

// DefineJournal declares a journal whose records are an R, tagged like an entity. Begin returns
// a new state for an edition, such as the number of a map; a room starts with edition 0. Apply
// changes a state by one record, rounded to its steps. Both must compute alike on every machine.
//
// A journal holds up to 200,000 numbers between restarts. Records past that are left out, and reported as a fault.
func DefineJournal[R, S any](g *Game, begin func(edition int) *S, apply func(state *S, record R)) Journal[R, S] {
	game := core.GameOf(g)
	def := &core.JournalType{
		Index: len(game.Journals), Name: nameOf[R](game, "record"), Schema: compile[R](game, "record"),
		Begin: func(edition int) unsafe.Pointer { return unsafe.Pointer(begin(edition)) },
		Apply: func(state, record unsafe.Pointer) { apply((*S)(state), *(*R)(record)) },
	}
	game.Claim("journal", def.Name)
	forbidSecrets(game, def.Schema)
	game.Journals = append(game.Journals, def)
	return Journal[R, S]{game, def}
}

// Add appends a record. It is not predicted.
func (j Journal[R, S]) Add(w *World, record R) {
	world := core.WorldOf(w)
	world.Write(core.Entry{Type: j.def, Row: world.RowOf(j.def.Schema, unsafe.Pointer(&record))})
}

// Restart forgets every record, and begins an edition.
func (j Journal[R, S]) Restart(w *World, edition int) {
	if edition < 0 || edition > core.MaxEdition {
		panic(fmt.Sprintf("sametick: journal %q cannot have edition %d: use 0 to %d", j.def.Name, edition, core.MaxEdition))
	}
	core.WorldOf(w).Write(core.Entry{Type: j.def, Edition: edition})
}

// Edition returns the edition that the journal was last restarted with.
func (j Journal[R, S]) Edition(w *World) int { return core.WorldOf(w).Journal(j.def).Edition }

// State returns what the records add up to, for reading. It is good until the end of the step.
func (j Journal[R, S]) State(w *World) *S { return (*S)(core.WorldOf(w).State(j.def)) }

// Show gives the game's view a list made from a journal's state, such as the corners of a terrain,
// under the name of V in lowerCamelCase. It is made on the player's machine, and again only when the
// journal changes. V is tagged like an entity, but never travels and is not rounded.
func Show[R, S, V any](j Journal[R, S], list func(state *S) []V) {
	def := &core.Shown{
		Name: nameOf[V](j.game, "list"), Schema: compile[V](j.game, "list"), Journal: j.def,
		List: func(state unsafe.Pointer) []unsafe.Pointer {
			items := list((*S)(state))
			pointers := make([]unsafe.Pointer, len(items))
			for i := range items {
				pointers[i] = unsafe.Pointer(&items[i])
			}
			return pointers
		},
	}
	j.game.Claim("shown list", def.Name)
	j.game.Shown = append(j.game.Shown, def)
}
