package snapshot

import (
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/wire"
)

// A rack has room for one more track for each rackShare that there are, up to maxRack.
const rackShare, maxRack = 16, 32

// A ring is one track's room for samples, in a rack that it shares. Those of one snapshot
// lie together there, so that a walk through a crowd reads memory in order.
type ring struct {
	samples []Sample // its own are every stride-th
	stride  int64
	size    int64
}

func (r *ring) slot(i int64) *Sample { return &r.samples[i*r.stride] }

// racks holds the rings of one kind that no track has.
type racks []ring

// take returns an empty ring, for a client that has some number of tracks already.
func (r *racks) take(g *core.Game, kind *core.Kind, tracks int) ring {
	if len(*r) == 0 {
		r.add(int64(min(1+tracks/rackShare, maxRack)), Reach(g)+MaxLateness, len(kind.Schema.Fields))
	}
	last := len(*r) - 1
	taken := (*r)[last]
	*r = (*r)[:last]
	for i := range taken.size {
		taken.slot(i).Number = 0
	}
	return taken
}

func (r *racks) add(count, size int64, width int) {
	samples := make([]Sample, count*size)
	rows := make(wire.Row, len(samples)*width)
	for i := range samples {
		samples[i].Row = rows[i*width:][:width:width]
	}
	for i := count - 1; i >= 0; i-- {
		*r = append(*r, ring{samples[i:], count, size})
	}
}
