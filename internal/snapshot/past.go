package snapshot

import (
	"cmp"
	"slices"
	"unsafe"

	"github.com/sametick/sametick/internal/core"
)

// stranger is a player who owns nothing.
const stranger = ^core.Player(0)

// Pose implements core.Past. It picks the samples that Track.Pose picks on a client that has them all.
func (h *History) Pose(e *core.Entity, view core.View, data unsafe.Pointer) bool {
	live := h.stores[e.Kind.Index].live
	i, ok := slices.BinarySearchFunc(live, e.ID, func(s *source, id core.ID) int { return cmp.Compare(s.id, id) })
	if !ok {
		return false
	}
	s, oldest := live[i], max(live[i].first, h.Newest-h.ring+1)
	number, beside := min(view.From, h.Newest), view.To
	if view.Base() == view.To {
		number, beside = min(view.To, h.Newest), number
	}
	if number < oldest {
		return false
	}
	if beside == number || beside < oldest || beside > h.Newest {
		beside = max(number-1, oldest)
	}
	base, other := s.sample(number), s.sample(beside)
	blend(e.Kind, &base, &other, view.At, Coast(h.game), stranger, data)
	return base.Life == e.Life
}

// Shared returns the InputDriven entities as they were in a snapshot, or nil if that is out of reach.
func (h *History) Shared(number int64) []core.State {
	if number > h.Newest || number < h.Newest-Reach(h.game) {
		return nil
	}
	states := []core.State{}
	for _, p := range h.pages {
		for i := range p.count {
			if s := &p.sources[i]; s.first <= number && number <= s.last && !h.sends(s.store.kind) {
				was := s.sample(number)
				states = append(states, core.State{ID: s.id, Kind: s.store.kind, Owner: was.Owner, Life: was.Life, Row: was.Row})
			}
		}
	}
	return states
}
