package snapshot

import (
	"maps"

	"github.com/sametick/sametick/internal/core"
)

// An index finds the newest snapshot's entities by owner, by team and by place, so that
// working out what a client sees takes time for those alone.
type index struct {
	owned  groups[core.Player]
	teams  groups[int]
	grids  []grid // by kind
	tested bool   // the game has a test of its own
}

// groups lists sources by a key.
type groups[K comparable] map[K][]*source

// reset empties the lists, and keeps the memory of those that were in use.
func (g groups[K]) reset() {
	maps.DeleteFunc(g, func(_ K, list []*source) bool { return len(list) == 0 })
	for key, list := range g {
		clear(list)
		g[key] = list[:0]
	}
}

func (g groups[K]) add(key K, s *source) {
	var none K
	if key != none {
		g[key] = append(g[key], s)
	}
}

func newIndex(g *core.Game) index {
	x := index{owned: groups[core.Player]{}, teams: groups[int]{}, grids: make([]grid, len(g.Kinds))}
	for _, k := range g.Kinds {
		x.tested = x.tested || k.Visible != nil
	}
	return x
}

func (x *index) build(h *History) {
	w := h.world
	w.Look()
	x.owned.reset()
	x.teams.reset()
	for i, st := range h.stores {
		if !h.sends(st.kind) {
			continue
		}
		for _, s := range st.live {
			if x.owned.add(s.entity.Owner, s); st.kind.Team != nil {
				x.teams.add(st.kind.Team(w, s.entity.Data), s)
			}
		}
		if radius := w.Tuning.Radii[i]; radius > 0 {
			x.grids[i].build(st, radius)
		}
	}
}

// look works out which entities a client is to have, all but the game's own tests. It calls no game code.
func (s *Sender) look() {
	h, there := s.history, s.now.there
	if copy(there, h.open); s.viewer.Oversees() {
		s.oversee()
		return
	}
	eyes, had := h.world.Eyes(s.viewer), s.frame(h.Newest-1).there
	for i := range h.index.grids {
		for _, eye := range eyes {
			h.index.grids[i].mark(eye, there, had)
		}
	}
	for _, ally := range h.index.teams[s.team] {
		there.add(ally.place)
	}
	clear(s.mine)
	for _, own := range h.index.owned[s.viewer] {
		// A player who runs an entity alone has no use for the server's copy.
		if s.mine.add(own.place); own.entity.Tenure == nil {
			there.add(own.place)
		} else {
			there.remove(own.place)
		}
	}
}

// oversee is look for a spectator from whom nothing is hidden.
func (s *Sender) oversee() {
	clear(s.mine)
	for _, st := range s.history.stores {
		if !s.history.sends(st.kind) {
			continue
		}
		for _, one := range st.live {
			if s.now.there.add(one.place); s.viewer.Privy(one.entity.Owner) {
				s.mine.add(one.place)
			}
		}
	}
}

// test puts the game's own tests to what look has found.
func (s *Sender) test() {
	if s.viewer.Oversees() {
		return
	}
	for _, p := range s.history.pages {
		for rest := s.now.there[p.slot] & s.history.tested[p.slot] &^ s.mine[p.slot]; rest != 0; rest &= rest - 1 {
			if one := p.lowest(rest); !s.passes(one.entity) {
				s.now.there.remove(one.place)
			}
		}
	}
}

func (s *Sender) passes(e *core.Entity) bool {
	if s.viewer.Spectates() {
		return s.history.world.NoSecret(e)
	}
	return e.Kind.Visible(s.history.world, e.Data, s.viewer)
}
