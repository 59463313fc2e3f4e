package core

import (
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"github.com/sametick/sametick/internal/wire"
)

// Pack rounds a struct into row, and reports a value that does not fit as a
// fault in the game, once for each field.
func (w *World) Pack(s *wire.Schema, row wire.Row, data unsafe.Pointer) {
	if err := s.Pack(row, data); err != nil {
		if bad, ok := errors.AsType[*wire.RangeError](err); ok {
			w.Fault(bad.Field, fmt.Errorf("%s: %w", s.Type.Name(), err))
		}
	}
}

// RowOf is Pack into a new row.
func (w *World) RowOf(s *wire.Schema, data unsafe.Pointer) wire.Row {
	row := s.NewRow()
	w.Pack(s, row, data)
	return row
}

// packed returns an entity's rounded state, which is good until the next call.
func (w *World) packed(e *Entity) wire.Row { return w.packedAs(e.Kind.Schema, e.Data) }

// round makes an entity what every machine will be told that it is, and returns that as packed does.
func (w *World) round(e *Entity) wire.Row {
	s := e.Kind.Schema
	row := w.scratchRow(s)
	if !s.Round(row, e.Data) {
		w.Pack(s, row, e.Data)
		s.Unpack(e.Data, row)
	}
	return row
}

func (w *World) packedAs(s *wire.Schema, data unsafe.Pointer) wire.Row {
	w.Pack(s, w.scratchRow(s), data)
	return w.row
}

func (w *World) scratchRow(s *wire.Schema) wire.Row {
	w.row = slices.Grow(w.row[:0], len(s.Fields))[:len(s.Fields)]
	return w.row
}
