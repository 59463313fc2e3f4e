package client

import (
	"reflect"
	"unsafe"

	"github.com/sametick/sametick/internal/protocol"
	"github.com/sametick/sametick/internal/wire"
)

// input holds what the player is doing, between frames and ticks that come at
// different rates.
type input struct {
	schema  *wire.Schema
	data    unsafe.Pointer // a struct for the player's side to write to
	now     wire.Row
	pressed wire.Row // for each bool, whether it has been true since the last tick
}

func newInput(schema *wire.Schema) *input {
	in := &input{schema: schema, data: schema.New(), now: schema.NewRow(), pressed: schema.NewRow()}
	in.release()
	return in
}

func (in *input) setStruct(value reflect.Value) {
	reflect.NewAt(in.schema.Type, in.data).Elem().Set(value)
	in.set()
}

// set takes the input from data.
func (in *input) set() {
	for i := range in.schema.Fields {
		in.setField(i, in.schema.Fields[i].Value(in.data))
	}
}

func (in *input) setValues(values []float64) {
	for i := range min(len(values), len(in.now)) {
		in.setField(i, values[i])
	}
}

func (in *input) setField(i int, value float64) {
	f := &in.schema.Fields[i]
	steps, _ := f.Steps(value)
	if f.Role == wire.Bool && steps > in.now[i] {
		in.pressed[i] = 1
	}
	in.now[i] = steps
}

func (in *input) release() {
	protocol.Release(in.schema, in.now)
	clear(in.pressed)
}

// sample writes the input of one tick to row.
func (in *input) sample(row wire.Row) {
	for i := range row {
		row[i] = in.now[i] | in.pressed[i]
	}
	clear(in.pressed)
}
