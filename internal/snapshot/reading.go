package snapshot

import (
	"slices"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/wire"
)

// maxListed bounds the entities that a server can say are in one snapshot. A host is a stranger's machine.
const maxListed = 200_000

// A reading is a packet that has been read but not committed.
type reading struct {
	span    Span
	ids     []core.ID // of all that are there, in order
	records []record  // of those that have a state
	values  wire.Row
	late    bool // an entity rests in a state that its track has let go of

	// Of the stretch being read:
	from   baselines
	spaced bool      // the older of those have been given
	list   []core.ID // what is left of the newest baseline's entities
	tracks []*Track  // from about the next of those on
	next   core.ID   // the lowest id that the next record can have
}

type record struct {
	id    core.ID
	kind  *core.Kind
	owner core.Player
	life  int64
	row   wire.Row
}

// Read decodes what Packet.Write wrote. It changes no track until Commit. It
// returns false for a packet that has come too late to be made sense of.
func (c *Receiver) Read(r *wire.Reader, number int64) bool {
	first := core.ID(r.Count() + 1)
	c.reading = reading{span: Span{number, first, first - 1}, ids: c.ids[:0], records: c.records[:0], values: c.values[:0]}
	for i := range c.codings {
		c.codings[i].coder.Reset()
	}
	for r.Require(number > 0); !r.Failed(); {
		if c.readStretch(r); c.span.Last == LastID || !r.Bool() {
			break
		}
	}
	r.Require(len(c.roll(number).ids)+len(c.ids) <= maxListed)
	return !c.late
}

func (c *Receiver) readStretch(r *wire.Reader) {
	c.next, c.from, c.spaced = c.span.Last+1, baselines{}, false
	c.from.read(r, c.span.Number, Reach(c.game), 0, 1)
	c.list, c.tracks = c.roll(c.from[0]).ids, within(c.Tracks, c.next, LastID)
	skipped, _ := slices.BinarySearch(c.list, c.next)
	c.list = c.list[skipped:]
	for i := range c.codings {
		c.codings[i].planned = false
	}
	for o := op(r.CountUpTo(int(opAwaited))); o != opEnd && !r.Failed(); o = op(r.CountUpTo(int(opAwaited))) {
		for count := r.Count(); count >= 0 && !r.Failed(); count-- {
			if o == opOdd {
				for range r.CountUpTo(len(c.list)) {
					c.readRecord(r, opDeferred)
				}
			}
			c.readRecord(r, o)
		}
	}
	if c.span.Last = LastID; r.Bool() {
		c.span.Last = c.readID(r) - 1
	}
	c.restBelow(r, c.span.Last+1)
}

func (c *Receiver) readID(r *wire.Reader) core.ID {
	id := c.next + core.ID(r.Count())
	r.Require(id < wire.MaxExact)
	return id
}

// restBelow takes the listed entities below an id to be resting.
func (c *Receiver) restBelow(r *wire.Reader, id core.ID) {
	for ; len(c.list) > 0 && c.list[0] < id && !r.Failed(); c.list = c.list[1:] {
		c.rest(r, c.list[0])
		c.ids = append(c.ids, c.list[0])
	}
}

func (c *Receiver) readRecord(r *wire.Reader, o op) {
	var id core.ID
	if o == opWhole || o == opAwaited {
		id = c.readID(r)
		c.restBelow(r, id)
	} else if r.Require(len(c.list) > 0); !r.Failed() {
		id = c.list[0]
	}
	if len(c.list) > 0 && c.list[0] == id {
		c.list = c.list[1:]
	}
	if c.next = id + 1; o == opGone || r.Failed() {
		return
	}
	switch c.ids = append(c.ids, id); o {
	case opResting:
		c.rest(r, id)
	case opPlanned:
		if !c.spaced {
			c.from.read(r, c.span.Number, Reach(c.game), 1, len(c.from))
		}
		c.spaced = true
		c.readDelta(r, id, c.from, o)
	case opOdd:
		var from baselines
		if !r.Bool() {
			from.read(r, c.span.Number, Reach(c.game), 0, oddBaselines)
		} else if t := c.track(id); t != nil {
			from = t.lastTwo(c.from[0])
		}
		c.readDelta(r, id, from, o)
	case opWhole:
		c.readWhole(r, id)
	default:
	}
}

// track returns the track of an id that is no lower than any asked for before in the stretch, or nil.
func (c *Receiver) track(id core.ID) *Track {
	for len(c.tracks) > 0 && c.tracks[0].ID < id {
		c.tracks = c.tracks[1:]
	}
	if len(c.tracks) > 0 && c.tracks[0].ID == id {
		return c.tracks[0]
	}
	return nil
}

func (c *Receiver) rest(r *wire.Reader, id core.ID) {
	t := c.track(id)
	if r.Require(t != nil); r.Failed() {
		return
	}
	if last := t.atOrBefore(c.span.Number - 1); last == nil {
		c.late = true
	} else if r.Require(!last.Gone()); !r.Failed() {
		c.records = append(c.records, record{id: id, kind: t.Kind, owner: last.Owner, life: last.Life})
	}
}

func (c *Receiver) readDelta(r *wire.Reader, id core.ID, from baselines, o op) {
	var basis wire.Basis
	var base *Sample
	t := c.track(id)
	if t != nil {
		base = t.basis(from, &basis)
	}
	if r.Require(base != nil); r.Failed() {
		return
	}
	schema, coding, row := t.Kind.Schema, &c.codings[t.Kind.Index], c.newRow(base.Row)
	if o == opOdd || c.viewer.Privy(base.Owner) {
		from.extrapolate(schema, row, &basis, c.span.Number)
	}
	if o != opOdd {
		if !coding.planned {
			coding.plan.Read(r, from.spacing(c.game, c.span.Number))
		}
		coding.planned = true
		if coding.plan.Decode(r, row, &basis); c.viewer.Privy(base.Owner) {
			coding.coder.Read(r, wire.Confidant, row)
		}
	} else {
		coding.coder.Read(r, base.Audience(c.viewer), row)
	}
	c.records = append(c.records, record{id, t.Kind, base.Owner, base.Life, row})
}

func (c *Receiver) readWhole(r *wire.Reader, id core.ID) {
	index := r.CountUpTo(len(c.game.Kinds) - 1)
	if r.Failed() {
		return
	}
	k := c.game.Kinds[index]
	whole := record{id, k, core.Player(r.Count()), r.Count(), c.newRow(c.blanks[index])}
	r.Require(k.Policy != core.Ballistic)
	if t := c.track(id); t != nil {
		r.Require(t.Kind == k && (t.Newest().Owner == whole.owner || k.Vacated != nil))
	}
	k.Schema.ReadWhole(r, wire.AudienceOf(c.viewer.Privy(whole.owner)), whole.row)
	c.records = append(c.records, whole)
}

// newRow returns a copy of a row, which is good until the next Read.
func (c *Receiver) newRow(row wire.Row) wire.Row {
	start := len(c.values)
	c.values = append(c.values, row...)
	return c.values[start:]
}
