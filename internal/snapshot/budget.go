package snapshot

import (
	"math"
	"math/bits"

	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/core"
)

const (
	// MaxBytes is the most that is planned for one client in one snapshot.
	MaxBytes = 18_000
	// What a client has not used of its budget is saved for this many snapshots, and what it
	// has used too much is owed for up to maxDebt, so that a burst of events cannot freeze its scene for long.
	maxSaved, maxDebt = 2, 8
	// maxWeight bounds a game's priorities, and nearness, either way from 1. That bounds every wait.
	maxWeight, maxNearness = 16, 8
	// wholeHead is about how many bits come before a whole row.
	wholeHead = 16
	// rollBits is about the most, for each entity, that it takes to say which of them wait.
	rollBits = 4
)

// A budget holds one client to a number of bytes in each snapshot, on average.
type budget struct {
	left float64 // bits
	cost float64 // bits that a delta has lately taken
	// Of the newest snapshot: the bits that the client's link has room for, the demand that
	// is worth waiting for room for, and whether it does wait.
	room, patience float64
	skipped        bool
	// Of the snapshot being sent: how many deltas there have been, and their bits.
	deltas, bits int

	credit []float32 // by place, how much each entity has earned while it waited; empty while none does
	queue  queue
}

func newBudget() budget { return budget{cost: 24, room: 8 * MaxBytes} }

func weightOf(priority float64) float32 {
	if priority > 1.0/maxWeight {
		return float32(min(priority, maxWeight))
	}
	return 1.0 / maxWeight
}

// Spent counts bytes that were sent to the client, in any packet, against its budget.
func (s *Sender) Spent(bytes int) { s.budget.left -= float64(8 * bytes) }

// Afford says how many bytes the client's link has room for in the next snapshot. One that needs more is skipped if it needs
// at most patience bytes, since all of every other snapshot costs far less than half of each. So is one that would do
// little but say who waits, unless patience is 0. Any other is rationed.
func (s *Sender) Afford(room, patience int) {
	s.budget.room, s.budget.patience = 8*float64(room), 8*float64(patience)
}

// Skipped reports whether the client is not to be sent the newest snapshot.
func (s *Sender) Skipped() bool { return s.budget.skipped }

func (b *budget) refill(w *core.World) {
	each := 8.0 * MaxBytes
	if w.Tuning.Budget > 0 {
		each = min(float64(w.Tuning.Budget)*8/float64(w.Game.SendRate), each)
	}
	b.left = min(max(b.left, -maxDebt*each)+each, maxSaved*each, 8*MaxBytes)
	if b.deltas > 0 {
		b.cost += float64((float64(b.bits)/float64(b.deltas) - b.cost) / 4)
	}
	b.deltas, b.bits = 0, 0
}

// ration defers the entities that the budget cannot carry. Each that waits earns its weight in every
// snapshot, and the richest go, so each gets a share of the turns that follows its weight.
func (s *Sender) ration() {
	b := &s.budget
	b.refill(s.history.world)
	left, demand := min(b.left, b.room), s.demand()
	need := max(min(demand, b.left), 1)
	switch b.skipped = b.room < need && (need <= b.patience || b.patience > 0 && b.room < float64(rollBits*s.now.there.count())); {
	case b.skipped: // Nobody loses a turn by it.
		s.now.spare = append(s.now.spare[:0], s.none.there...)
		s.now.fresh = s.now.spare
		clear(s.usual)
		return
	case demand <= left:
		b.credit = b.credit[:0]
		return
	}
	b.credit = append(b.credit, make([]float32, len(s.mine)*pageSize-len(b.credit))...)
	left -= s.enqueue()
	s.earn()
	b.queue.order()
	// One goes whatever it costs, so that a budget too small for anything starves nothing.
	for first := true; len(b.queue) > 0; first = false {
		next := b.queue[0].source
		if left -= s.costOf(next); left < 0 && !first {
			break
		}
		b.credit[next.place] = 0
		b.queue.pop()
	}
	s.now.spare = append(s.now.spare[:0], s.now.there...)
	s.now.fresh = s.now.spare
	for _, turn := range b.queue {
		s.now.fresh.remove(turn.source.place)
		s.usual.remove(turn.source.place)
	}
	clear(b.queue[:cap(b.queue)])
}

// demand returns about the most bits that it would take to send all that has changed.
func (s *Sender) demand() float64 {
	deltas, wholes := 0, 0
	for slot, there := range s.now.there {
		deltas += bits.OnesCount64(s.usual[slot])
		if others := there &^ s.usual[slot] &^ s.resting[slot]; others != 0 {
			for _, st := range s.history.stores {
				wholes += bits.OnesCount64(others&st.all[slot]) * (wholeHead + st.kind.Schema.WholeBits)
			}
		}
	}
	return float64(wholes) + float64(float64(deltas)*s.budget.cost)
}

func (s *Sender) costOf(one *source) float64 {
	if s.usual.has(one.place) {
		return s.budget.cost
	}
	if from, _ := s.ownBaselines(one, s.history.Newest-1); from[0] != 0 {
		return s.budget.cost
	}
	return float64(wholeHead + one.store.kind.Schema.WholeBits)
}

// enqueue lines up the entities that could wait, each with its distance, and returns the cost of those that cannot.
func (s *Sender) enqueue() (vital float64) {
	h, b := s.history, &s.budget
	b.queue = b.queue[:0]
	eyes := h.world.Eyes(s.viewer)
	for _, p := range h.pages {
		for rest := s.now.there[p.slot] &^ s.resting[p.slot]; rest != 0; rest &= rest - 1 {
			if one := p.lowest(rest); s.mine.has(one.place) && !s.viewer.Oversees() || one.store.kind == h.game.PhaseKind {
				vital += s.costOf(one)
			} else {
				b.queue = append(b.queue, turn{one, distance(one, eyes)})
			}
		}
	}
	return vital
}

// distance returns how far an entity is from the nearest eye, or -1 if that cannot be said.
func distance(one *source, eyes []geom.Vec3) float32 {
	least := math.Inf(1)
	if one.store.kind.Locate != nil {
		for _, eye := range eyes {
			least = min(least, core.Apart(eye, one.store.points[one.cell]))
		}
	}
	if least < math.MaxFloat32 {
		return float32(math.Sqrt(least))
	}
	return -1
}

// earn credits each entity in the queue, and gives it that credit in place of its distance.
// Nearness is measured against the mean distance, so that it means the same in any game's units.
func (s *Sender) earn() {
	b := &s.budget
	sum, count := 0.0, 0
	for _, turn := range b.queue {
		if turn.rank >= 0 {
			sum, count = sum+float64(turn.rank), count+1
		}
	}
	mean := float32(sum / float64(max(count, 1)))
	for i, turn := range b.queue {
		one, nearness := turn.source, float32(1)
		if turn.rank >= 0 && mean > 0 {
			nearness = max(mean/max(turn.rank, mean/maxNearness), 1.0/maxNearness)
		}
		b.credit[one.place] += float32(nearness * one.store.weights[one.cell])
		b.queue[i].rank = b.credit[one.place]
	}
}
