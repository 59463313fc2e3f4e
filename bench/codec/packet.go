package main

import (
	"slices"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/wire"
)

// perPacket is about as many of the swarm's entities as fit in a packet.
const perPacket = 400

// A packet is the changed entities of one snapshot, or a part of them, in a batch for each kind.
type packet []*batch

// A batch is the entities of one kind in one packet.
type batch struct {
	*layout
	baselines
	tick    int64
	seconds float64 // since the newest baseline
	changes []change
}

// baselines says how many snapshots old the newest baseline is, and how many lie between it and the next.
type baselines struct{ age, gap int }

// A change is a row, and three that the client has, newest first.
type change struct {
	row  wire.Row
	base [3]wire.Row
}

func (c change) touches(f *wire.Field) bool { return c.row[f.Index] != c.base[0][f.Index] }

// A layout lists the public fields of a kind.
type layout struct {
	kind             *core.Kind
	smooth, discrete []*wire.Field // a rate comes before the field that it is the rate of
}

func newLayout(k *core.Kind) *layout {
	l := &layout{kind: k}
	for i := range k.Schema.Fields {
		if f := &k.Schema.Fields[i]; !f.Owner && f.Smooth() {
			l.smooth = append(l.smooth, f)
		} else if !f.Owner {
			l.discrete = append(l.discrete, f)
		}
	}
	slices.SortStableFunc(l.smooth, func(a, b *wire.Field) int { return depth(a) - depth(b) })
	return l
}

func depth(f *wire.Field) int {
	if f.Rate == nil {
		return 0
	}
	return 1 + depth(f.Rate)
}

// A trial is the packets that a client would be sent if its baselines were always alike.
type trial struct {
	packets  []packet
	entities int
}

// trial takes the entities that differ from their newest baseline. It leaves out any that is
// too young for the widest gap, so that every gap is tried on the same entities.
func (r recording) trial(from baselines) (t trial) {
	var layouts []*layout
	for _, k := range r.game.Kinds {
		layouts = append(layouts, newLayout(k))
	}
	seconds := r.game.Duration(int64(from.age) * r.game.TicksPerSnapshot()).Seconds()
	for _, s := range r.snapshots {
		changed := slices.DeleteFunc(slices.Clone(s.states), func(s state) bool {
			return len(s.past) <= 3*from.age || slices.Equal(s.ago(0), s.ago(from.age))
		})
		t.entities += len(changed)
		for part := range slices.Chunk(changed, perPacket) {
			var p packet
			for _, e := range part {
				if p == nil || p[len(p)-1].kind != e.kind {
					p = append(p, &batch{layout: layouts[e.kind.Index], baselines: from, tick: s.tick, seconds: seconds})
				}
				b := p[len(p)-1]
				b.changes = append(b.changes, change{e.ago(0), [3]wire.Row{e.ago(from.age), e.ago(from.age + from.gap), e.ago(from.age + 2*from.gap)}})
			}
			t.packets = append(t.packets, p)
		}
	}
	return t
}

func (s state) ago(snapshots int) wire.Row { return s.past[len(s.past)-1-snapshots] }
