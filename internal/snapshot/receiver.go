package snapshot

import (
	"cmp"
	"slices"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/wire"
)

// maxParts is more packets than a server sends of one snapshot. The spans of any others are not remembered.
const maxParts = 64

// A Receiver reads snapshots into tracks.
type Receiver struct {
	// Tracks holds every entity that is or lately was there, in order of id.
	Tracks []*Track
	// Newest is the highest snapshot of which any part has come, or 0.
	Newest int64
	// Added is called with each new track, and Passed with a vehicle's when its newest sample has another owner.
	Added, Passed func(*Track)

	game    *core.Game
	viewer  core.Player
	codings []coding   // by kind
	blanks  []wire.Row // by kind
	racks   []racks    // by kind
	rolls   []roll     // a ring, by snapshot
	none    roll
	reading
}

// A roll lists the entities of the parts of a snapshot that have come, those whose state was deferred too.
type roll struct {
	number int64
	spans  []Span
	ids    []core.ID // in order
}

// NewReceiver returns a receiver that has nothing yet.
func NewReceiver(g *core.Game, viewer core.Player) *Receiver {
	c := &Receiver{game: g, viewer: viewer, codings: newCodings(g), rolls: make([]roll, Reach(g)+MaxLateness)}
	c.racks = make([]racks, len(g.Kinds))
	for _, k := range g.Kinds {
		c.blanks = append(c.blanks, k.Schema.NewRow())
	}
	return c
}

// Wants reports whether a part of a snapshot is in time to be read.
func (c *Receiver) Wants(number int64) bool { return number > c.Newest-MaxLateness }

func (c *Receiver) roll(number int64) *roll {
	if number > 0 {
		if r := &c.rolls[number%int64(len(c.rolls))]; r.number == number {
			return r
		}
	}
	return &c.none
}

// Commit applies what Read decoded, and returns how many states that was.
func (c *Receiver) Commit() (states int) {
	number := c.span.Number
	c.enrol()
	at, _ := search(c.Tracks, c.span.First)
	for i := range c.records {
		r := &c.records[i]
		for at < len(c.Tracks) && c.Tracks[at].ID < r.id {
			at++
		}
		if r.row != nil {
			states++
		}
		c.apply(r, at)
	}
	ids := c.ids
	for _, t := range within(c.Tracks, c.span.First, c.span.Last) {
		for len(ids) > 0 && ids[0] < t.ID {
			ids = ids[1:]
		}
		if (len(ids) == 0 || ids[0] != t.ID) && t.first < number {
			t.put(number, gone, t.Newest().Owner)
		}
	}
	if number > c.Newest {
		c.Newest = number
		c.Tracks = slices.DeleteFunc(c.Tracks, c.release)
	}
	c.tracks = nil
	return states
}

// release reports whether a track has expired, and if so keeps its ring for another. It must not be used after the next Commit.
func (c *Receiver) release(t *Track) bool {
	expired := t.expired(c.Newest)
	if expired {
		c.racks[t.Kind.Index] = append(c.racks[t.Kind.Index], t.ring)
	}
	return expired
}

func (c *Receiver) enrol() {
	r := &c.rolls[c.span.Number%int64(len(c.rolls))]
	if r.number != c.span.Number {
		*r = roll{c.span.Number, r.spans[:0], r.ids[:0]}
	}
	if len(r.spans) < maxParts {
		r.spans = append(r.spans, c.span)
	}
	from, _ := slices.BinarySearch(r.ids, c.span.First)
	count, _ := slices.BinarySearch(r.ids[from:], c.span.Last+1)
	r.ids = slices.Replace(r.ids, from, from+count, c.ids...)
}

// apply gives a state to the track that is, or belongs, at an index.
func (c *Receiver) apply(r *record, at int) {
	number := c.span.Number
	if at == len(c.Tracks) || c.Tracks[at].ID != r.id {
		ring := c.racks[r.kind.Index].take(c.game, r.kind, len(c.Tracks))
		c.Tracks = slices.Insert(c.Tracks, at, &Track{ID: r.id, Kind: r.kind, ring: ring, coast: Coast(c.game)})
		copy(c.Tracks[at].put(number, r.life, r.owner).Row, r.row)
		c.Added(c.Tracks[at])
		return
	}
	t, row := c.Tracks[at], r.row
	if row == nil {
		row = t.atOrBefore(number - 1).Row
	}
	passed := number > t.newest && r.owner != t.Newest().Owner
	if copy(t.put(number, r.life, r.owner).Row, row); passed {
		c.Passed(t)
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
// snapshot: the entity is in it, is gone again, or is known not to be sent.
func (c *Receiver) Reached(id core.ID, number int64, view core.View) bool {
	if t := c.Find(id); t != nil {
		return t.first*core.ViewSteps <= view.At
	}
	return slices.ContainsFunc(c.rolls, func(r roll) bool {
		_, awaited := slices.BinarySearch(r.ids, id)
		return r.number >= number && !awaited && slices.ContainsFunc(r.spans, func(s Span) bool { return s.holds(id) })
	})
}

// search returns where an id is, or would be, in a list of tracks in order of id.
func search(tracks []*Track, id core.ID) (int, bool) {
	return slices.BinarySearchFunc(tracks, id, func(t *Track, id core.ID) int { return cmp.Compare(t.ID, id) })
}

// within returns the tracks with ids from first to last.
func within(tracks []*Track, first, last core.ID) []*Track {
	start, _ := search(tracks, first)
	count, _ := search(tracks[start:], last+1)
	return tracks[start : start+count]
}
