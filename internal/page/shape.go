package page

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/wire"
)

// A shape is a struct of a game's as its view sees it: a tree whose leaves, in
// order, are the fields of the struct's schema.
type shape struct {
	goName  string // the field's name, or an array's index
	leaf    *wire.Field
	members []*shape
}

func shapeOf(schema *wire.Schema) (*shape, error) {
	root := &shape{}
	for i := range schema.Fields {
		field, at := &schema.Fields[i], root
		for _, part := range field.Path {
			j := slices.IndexFunc(at.members, func(m *shape) bool { return m.name() == core.ViewName(part) })
			if j < 0 {
				j, at.members = len(at.members), append(at.members, &shape{goName: part})
			}
			if at = at.members[j]; at.goName != part {
				return nil, clash(schema.Type.Name(), at.goName, part)
			}
		}
		at.leaf = field
	}
	return root, nil
}

func clash(owner, first, second string) error {
	return fmt.Errorf("%s has fields %s and %s, which a view cannot tell apart: rename one", owner, first, second)
}

func (s *shape) name() string { return core.ViewName(s.goName) }

func (s *shape) isArray() bool { return len(s.members) > 0 && s.members[0].goName == "0" }

func (s *shape) leafType() string {
	if s.leaf.Role == wire.Bool {
		return "boolean"
	}
	return "number"
}

// MarshalJSON writes the Shape of web/engine/shape.ts. It is not a map, since the order of members matters.
func (s *shape) MarshalJSON() ([]byte, error) {
	if s.leaf != nil {
		return json.Marshal(s.leafType())
	}
	if s.isArray() {
		return json.Marshal(s.members)
	}
	members := make([]string, len(s.members))
	for i, m := range s.members {
		inner, err := m.MarshalJSON()
		if err != nil {
			return nil, err
		}
		members[i] = quote(m.name()) + ":" + string(inner)
	}
	return []byte("{" + strings.Join(members, ",") + "}"), nil
}

// quote returns text as a JavaScript string.
func quote(text string) string {
	quoted, _ := json.Marshal(text) //nolint:errchkjson // Every string encodes.
	return string(quoted)
}
