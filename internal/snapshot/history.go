package snapshot

import (
	"cmp"
	"slices"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/wire"
)

// A History holds the rounded states that the server has lately sent.
type History struct {
	// Newest is the number of the last snapshot taken.
	Newest int64

	game   *core.Game
	world  *core.World // as last captured
	ring   int64       // how many snapshots it holds
	stores []*store    // by kind
	pages  []*page     // in order of id
	slots  int
	free   []int
	open   set      // the entities that are there, and that neither distance nor team keeps from anyone
	tested set      // those that the game has a test for
	moved  [][2]set // a ring by snapshot, and then by audience: those that differed from the snapshot before

	arrived  []*core.Entity
	departed []*source // in the order of their going
	index    index
	sharing
}

// NewHistory returns an empty history.
func NewHistory(g *core.Game) *History {
	h := &History{game: g, ring: Reach(g) + MaxLateness, index: newIndex(g)}
	h.moved = make([][2]set, h.ring)
	for _, k := range g.Kinds {
		h.stores = append(h.stores, newStore(k, h.ring))
	}
	return h
}

// Capture takes a snapshot of the world, which must be at the next tick that has one.
func (h *History) Capture(w *core.World) {
	before := h.Newest
	h.world, h.Newest = w, w.Tick/h.game.TicksPerSnapshot()
	h.forget()
	for _, moved := range h.moved[h.Newest%h.ring] {
		clear(moved)
	}
	for _, st := range h.stores {
		if st.kind.Policy != core.Ballistic {
			h.follow(st, before)
		}
	}
	// Ids only grow, so those that are new belong after all the others.
	slices.SortFunc(h.arrived, func(a, b *core.Entity) int { return cmp.Compare(a.ID, b.ID) })
	for _, e := range h.arrived {
		h.admit(e)
	}
	h.arrived = slices.Delete(h.arrived, 0, len(h.arrived))
	h.index.build(h)
}

// follow records the entities of a kind that were in the snapshot before, and notes those that have come or gone.
func (h *History) follow(st *store, number int64) {
	now, before, moved := st.at(h.Newest), st.at(number), &h.moved[h.Newest%h.ring]
	table, live := h.world.Tables[st.kind.Index], st.live[:0]
	for _, s := range st.live {
		if len(table) == 0 || table[0].ID != s.id {
			h.depart(s)
			continue
		}
		if s.entity, table = table[0], table[1:]; s.entity.Absent {
			h.depart(s)
			continue
		}
		live, s.last = append(live, s), h.Newest
		if public, private := st.record(h.world, s, now, before); private {
			if moved[wire.Owner].add(s.place); public {
				moved[wire.Everyone].add(s.place)
			}
		}
	}
	clear(st.live[len(live):])
	st.live = live
	st.reserve(len(table))
	for _, e := range table {
		if !e.Absent {
			h.arrived = append(h.arrived, e)
		}
	}
}

func (h *History) admit(e *core.Entity) {
	p, st := h.lastPage(e.ID), h.stores[e.Kind.Index]
	s := &p.sources[p.count]
	*s = source{
		id: e.ID, entity: e, store: st, cell: st.take(), first: h.Newest, last: h.Newest,
		page: p, place: place(p.slot*pageSize + p.count),
	}
	p.last, p.count, p.kept, st.live = e.ID, p.count+1, p.kept+1, append(st.live, s)
	st.record(h.world, s, st.at(h.Newest), nil)
	st.all.add(s.place)
	if h.sends(e.Kind) && h.world.Open(e.Kind) {
		h.open.add(s.place)
	}
	if e.Kind.Visible != nil {
		h.tested.add(s.place)
	}
}

// sends reports whether snapshots carry a kind that the history holds.
func (h *History) sends(k *core.Kind) bool { return h.world.PolicyOf(k) != core.InputDriven }

// lastPage returns a page with room for an id that is above all the others.
func (h *History) lastPage(id core.ID) *page {
	if n := len(h.pages); n > 0 && h.pages[n-1].count < pageSize {
		return h.pages[n-1]
	}
	p := &page{slot: h.slots, first: id, sources: new([pageSize]source)}
	if last := len(h.free) - 1; last >= 0 {
		p.slot, h.free = h.free[last], h.free[:last]
	} else {
		h.addSlot()
	}
	h.pages = append(h.pages, p)
	return p
}

func (h *History) addSlot() {
	h.slots++
	h.open, h.tested = append(h.open, 0), append(h.tested, 0)
	for i, moved := range h.moved {
		h.moved[i] = [2]set{append(moved[0], 0), append(moved[1], 0)}
	}
	for _, st := range h.stores {
		st.all = append(st.all, 0)
	}
}

func (h *History) depart(s *source) {
	h.open.remove(s.place)
	s.entity, h.departed = nil, append(h.departed, s)
}

// forget lets go of the entities that none of the snapshots held has.
func (h *History) forget() {
	n := 0
	for ; n < len(h.departed) && h.departed[n].last <= h.Newest-h.ring; n++ {
		s := h.departed[n]
		s.store.free = append(s.store.free, s.cell)
		s.store.all.remove(s.place)
		h.tested.remove(s.place)
		if s.page.kept--; s.page.kept == 0 {
			h.free = append(h.free, s.page.slot)
		}
	}
	if n > 0 {
		h.departed = slices.Delete(h.departed, 0, n)
		h.pages = slices.DeleteFunc(h.pages, func(p *page) bool { return p.kept == 0 })
	}
}
