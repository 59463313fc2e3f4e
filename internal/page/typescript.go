package page

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/wire"
)

var (
	identifier    = regexp.MustCompile(`^[\pL_][\pL\d_]*$`)
	notIdentifier = regexp.MustCompile(`[^\pL\d_]`)
)

// typeScript returns the text of a game's schema.gen.ts.
func typeScript(game *core.Game) (string, error) {
	d := declarations{published: map[reflect.Type]string{}, names: []string{"Schema", "Record"}, structs: map[reflect.Type]string{}}
	input := d.schema("Input", game.Input)
	var kinds, events, requests, shown, data, settings []string
	for _, k := range game.Declared() {
		kinds = append(kinds, property(k.Name, d.schema(k.Schema.Type.Name(), k.Schema)))
	}
	for _, e := range game.Events {
		events = append(events, property(e.Name, d.schema(e.Schema.Type.Name(), e.Schema)))
	}
	for _, r := range game.Requests {
		requests = append(requests, property(r.Name, d.schema(r.Schema.Type.Name(), r.Schema)))
	}
	for _, s := range game.Shown {
		shown = append(shown, property(s.Name, d.schema(s.Schema.Type.Name(), s.Schema)))
	}
	for _, p := range game.Published {
		data = append(data, property(p.Name, d.data(reflect.TypeOf(p.Value))))
	}
	for _, s := range game.RoomSettings() {
		settings = append(settings, property(s.Name, settingType(s)))
	}
	d.declare("Schema", []string{
		property("input", input), property("kinds", block(kinds)), property("events", block(events)),
		property("data", block(data)), property("settings", block(settings)),
		property("requests", block(requests)), property("shown", block(shown)), property("phase", oneOf(phasesOf(game))),
	})
	header := fmt.Sprintf("// Code generated from the Go definition of %s by the types command. DO NOT EDIT.\n", game.Name)
	return header + d.text.String(), d.err
}

// declarations collects the interfaces of one file.
type declarations struct {
	text      strings.Builder
	names     []string
	published map[reflect.Type]string
	structs   map[reflect.Type]string // of kinds, events and requests, which may share one
	err       error
}

func (d *declarations) declare(name string, lines []string) {
	fmt.Fprintf(&d.text, "\nexport interface %s %s\n", name, block(lines))
}

// reserve returns a name that is free: Go types of different packages may share one.
func (d *declarations) reserve(goName string) string {
	base := notIdentifier.ReplaceAllString(strings.ToUpper(goName[:1])+goName[1:], "_")
	name := base
	for n := 2; slices.Contains(d.names, name); n++ {
		name = base + strconv.Itoa(n)
	}
	d.names = append(d.names, name)
	return name
}

func (d *declarations) schema(goName string, schema *wire.Schema) string {
	if name, ok := d.structs[schema.Type]; ok {
		return name
	}
	name := d.reserve(goName)
	d.structs[schema.Type] = name
	s, err := shapeOf(schema)
	if err != nil {
		d.err = errors.Join(d.err, err)
		return name
	}
	d.declare(name, shapeLines(s))
	return name
}

func shapeLines(s *shape) []string {
	var lines []string
	for _, m := range s.members {
		if note := fieldNote(m.leaf); note != "" {
			lines = append(lines, "/** "+note+" */")
		}
		lines = append(lines, property(m.name(), shapeType(m)))
	}
	return lines
}

func shapeType(s *shape) string {
	switch {
	case s.leaf != nil:
		return s.leafType()
	case s.isArray():
		return shapeType(s.members[0]) + "[]"
	default:
		return block(shapeLines(s))
	}
}

func fieldNote(f *wire.Field) string {
	if f == nil {
		return ""
	}
	note := map[wire.Role]string{
		wire.Angle: "Radians.", wire.Timer: "Seconds left.",
		wire.Ref: "An entity's id, or 0.", wire.Player: "A player's number, or 0.",
	}[f.Role]
	if f.Owner {
		note += " Only its player is sent this."
	}
	return strings.TrimSpace(note)
}

// data returns the type of what plainData makes of a t.
func (d *declarations) data(t reflect.Type) string {
	switch {
	case t == nil || writesJSON(t) || t.Kind() == reflect.Interface:
		return "unknown"
	case t.Kind() == reflect.Pointer && !writesText(t):
		return "(" + d.data(t.Elem()) + " | null)"
	case writesText(t) || t.Kind() == reflect.String:
		return "string"
	case t.Kind() == reflect.Bool:
		return "boolean"
	case t.Kind() == reflect.Slice || t.Kind() == reflect.Array:
		return d.data(t.Elem()) + "[]"
	case t.Kind() == reflect.Map:
		return "Record<string, " + d.data(t.Elem()) + ">"
	case t.Kind() == reflect.Struct:
		return d.dataStruct(t)
	default:
		return "number"
	}
}

func (d *declarations) dataStruct(t reflect.Type) string {
	if t.Name() == "" {
		return block(d.dataLines(t))
	}
	if _, ok := d.published[t]; !ok {
		// The name is recorded first because the type may contain itself.
		d.published[t] = d.reserve(t.Name())
		d.declare(d.published[t], d.dataLines(t))
	}
	return d.published[t]
}

func (d *declarations) dataLines(t reflect.Type) []string {
	members, err := membersOf(t)
	d.err = errors.Join(d.err, err)
	var lines []string
	for _, m := range members {
		lines = append(lines, property(m.name, d.data(m.field.Type)))
	}
	return lines
}

func settingType(s core.Setting) string {
	if s.Options == nil {
		return "`${number}`"
	}
	return oneOf(s.Options)
}

func oneOf(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = quote(text)
	}
	return strings.Join(quoted, " | ")
}

func property(name, typ string) string {
	if !identifier.MatchString(name) {
		name = quote(name)
	}
	return name + ": " + typ + ";"
}

func block(lines []string) string {
	if len(lines) == 0 {
		return "{}"
	}
	return "{\n  " + strings.ReplaceAll(strings.Join(lines, "\n"), "\n", "\n  ") + "\n}"
}
