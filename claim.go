package sametick

import (
	"time"
	"unsafe"

	"github.com/sametick/sametick/internal/core"
)

// A Claim is a state of an [Owned] entity that its player has sent.
type Claim[T any] struct {
	// Before is a copy of the last state that the server took or set, good until the check returns.
	// After is the entity, with the player's exported fields and the server's unexported ones.
	Before, After *T
	// Elapsed is the time between the two: at least a tick, and more than a send interval if packets were lost.
	Elapsed time.Duration
	// Teleported says that the player's machine called [Kind.Teleport] meanwhile.
	Teleported bool
}

// CheckState has the server check each state of an [Owned] entity. An error refuses it, and
// puts the player back to the last that passed. Otherwise changes to After's unexported
// fields are kept, so they can hold the server's own count of what the player has spent.
//
// Like every check of a claim, it runs with the world's tick set to that of the claim. A player's claims are
// checked in the order of their making, and each launch or shot just after the state at the end of its tick.
func (k Kind[T]) CheckState(check func(w *World, claim Claim[T]) error) {
	if k.def.Policy == core.Ballistic || k.def.CheckState != nil {
		k.game.Mistake("kind %q cannot take this CheckState: give one to a kind, and a CheckLaunch to a Ballistic one", k.def.Name)
	}
	k.def.CheckState = func(w *core.World, c core.Change) error {
		return check(public(w), Claim[T]{(*T)(c.Before), (*T)(c.After), w.Game.Duration(c.Ticks), c.Teleported})
	}
}

// CheckLaunch lets the steps of [Owned] entities spawn a [Ballistic] kind, and has the server check
// each such launch before passing it on. An error refuses it, and puts back the entity that made it.
func (k Kind[T]) CheckLaunch(check func(w *World, by Player, launched *T) error) {
	if k.def.Policy != core.Ballistic || k.def.CheckLaunch != nil {
		k.game.Mistake("kind %q cannot take this CheckLaunch: give one to a kind, and only to a Ballistic one", k.def.Name)
	}
	k.def.CheckLaunch = func(w *core.World, by core.Player, data unsafe.Pointer) error {
		return check(public(w), Player(by), (*T)(data))
	}
}
