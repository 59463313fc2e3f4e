package page

import (
	"encoding"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"

	"github.com/sametick/sametick/internal/core"
)

// A member is a field of published data, under the name that a view uses.
type member struct {
	name  string
	field reflect.StructField
}

// membersOf names fields as an entity's are named, so that a geom.Vec3 is the
// same in both. A json tag may rename a field or leave it out.
func membersOf(t reflect.Type) ([]member, error) {
	var members []member
	taken := map[string]string{}
	for field := range t.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if !field.IsExported() || name == "-" {
			continue
		}
		if name == "" {
			name = core.ViewName(field.Name)
		}
		if other, ok := taken[name]; ok {
			return nil, clash(t.Name(), other, field.Name)
		}
		taken[name] = field.Name
		members = append(members, member{name, field})
	}
	return members, nil
}

func writesJSON(t reflect.Type) bool { return t.Implements(reflect.TypeFor[json.Marshaler]()) }

func writesText(t reflect.Type) bool { return t.Implements(reflect.TypeFor[encoding.TextMarshaler]()) }

// plainData turns a published value into maps and slices that encode as its view's types say.
func plainData(value any) (any, error) {
	// This finds cycles, NaNs and channels, which the walk does not look for.
	if _, err := json.Marshal(value); err != nil {
		return nil, fmt.Errorf("it does not encode as JSON: %w", err)
	}
	var w dataWalk
	plain := w.value(reflect.ValueOf(value))
	return plain, w.err
}

type dataWalk struct{ err error }

func (w *dataWalk) value(v reflect.Value) any {
	if !v.IsValid() {
		return nil
	}
	if writesJSON(v.Type()) || writesText(v.Type()) {
		return v.Interface()
	}
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		return w.value(v.Elem())
	case reflect.Slice, reflect.Array:
		items := make([]any, v.Len())
		for i := range items {
			items[i] = w.value(v.Index(i))
		}
		return items
	case reflect.Map:
		entries := reflect.MakeMap(reflect.MapOf(v.Type().Key(), reflect.TypeFor[any]()))
		for key, entry := range v.Seq2() {
			plain := w.value(entry)
			entries.SetMapIndex(key, reflect.ValueOf(&plain).Elem())
		}
		return entries.Interface()
	case reflect.Struct:
		return w.object(v)
	default:
		return v.Interface()
	}
}

func (w *dataWalk) object(v reflect.Value) map[string]any {
	members, err := membersOf(v.Type())
	if err != nil {
		w.err = err
	}
	object := map[string]any{}
	for _, m := range members {
		object[m.name] = w.value(v.FieldByIndex(m.field.Index))
	}
	return object
}
