package bridge

import (
	"reflect"
	"slices"
	"unicode/utf8"
	"unsafe"

	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/wire"
)

// numbers is a report to the page. A list is its length and then its items, a
// text is a list of code points, and a flag says whether a part follows.
type numbers []float64

func (n *numbers) add(values ...float64) { *n = append(*n, values...) }

func (n *numbers) count(length int) { n.add(float64(length)) }

func (n *numbers) flag(set bool) bool {
	if set {
		n.add(1)
	} else {
		n.add(0)
	}
	return set
}

func (n *numbers) text(s string) {
	n.count(utf8.RuneCountInString(s))
	for _, r := range s {
		n.add(float64(r))
	}
}

func (n *numbers) problem(err error) {
	if err == nil {
		n.text("")
	} else {
		n.text(err.Error())
	}
}

func (n *numbers) seats(seats []client.Seat) {
	n.count(len(seats))
	for _, seat := range seats {
		n.add(float64(seat.Player))
		n.text(seat.Name)
		n.flag(seat.Bot)
		n.flag(seat.Connected)
	}
}

func (n *numbers) settings(settings map[string]string) {
	n.count(len(settings))
	for name, value := range settings {
		n.text(name)
		n.text(value)
	}
}

// phase writes the index of the phase, and the seconds that it has left.
func (n *numbers) phase(scene *core.World) {
	if k := scene.Game.PhaseKind; k != nil && len(scene.Tables[k.Index]) > 0 {
		n.fields(k.Schema, scene.Tables[k.Index][0].Data, scene.Present, scene.Game.TickRate)
	} else {
		n.add(0, 0)
	}
}

// entities writes one list for each kind.
func (n *numbers) entities(scene *core.World, kinds []*core.Kind, me core.Player) {
	for _, k := range kinds {
		length := len(*n)
		n.count(0)
		for _, e := range scene.Tables[k.Index] {
			if e.Absent {
				continue
			}
			(*n)[length]++
			n.add(float64(e.ID), float64(e.Owner), float64(e.Life))
			// Each policy draws its entities at a time of its own.
			tick := scene.Seen
			switch {
			case scene.RunBy(e, me) || scene.PolicyOf(k) == core.InputDriven:
				tick = float64(scene.Tick)
			case e.Course != nil:
				tick = e.Course.Drawn
			case scene.PolicyOf(k).Present():
				tick = scene.Present
			}
			n.fields(e.Kind.Schema, e.Data, tick, scene.Game.TickRate)
		}
	}
}

// shown writes a list that is made from a journal.
func (n *numbers) shown(scene *core.World, s *core.Shown) {
	items := s.List(scene.State(s.Journal))
	n.count(len(items))
	for _, item := range items {
		n.fields(s.Schema, item, scene.Present, scene.Game.TickRate)
	}
}

func (n *numbers) events(scene *core.World, events []client.Event) {
	n.count(len(events))
	for _, event := range events {
		index := slices.IndexFunc(scene.Game.Events, func(t *core.EventType) bool { return t.Name == event.Name })
		schema := scene.Game.Events[index].Schema
		value := reflect.New(schema.Type)
		value.Elem().Set(reflect.ValueOf(event.Value))
		n.add(float64(index))
		n.flag(event.Denied)
		n.fields(schema, value.UnsafePointer(), float64(event.Tick), scene.Game.TickRate)
	}
}

// fields writes a struct, with each timer as the seconds that it has left at a tick.
func (n *numbers) fields(schema *wire.Schema, data unsafe.Pointer, tick float64, tickRate int) {
	for i := range schema.Fields {
		field := &schema.Fields[i]
		value := field.Value(data)
		if field.Role == wire.Timer {
			value = max(value-tick, 0) / float64(tickRate)
		}
		n.add(value)
	}
}
