package snapshot

import (
	"slices"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/wire"
)

// spansKept is enough to remember a few snapshots of the largest size.
const spansKept = 64

// A Receiver reads snapshots into tracks.
type Receiver struct {
	// Tracks holds every entity that is or lately was there, in order of id.
	Tracks []*Track
	// Newest is the highest snapshot of which any part has come, or 0.
	Newest int64
	// Added is called with each new track, and Passed with a seat's when its newest sample has another owner.
	Added, Passed func(*Track)

	game   *core.Game
	viewer core.Player
	coding coding
	spans  []Span

	// The packet that has been read but not committed.
	span    Span
	records []record
	values  wire.Row
}

type record struct {
	id    core.ID
	kind  *core.Kind
	owner core.Player
	life  int64
	row   wire.Row
}

// NewReceiver returns a receiver that has nothing yet.
func NewReceiver(g *core.Game, viewer core.Player) *Receiver {
	return &Receiver{game: g, viewer: viewer, coding: newCoding(g)}
}

// Wants reports whether a part of a snapshot is in time to be read.
func (c *Receiver) Wants(number int64) bool { return number > c.Newest-MaxLateness }

// Read decodes what Sender.Write wrote. It changes no track until Commit.
func (c *Receiver) Read(r *wire.Reader, number int64) {
	c.span = Span{number, core.ID(r.Count() + 1), LastID}
	c.records, c.values = c.records[:0], c.values[:0]
	c.coding.reset(c.span.First)
	r.Require(number > 0)
	for !r.Failed() {
		if r.Bool() {
			c.readDelta(r, c.readID(r, 0))
			continue
		}
		switch op := r.Bits(opBits); op {
		case opEnd:
			if r.Bool() {
				c.span.Last = c.coding.next + core.ID(r.Count()) - 1
			}
			return
		case opDelta:
			id := c.readID(r, r.Count())
			c.readBaselines(r)
			c.readDelta(r, id)
		default:
			c.readWhole(r, c.readID(r, r.Count()), op == opGone)
		}
	}
}

func (c *Receiver) readID(r *wire.Reader, skipped int64) core.ID {
	id := c.coding.next + core.ID(skipped)
	c.coding.next = id + 1
	r.Require(id < wire.MaxExact)
	return id
}

func (c *Receiver) readBaselines(r *wire.Reader) {
	if !r.Bool() {
		return
	}
	from := baselines{newer: c.span.Number - r.Count() - 1}
	if gap := r.Count(); gap > 0 {
		from.older = from.newer - gap
	}
	c.coding.from = from
}

func (c *Receiver) readDelta(r *wire.Reader, id core.ID) {
	t := c.Find(id)
	if r.Require(t != nil); r.Failed() {
		return
	}
	row := c.newRow(t.Kind)
	base := t.guess(row, c.span.Number, c.coding.from)
	if r.Require(base != nil); r.Failed() {
		return
	}
	c.coding.coders[t.Kind.Index].Read(r, base.Audience(c.viewer), row)
	c.records = append(c.records, record{id, t.Kind, base.Owner, base.Life, row})
}

func (c *Receiver) readWhole(r *wire.Reader, id core.ID, isGone bool) {
	index := r.CountUpTo(len(c.game.Kinds) - 1)
	if r.Failed() {
		return
	}
	whole := record{id: id, kind: c.game.Kinds[index], owner: core.Player(r.Count()), life: gone}
	r.Require(whole.kind.Policy != core.Ballistic)
	if t := c.Find(id); t != nil {
		r.Require(t.Kind == whole.kind && (t.Newest().Owner == whole.owner || t.Kind.Vacated != nil))
	}
	if !isGone {
		whole.life, whole.row = r.Count(), c.newRow(whole.kind)
		whole.kind.Schema.ReadWhole(r, wire.AudienceOf(whole.owner == c.viewer), whole.row)
	}
	c.records = append(c.records, whole)
}

func (c *Receiver) newRow(k *core.Kind) wire.Row {
	start := len(c.values)
	c.values = append(c.values, c.coding.rows[k.Index]...)
	return c.values[start:]
}

// Commit applies what Read decoded, and returns how many states that was.
func (c *Receiver) Commit() int {
	number, states := c.span.Number, 0
	for _, r := range c.records {
		i, ok := search(c.Tracks, r.id)
		if !ok {
			c.Tracks = slices.Insert(c.Tracks, i, new(newTrack(c.game, r.id, r.kind)))
		}
		t := c.Tracks[i]
		before := t.Newest()
		passed := ok && number > before.Number && r.owner != before.Owner
		copy(t.put(number, r.life, r.owner).Row, r.row)
		if !ok {
			c.Added(t)
		} else if passed {
			c.Passed(t)
		}
		if r.life != gone {
			states++
		}
	}
	for _, t := range within(c.Tracks, c.span.First, c.span.Last) {
		c.carryOver(t, number)
	}
	if len(c.spans) == spansKept {
		c.spans = slices.Delete(c.spans, 0, spansKept/2)
	}
	c.spans = append(c.spans, c.span)
	if number > c.Newest {
		c.Newest = number
		c.Tracks = slices.DeleteFunc(c.Tracks, func(t *Track) bool { return t.expired(number) })
	}
	return states
}

// carryOver gives a sample to an entity that its packet did not mention. A server
// is silent about one that is there only if the client has it within reach, so
// one that it does not have there was despawned while nothing got through.
func (c *Receiver) carryOver(t *Track, number int64) {
	if t.first > number || t.at(number) != nil {
		return
	}
	if last := t.atOrBefore(number); last != nil && number-last.Number <= Reach(c.game) {
		copy(t.put(number, last.Life, last.Owner).Row, last.Row)
	} else if t.newest < number {
		t.put(number, gone, t.Newest().Owner)
	}
}

// Find returns the track of an entity, or nil.
func (c *Receiver) Find(id core.ID) *Track {
	if i, ok := search(c.Tracks, id); ok {
		return c.Tracks[i]
	}
	return nil
}

// Reached reports whether a view has come as far as an entity that existed by a
// snapshot: the entity is in it, is gone again, or is known never to appear.
func (c *Receiver) Reached(id core.ID, number int64, view core.View) bool {
	if t := c.Find(id); t != nil {
		return t.first*core.ViewSteps <= view.At
	}
	return slices.ContainsFunc(c.spans, func(s Span) bool { return s.Number >= number && s.First <= id && id <= s.Last })
}
