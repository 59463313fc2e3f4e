package core

import (
	"errors"
	"unsafe"

	"github.com/sametick/sametick/internal/wire"
)

var errHeld = errors.New("the world is being held still")

// A RequestType is one thing that players can ask of the server.
type RequestType struct {
	Index  int
	Name   string
	Schema *wire.Schema
	Handle func(w *World, from Player, data unsafe.Pointer) error
}

// Answer runs a player's request between two ticks, and returns why it was refused, if it was.
func (w *World) Answer(from Player, t *RequestType, row wire.Row) error {
	if w.Held() {
		return errHeld
	}
	err := t.Handle(w, from, t.Schema.NewFrom(row))
	w.settle()
	return err
}
