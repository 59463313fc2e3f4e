package page

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/wire"
)

// define returns the Definition of web/engine/shape.ts, by which the page reads
// the bridge's numbers. Making it here keeps encoding/json out of the wasm.
func define(game *core.Game) ([]byte, error) {
	type named struct {
		Name  string `json:"name"`
		Shape *shape `json:"shape"`
	}
	var mistakes error
	describe := func(name string, schema *wire.Schema) named {
		s, err := shapeOf(schema)
		mistakes = errors.Join(mistakes, err)
		return named{name, s}
	}
	kinds, events, requests, data := []named{}, []named{}, []named{}, map[string]any{}
	for _, k := range game.Declared() {
		kinds = append(kinds, describe(k.Name, k.Schema))
	}
	for _, e := range game.Events {
		events = append(events, describe(e.Name, e.Schema))
	}
	for _, r := range game.Requests {
		requests = append(requests, describe(r.Name, r.Schema))
	}
	shown := []named{}
	for _, s := range game.Shown {
		shown = append(shown, describe(s.Name, s.Schema))
	}
	input := describe("input", game.Input).Shape
	if mistakes != nil {
		return nil, mistakes
	}
	for _, p := range game.Published {
		var err error
		if data[p.Name], err = plainData(p.Value); err != nil {
			return nil, fmt.Errorf("cannot publish %q: %w", p.Name, err)
		}
	}
	return json.Marshal(map[string]any{
		"input": input, "kinds": kinds, "events": events, "requests": requests, "shown": shown,
		"phases": phasesOf(game), "data": data,
	})
}

// phasesOf returns the names that a view may find in its frame. A game that declares none has one, with no name.
func phasesOf(game *core.Game) []string {
	if game.Phases == nil {
		return []string{""}
	}
	return game.Phases
}
