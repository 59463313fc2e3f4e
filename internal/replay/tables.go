package replay

import (
	"math/bits"
	"slices"
	"strconv"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/tape"
	"github.com/sametick/sametick/internal/wire"
)

// A file spells out what the engine numbers, so that the engine is free to number it otherwise.
var (
	policyNames = map[core.Policy]string{
		core.Predicted: "predicted", core.Interpolated: "interpolated", core.Extrapolated: "extrapolated",
		core.Ballistic: "ballistic", core.Owned: "owned", core.InputDriven: "inputDriven",
	}
	roleNames = map[wire.Role]string{
		wire.Bool: tape.Bool, wire.Int: tape.Int, wire.Float: tape.Float, wire.Angle: tape.Angle,
		wire.Timer: tape.Timer, wire.Ref: tape.Ref, wire.Player: tape.Player,
	}
	callNames  = []string{core.Joins: "join", core.Leaves: "leave", core.Drops: "drop", core.Returns: "return"}
	claimNames = []string{core.Stated: "state", core.Emitted: "effect", core.Launched: "launch", core.Fired: "shot", core.Suffered: "hit"}
)

// The engine's own columns, which come after the game's.
var (
	entityColumns = []string{"@owner", "@life"}
	flightColumns = []string{"@owner", "@life", "@launched", "@stop"}
	eventColumns  = []string{"@to", "@age"}
	viewColumns   = []string{"@behind", "@from", "@to"}
	claimColumns  = []string{"@entity", "@kind", "@grant", "@age", "@index", "@life", "@to", "@flight"}
	impactColumns = []string{"@target", "@x", "@y", "@z", "@dx", "@dy", "@dz"}
)

// tables holds the tables of one room's file, and the index of each. Those in lists are in the game's order.
type tables struct {
	all []tape.Table

	seat, clock, gone, resume, room, input, aim, reply   int
	kinds, events, journals, editions, requests, weapons int // the first of each
	calls, claims                                        int
}

func tablesOf(w *core.World) *tables {
	t, g := &tables{}, w.Game
	t.seat = t.add(tape.Seat, "", nil, "@bot", "@connected", "@left")
	t.resume = t.add(tape.Resume, "", nil)
	t.all[t.seat].HasText, t.all[t.resume].HasText = true, true
	t.clock = t.add(tape.Clock, "", nil, "@offset", "@roomOwner")
	t.gone = t.add(tape.Gone, "", nil)
	t.kinds = each(t, g.Kinds, func(_ int, k *core.Kind) { t.addKind(w, k) })
	t.events = each(t, g.Events, func(_ int, e *core.EventType) { t.add(tape.Event, e.Name, e.Schema, eventColumns...) })
	t.journals = each(t, g.Journals, func(_ int, j *core.JournalType) { t.add(tape.Journal, j.Name, j.Schema) })
	t.editions = each(t, g.Journals, func(_ int, j *core.JournalType) { t.add(tape.Edition, j.Name, nil, "@edition") })
	t.room = t.add(tape.Room, "", nil, "@roomOwner", "@heldAt")
	t.input = t.add(tape.Input, "", g.Input)
	t.aim = t.add(tape.Aim, "", nil, viewColumns...)
	t.reply = t.add(tape.Reply, "", nil, "@ticks")
	t.calls = each(t, callNames, func(_ int, name string) { t.add(tape.Call, name, nil) })
	t.all[t.calls+int(core.Joins)].HasText = true // the subject
	t.requests = each(t, g.Requests, func(_ int, r *core.RequestType) { t.add(tape.Request, r.Name, r.Schema) })
	t.weapons = each(t, g.Weapons, func(i int, weapon *core.Weapon) { t.add(tape.Weapon, strconv.Itoa(i), weapon.Schema) })
	t.claims = each(t, claimNames, func(sort int, name string) {
		columns := claimColumns
		if hits(core.ClaimSort(sort)) {
			columns = slices.Concat(claimColumns, impactColumns, viewColumns)
		}
		t.add(tape.Claim, name, nil, columns...)
	})
	return t
}

func hits(sort core.ClaimSort) bool { return sort == core.Fired || sort == core.Suffered }

// each adds a table for each item, and returns the index of the first.
func each[T any](t *tables, items []T, add func(int, T)) int {
	first := len(t.all)
	for i, item := range items {
		add(i, item)
	}
	return first
}

func (t *tables) addKind(w *core.World, k *core.Kind) {
	sort, name, columns := tape.Kind, k.Name, entityColumns
	if k == w.Game.PhaseKind {
		sort, name = tape.Phase, ""
	} else if k.Policy == core.Ballistic {
		columns = flightColumns
	}
	i := t.add(sort, name, k.Schema, columns...)
	t.all[i].Policy = policyNames[w.PolicyOf(k)]
}

func (t *tables) add(sort, name string, schema *wire.Schema, own ...string) int {
	table := tape.Table{Sort: sort, Name: name}
	if schema != nil {
		for i := range schema.Fields {
			table.Columns = append(table.Columns, columnOf(&schema.Fields[i]))
		}
	}
	for _, name := range own {
		table.Columns = append(table.Columns, tape.Column{Name: name, Role: tape.Int, Step: 1})
	}
	t.all = append(t.all, table)
	return len(t.all) - 1
}

func columnOf(f *wire.Field) tape.Column {
	c := tape.Column{Name: f.Name, Role: roleNames[f.Role], Step: f.Units(1)}
	if f.Role == wire.Angle {
		c.Bits = int64(bits.Len64(uint64(f.Max - f.Min)))
	}
	if f.Rate != nil {
		c.Rate = int64(f.Rate.Index) + 1
	}
	return c
}

func headerOf(w *core.World, t *tables, seed uint64) *tape.Header {
	g := w.Game
	h := &tape.Header{
		Game: g.Name, Seed: seed, FirstTick: w.Tick, TickRate: int64(g.TickRate), SendRate: int64(g.SendRate), Phases: g.Phases, Tables: t.all,
	}
	for i, s := range g.Settings {
		h.Settings = append(h.Settings, tape.Setting{Name: s.Name, Value: s.Format(w.Settings[i])})
	}
	return h
}
