package snapshot

import (
	"math"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/wire"
)

// What a record says of its entity.
const (
	opEnd   = iota // there are no more records
	opDelta        // it differs thus from where it was heading
	opWhole        // it is thus
	opGone         // it is no more
	opBits  = 2
)

// LastID ends a span that has no upper bound.
const LastID core.ID = math.MaxInt64

// A Span is the part of a snapshot that one packet holds. An entity inside the
// span that the packet does not mention is as it was.
type Span struct {
	Number      int64
	First, Last core.ID
}

// baselines are the numbers of two snapshots in which a client has an entity, or 0.
type baselines struct{ older, newer int64 }

func (b *baselines) add(number int64) {
	if number > b.newer {
		b.older, b.newer = b.newer, number
	} else if number > b.older && number < b.newer {
		b.older = number
	}
}

// coding is what both ends learn in the course of one packet.
type coding struct {
	coders []wire.Coder // by kind
	rows   []wire.Row   // a scratch row for each kind
	next   core.ID      // the lowest id that the next record can have
	from   baselines    // of the last delta
}

func newCoding(g *core.Game) coding {
	var c coding
	for _, k := range g.Kinds {
		c.coders, c.rows = append(c.coders, wire.NewCoder(k.Schema)), append(c.rows, k.Schema.NewRow())
	}
	return c
}

func (c *coding) reset(first core.ID) {
	c.next, c.from = first, baselines{}
	for _, coder := range c.coders {
		coder.Reset()
	}
}
