package netsim

import (
	"reflect"
	"strings"
)

// A census measures all that some values hold, unexported fields included, so that a queue which is added later is counted too.
type census struct {
	bytes   int
	longest map[string]int // by package, type and field, the most items in any slice or map
	seen    map[sighting]bool
}

type sighting struct {
	at uintptr
	of reflect.Type
}

// census counts what the server and the clients hold.
func (m *Match) census() census {
	c := census{longest: map[string]int{}, seen: map[sighting]bool{}}
	c.count(reflect.ValueOf(m.server), "")
	for _, p := range m.players {
		if p.left == 0 {
			c.count(reflect.ValueOf(p.client), "")
		}
	}
	return c
}

func (c *census) count(v reflect.Value, name string) {
	switch v.Kind() {
	case reflect.Pointer:
		// The simulator's own connections lead back to the whole match.
		if key := (sighting{v.Pointer(), v.Type()}); !v.IsNil() && !c.seen[key] && isEngines(v.Type().Elem()) {
			c.seen[key] = true
			c.bytes += int(v.Type().Elem().Size())
			c.count(v.Elem(), name)
		}
	case reflect.Interface:
		c.count(v.Elem(), name)
	case reflect.Struct:
		owner, _, _ := strings.Cut(v.Type().String(), "[")
		for i := range v.NumField() {
			if field := v.Field(i); field.Kind() >= reflect.Array {
				c.count(field, owner+"."+v.Type().Field(i).Name)
			}
		}
	case reflect.Slice:
		c.longest[name] = max(c.longest[name], v.Len())
		if key := (sighting{v.Pointer(), v.Type()}); !c.seen[key] {
			c.seen[key] = true
			c.bytes += v.Cap() * int(v.Type().Elem().Size())
			c.countItems(v, name)
		}
	case reflect.Array:
		c.countItems(v, name)
	case reflect.Map:
		c.longest[name] = max(c.longest[name], v.Len())
		c.bytes += v.Len() * int(v.Type().Key().Size()+v.Type().Elem().Size())
		for _, item := range v.Seq2() {
			c.count(item, name+"[]")
		}
	default:
	}
}

func (c *census) countItems(v reflect.Value, name string) {
	if v.Type().Elem().Kind() >= reflect.Array {
		name += "[]"
		for i := range v.Len() {
			c.count(v.Index(i), name)
		}
	}
}

func isEngines(t reflect.Type) bool {
	return strings.Contains(t.PkgPath(), "sametick") && !strings.HasSuffix(t.PkgPath(), "netsim")
}
