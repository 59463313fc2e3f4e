package core

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/sametick/sametick/internal/wire"
)

// A state is compared as one row: these columns, and then its fields.
var columns = [...]string{"presence", "owner", "life"}

// A Desync is the first difference between a client's InputDriven entities and the server's.
type Desync struct {
	Tick int64
	// Kind is nil if no entity was found to differ. Then either Late says that the server's were no
	// longer there to compare with, or the difference is in what they launched.
	Kind *Kind
	Late bool

	ID        ID
	Column    int
	Got, Want int64 // in steps
}

// Compare returns how a client's states of a tick differ from the server's.
func Compare(tick int64, got, want []State) Desync {
	all := slices.Concat(got, want)
	slices.SortFunc(all, func(a, b State) int { return cmp.Compare(a.ID, b.ID) })
	for _, s := range all {
		ours, theirs := s.columnsIn(got), s.columnsIn(want)
		for i := range ours {
			if ours[i] != theirs[i] {
				return Desync{Tick: tick, Kind: s.Kind, ID: s.ID, Column: i, Got: ours[i], Want: theirs[i]}
			}
		}
	}
	return Desync{Tick: tick}
}

func (s State) columnsIn(states []State) wire.Row {
	row := make(wire.Row, len(columns)+len(s.Row))
	if i := slices.IndexFunc(states, func(other State) bool { return other.ID == s.ID && other.Kind == s.Kind }); i >= 0 {
		copy(row, append(wire.Row{1, int64(states[i].Owner), states[i].Life}, states[i].Row...))
	}
	return row
}

// Columns returns how many columns a kind is compared in.
func (k *Kind) Columns() int { return len(columns) + len(k.Schema.Fields) }

// Err returns the difference in words.
func (d Desync) Err() error { return fmt.Errorf("out of step at tick %d: %s", d.Tick, d.cause()) }

func (d Desync) cause() string {
	switch {
	case d.Kind == nil && d.Late:
		return "the server no longer had that tick's entities to compare with"
	case d.Kind == nil:
		return "the entities agree, but what their steps launched does not"
	}
	name, got, want := d.Difference()
	if d.Column < len(columns) {
		name = "its " + name
	} else {
		name = "field " + name
	}
	plain := func(v float64) string { return strconv.FormatFloat(v, 'f', -1, 64) }
	return fmt.Sprintf("in %s %d, %s is %s on the client and %s on the server", d.Kind.Name, d.ID, name, plain(got), plain(want))
}

// Difference returns what differs, and its two values in the game's units, if Kind is set.
func (d Desync) Difference() (name string, got, want float64) {
	if d.Column < len(columns) {
		return columns[d.Column], float64(d.Got), float64(d.Want)
	}
	f := &d.Kind.Schema.Fields[d.Column-len(columns)]
	return f.Name, f.Units(d.Got), f.Units(d.Want)
}
