package sametick

import (
	"reflect"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/wire"
)

// builtIn holds the field types that need no tag.
var builtIn = map[reflect.Type]wire.Role{
	reflect.TypeFor[Timer]():  wire.Timer,
	reflect.TypeFor[ID]():     wire.Ref,
	reflect.TypeFor[Player](): wire.Player,
}

// compile examines T. If T is at fault it records the mistake and returns a
// schema with no fields, so that the declaration can go on and find the others.
func compile[T any](def *core.Game, what string) *wire.Schema {
	t := reflect.TypeFor[T]()
	schema, err := wire.Compile(t, builtIn)
	if err != nil {
		def.Mistake("%s %q: %w", what, t.Name(), err)
		return &wire.Schema{Type: t}
	}
	return schema
}

func noFields() *wire.Schema { return &wire.Schema{Type: reflect.TypeFor[struct{}]()} }

// nameOf returns what views and reports call T.
func nameOf[T any](def *core.Game, what string) string {
	t := reflect.TypeFor[T]()
	if t.Name() == "" {
		def.Mistake("%s %v has no name: declare it as a type", what, t)
	}
	return core.ViewName(t.Name())
}
