package main

import (
	"log"
	"slices"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/games/arena"
	"github.com/sametick/sametick/games/hoverjet"
	"github.com/sametick/sametick/games/shipyard"
	"github.com/sametick/sametick/games/wizards"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/swarm"
	"github.com/sametick/sametick/internal/wire"
	"github.com/sametick/sametick/netsim"
)

// A workload is a match of bots.
type workload struct {
	name    string
	game    func() *sametick.Game
	length  time.Duration
	options []netsim.Option
	while   string // if set, snapshots count only while there is an entity of this kind
}

var workloads = []workload{
	{"Arena", arena.Game, 30 * time.Second, []netsim.Option{netsim.Bots(16)}, ""},
	{"Shipyard", shipyard.Game, 90 * time.Second, []netsim.Option{netsim.Bots(8), netsim.Set("garage", "30")}, "ring"},
	{"Wizards", wizards.Game, 60 * time.Second, []netsim.Option{netsim.Bots(8)}, ""},
	// As it is usually played, Hoverjet's snapshots hold only the score.
	{"Hoverjet", hoverjet.Game, 45 * time.Second, []netsim.Option{netsim.Bots(8), netsim.Set("sync", "predicted")}, ""},
	{"Swarm 16", swarm.Game, 30 * time.Second, []netsim.Option{netsim.Bots(16)}, ""},
	{"Swarm 1032", swarm.Game, 5 * time.Second, []netsim.Option{netsim.Bots(32), netsim.Set("mobs", "1000")}, ""},
}

// A recording holds what a room's snapshots had to carry.
type recording struct {
	game      *core.Game
	snapshots []snapshot
}

type snapshot struct {
	tick   int64
	states []state // by kind, and then by id
}

// A state is an entity's row, with the fields that only its owner sees left at zero.
type state struct {
	kind *core.Kind
	past []wire.Row // since the entity last spawned, teleported or changed hands, up to this snapshot
}

// exiting lets netsim run outside a test.
type exiting struct{}

func (exiting) Helper()                           {}
func (exiting) Logf(string, ...any)               {}
func (exiting) Fatalf(format string, args ...any) { log.Fatalf(format, args...) }

func (l workload) record() recording {
	type life struct {
		id    core.ID
		count int64
		owner core.Player
	}
	m := netsim.Start(exiting{}, l.game(), l.options...)
	w := core.WorldOf(m.World())
	r, pasts := recording{game: w.Game}, map[life][]wire.Row{}
	for end := w.Tick + w.Game.Ticks(l.length); w.Tick < end; {
		// Steps of half a tick cannot pass over one.
		for next := w.Game.SnapshotOf(w.Tick+1) * w.Game.TicksPerSnapshot(); w.Tick < next; {
			m.Run(w.Game.Duration(1) / 2)
		}
		s, counts := snapshot{tick: w.Tick}, l.while == ""
		for _, e := range slices.Concat(w.Tables...) {
			if policy := w.PolicyOf(e.Kind); e.Absent || policy == core.Ballistic || policy == core.InputDriven {
				continue
			}
			key := life{e.ID, e.Life, e.Owner}
			pasts[key] = append(pasts[key], publicRow(w, e))
			s.states, counts = append(s.states, state{e.Kind, pasts[key]}), counts || e.Kind.Name == l.while
		}
		if counts {
			r.snapshots = append(r.snapshots, s)
		}
	}
	return r
}

func publicRow(w *core.World, e *core.Entity) wire.Row {
	row := w.RowOf(e.Kind.Schema, e.Data)
	for i, f := range e.Kind.Schema.Fields {
		if f.Owner {
			row[i] = 0
		}
	}
	return row
}
