package snapshot

import (
	"math"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/wire"
)

// An op says what a run of records says of its entities. Most walk the list of those
// that the client had in the newest baseline, and so name none.
type op int64

// The ops, the commonest first.
const (
	opPlanned  op = iota // each differs thus from its plan's guess
	opEnd                // the rest of the stretch are resting
	opOdd                // each follows so many that are deferred, and differs thus from a guess from baselines of its own
	opResting            // each is as the client last had it
	opWhole              // each has this id, and is thus
	opGone               // each is there no more
	opDeferred           // each is there, and its state will come later
	opAwaited            // each has this id, and its state will come later
)

// LastID ends a span that has no upper bound.
const LastID core.ID = math.MaxInt64

// A Span is the part of a snapshot that one packet holds.
type Span struct {
	Number      int64
	First, Last core.ID
}

func (s Span) holds(id core.ID) bool { return s.First <= id && id <= s.Last }

// baselines are the numbers of snapshots that a client is known to have, the newest first, and then zeros.
type baselines [3]int64

// write writes a snapshot's baselines from one index up to another, or up to the first that is lacking.
func (b baselines) write(w *wire.Writer, number int64, from, to int) {
	for _, gap := range b.gaps(number)[from:to] {
		if w.Count(gap); gap == 0 {
			return
		}
	}
}

// read reads what write wrote. None can be further back than the reach.
func (b *baselines) read(r *wire.Reader, number, reach int64, from, to int) {
	last := number
	if from > 0 {
		last = b[from-1]
	}
	for i := from; i < to && last > 0; i++ {
		gap := int64(r.CountUpTo(int(min(last-1, reach-(number-last)))))
		if gap == 0 {
			return
		}
		b[i], last = last-gap, last-gap
	}
}

func (b baselines) gaps(number int64) *[3]int64 {
	var gaps [3]int64
	for i := 0; i < len(b) && b[i] != 0; i++ {
		gaps[i], number = number-b[i], b[i]
	}
	return &gaps
}

func (b baselines) spacing(g *core.Game, number int64) wire.Spacing {
	return wire.Spacing{Gaps: *b.gaps(number), Seconds: float64(number-b[0]) / float64(g.SendRate)}
}

// extrapolate sets a row to where an entity was heading at a snapshot, going by the two newest baselines.
func (b baselines) extrapolate(s *wire.Schema, row wire.Row, from *wire.Basis, number int64) {
	if b[1] == 0 {
		copy(row, from[0])
	} else {
		s.Extrapolate(row, from[1], from[0], b[0]-b[1], number-b[0])
	}
}

// coding is what both ends learn of one kind in the course of a packet.
type coding struct {
	coder   wire.Coder
	plan    *wire.Plan
	planned bool // the plan has been given in this stretch
}

func newCodings(g *core.Game) []coding {
	codings := make([]coding, len(g.Kinds))
	for i, k := range g.Kinds {
		codings[i] = coding{coder: wire.NewCoder(k.Schema), plan: wire.NewPlan(k.Schema)}
	}
	return codings
}
