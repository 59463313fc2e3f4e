// Package snapshot keeps the recent states of entities on both ends of a
// connection, and codes each new state against those that the client is known to have.
package snapshot

import (
	"cmp"
	"slices"
	"time"
	"unsafe"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/wire"
)

const (
	// MaxCoast is how long an entity carries on as it was heading when no later state has come.
	MaxCoast = 100 * time.Millisecond
	// MaxLateness is how many snapshots may overtake a packet before it is dropped.
	// Tracks are that much longer than their reach, so its baselines are still there.
	MaxLateness = 8

	// maxStride takes the place of MaxCoast for an entity that a budget sends seldom.
	maxStride = 500 * time.Millisecond

	minReach = 32
	gone     = -1 // the life of an entity that is not there
)

// Reach returns how many snapshots old a baseline may be: at least a second's worth.
func Reach(g *core.Game) int64 { return max(minReach, int64(g.SendRate)) }

// Coast returns MaxCoast in the steps of a view.
func Coast(g *core.Game) int64 {
	return int64(MaxCoast) * int64(g.SendRate) * core.ViewSteps / int64(time.Second)
}

// A Sample is the state of an entity in one snapshot.
type Sample struct {
	Number int64 // of the snapshot, from 1
	Life   int64
	Owner  core.Player
	Row    wire.Row
}

// Gone reports whether the entity was not there.
func (s *Sample) Gone() bool { return s.Life == gone }

// Audience returns which of the entity's fields a player sees.
func (s *Sample) Audience(viewer core.Player) wire.Audience {
	return wire.AudienceOf(viewer.Privy(s.Owner))
}

// continues reports whether one sample can be told from another: it is of the same life, in the same hands.
func (s *Sample) continues(other *Sample) bool { return s.Life == other.Life && s.Owner == other.Owner }

// A Track is the last second or so of one entity.
type Track struct {
	ID   core.ID
	Kind *core.Kind

	ring    ring   // by number
	head    int64  // the slot of the newest
	distant Sample // the last before a long wait, which the ring may have lost
	first   int64  // the lowest number that it has had
	newest  int64
	seen    int64 // the highest number at which it was there, or 0
	left    int64 // the first number after that at which it was found gone
	coast   int64
}

// put makes room for a sample and returns it, for the caller to fill in its row.
func (t *Track) put(number, life int64, owner core.Player) *Sample {
	if t.newest > 0 && number-t.newest > MaxLateness {
		last := t.Newest()
		t.distant = Sample{last.Number, last.Life, last.Owner, append(t.distant.Row[:0], last.Row...)}
	}
	slot := number % t.ring.size
	s := t.ring.slot(slot)
	if s.Number, s.Life, s.Owner = number, life, owner; number > t.newest {
		t.newest, t.head = number, slot
	}
	t.first = min(cmp.Or(t.first, number), number)
	if life != gone {
		t.seen = max(t.seen, number)
	} else if t.left <= t.seen {
		t.left = number
	}
	return s
}

// expired reports whether the entity has been gone for so long that no packet
// still to be accepted can speak of it as there.
func (t *Track) expired(now int64) bool {
	return t.seen < t.left && now-t.left > t.ring.size
}

// Newest returns the latest sample.
func (t *Track) Newest() *Sample { return t.at(t.newest) }

// Before returns the last sample that is older than s, if it is of the same life and in the same hands, or else nil.
func (t *Track) Before(s *Sample) *Sample {
	if before := t.atOrBefore(s.Number - 1); before != nil && before.continues(s) {
		return before
	}
	return nil
}

// Stirred reports whether the entity has come, gone or changed in the time that the track reaches back.
func (t *Track) Stirred() bool {
	newest, oldest := t.Newest(), t.newest-t.ring.size+1
	for number := oldest; number < t.newest; number++ {
		if s := t.at(number); s != nil && (!s.continues(newest) || !slices.Equal(s.Row, newest.Row)) {
			return true
		}
	}
	return t.first > oldest
}

func (t *Track) at(number int64) *Sample {
	if number <= 0 || number > t.newest {
		return nil
	}
	slot := t.head - (t.newest - number) // Dividing would take longer than all the rest.
	if slot < 0 {
		slot = number % t.ring.size
	}
	if s := t.ring.slot(slot); s.Number == number {
		return s
	}
	return nil
}

func (t *Track) atOrBefore(number int64) *Sample {
	for n := min(number, t.newest); n >= max(t.first, t.newest-t.ring.size); n-- {
		if s := t.at(n); s != nil {
			return s
		}
	}
	return nil
}

func (t *Track) atOrAfter(number int64) *Sample {
	for n := max(number, t.newest-t.ring.size); n <= t.newest; n++ {
		if s := t.at(n); s != nil {
			return s
		}
	}
	return nil
}

// shownAt is atOrBefore for drawing, for which any sample is better than none once the entity has been there.
func (t *Track) shownAt(number int64) *Sample {
	s := t.atOrBefore(number)
	if s == nil && t.distant.Number > 0 && t.first <= number {
		return &t.distant
	}
	return s
}

// lastTwo returns the numbers of the two newest samples up to a snapshot, or none.
func (t *Track) lastTwo(number int64) baselines {
	if newer := t.atOrBefore(number); newer != nil {
		if older := t.atOrBefore(newer.Number - 1); older != nil {
			return baselines{newer.Number, older.Number}
		}
	}
	return baselines{}
}

// basis sets the rows of some baselines, and returns the newest of their samples, or nil if the track lacks one.
func (t *Track) basis(from baselines, rows *wire.Basis) (newest *Sample) {
	for i, number := range from {
		if number == 0 && i > 0 {
			rows[i] = rows[i-1]
			continue
		}
		s := t.at(number)
		if s == nil || s.Gone() {
			return nil
		}
		if rows[i] = s.Row; i == 0 {
			newest = s
		}
	}
	return newest
}

// Pose writes to data how the entity looks to a player in a view, and returns the sample whose
// unblended fields that shows. It returns nil if the entity is not in the view.
func (t *Track) Pose(view core.View, viewer core.Player, data unsafe.Pointer) *Sample {
	base, other := t.shownAt(view.From), t.atOrAfter(view.To)
	if view.Base() == view.To {
		base, other = t.shownAt(view.To), base
	}
	if base == nil || base.Gone() {
		return nil
	}
	if other == nil || other == base {
		other = cmp.Or(t.shownAt(base.Number-1), base)
	}
	coast := t.coast
	if base.Number < view.Base() { // Others have later states, so this one is waiting for its turn.
		coast = min(max(coast, 2*(base.Number-other.Number)*core.ViewSteps), coast*int64(maxStride/MaxCoast))
	}
	blend(t.Kind, base, other, view.At, coast, viewer, data)
	return base
}

// blend writes to data how an entity looks at a moment, going by the sample that it shows and one beside that.
// Clients draw with it and the server rewinds with it, which is why the two agree to the bit.
func blend(k *core.Kind, base, other *Sample, at, coast int64, viewer core.Player, data unsafe.Pointer) {
	audience := base.Audience(viewer)
	if other.Number == base.Number || other.Life != base.Life {
		k.Schema.Blend(data, audience, base.Row, base.Row, 0)
		return
	}
	if other.Owner != base.Owner {
		audience = wire.Everyone
	}
	elapsed := at - base.Number*core.ViewSteps
	if other.Number < base.Number {
		elapsed = min(elapsed, coast)
	}
	k.Schema.Blend(data, audience, base.Row, other.Row, float64(elapsed)/float64((other.Number-base.Number)*core.ViewSteps))
}
