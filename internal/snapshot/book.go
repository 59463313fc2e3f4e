package snapshot

import (
	"math/bits"

	"github.com/sametick/sametick/internal/wire"
)

const (
	// maxBooks bounds the baselines whose codes are shared in one snapshot. Clients with others have theirs coded apart.
	maxBooks = 48
	// crowd is how many entities say nothing about any one of them. A plan is drawn from the entities that it
	// is for, so with fewer of a kind that can be hidden, each client gets a plan drawn from those that it sees.
	crowd = 64
)

// A book holds the codes of the newest snapshot's entities against one set of baselines, for every client that has those.
type book struct {
	from    baselines
	needed  set
	plans   []*wire.Plan // by kind
	shared  []bool       // by kind, whether its entities are in the book
	shelves []shelf      // by kind
	coded   set
	leaves  []wire.Codes // by slot
}

func (h *History) newBook() *book {
	b := &book{shared: make([]bool, len(h.stores)), shelves: make([]shelf, len(h.stores))}
	for _, k := range h.game.Kinds {
		b.plans = append(b.plans, wire.NewPlan(k.Schema))
	}
	return b
}

// bookFor returns the book of some baselines, or nil if there are too many.
func (h *History) bookFor(from baselines) *book {
	for _, b := range h.books[:h.booksOpen] {
		if b.from == from {
			return b
		}
	}
	if h.booksOpen == maxBooks {
		return nil
	}
	if h.booksOpen == len(h.books) {
		h.books = append(h.books, h.newBook())
	}
	b := h.books[h.booksOpen]
	h.booksOpen++
	b.from, b.needed, b.coded = from, b.needed.grown(h.slots), b.coded.grown(h.slots)
	b.leaves = append(b.leaves, make([]wire.Codes, h.slots-len(b.leaves))...)
	clear(b.needed)
	return b
}

// order has the books of a client's stretches hold what it needs.
func (s *Sender) order() {
	for i := range s.stretches {
		st := &s.stretches[i]
		if st.from[0] == 0 {
			continue
		}
		if st.book = s.history.bookFor(st.from); st.book == nil {
			continue
		}
		needed, usual := st.book.needed, s.usual
		for _, p := range pagesWithin(s.history.pages, st.first, st.last) {
			needed[p.slot] |= usual[p.slot] & p.within(st.first, st.last)
		}
	}
}

// plan chooses the book's plans.
func (b *book) plan(h *History) {
	for i, st := range h.stores {
		count := st.countOf(h.pages, b.needed)
		if b.shared[i] = count >= crowd || count > 0 && !h.world.Hides(st.kind); b.shared[i] {
			b.shelves[i] = st.shelf(h.Newest, b.from)
			b.plans[i].Begin(b.from.spacing(h.game, h.Newest))
			study(b.plans[i], &b.shelves[i], h.pages, b.needed, count)
		}
	}
}

// countOf returns how many of the store's entities a set has in some pages.
func (st *store) countOf(pages []*page, among set) (count int) {
	for _, p := range pages {
		count += bits.OnesCount64(among[p.slot] & st.all[p.slot])
	}
	return count
}

// study completes a plan from an even sample of a set's entities of one kind, of which there are count.
func study(plan *wire.Plan, sh *shelf, pages []*page, among set, count int) {
	var basis wire.Basis
	stride, skip := (count+wire.MaxStudied-1)/wire.MaxStudied, 0
	for _, p := range pages {
		rest := among[p.slot] & sh.store.all[p.slot]
		if n := bits.OnesCount64(rest); n <= skip {
			skip -= n
			continue
		}
		for ; rest != 0; rest, skip = rest&(rest-1), skip-1 {
			if skip > 0 {
				continue
			}
			if row, ok := sh.fields(p.lowest(rest).cell, &basis); ok {
				plan.Study(row, &basis)
			}
			skip = stride
		}
	}
	plan.Choose()
}

// code fills the book's leaf for a page.
func (b *book) code(p *page) {
	var basis wire.Basis
	var coded uint64
	leaf := &b.leaves[p.slot]
	leaf.Truncate(0)
	for rest := b.needed[p.slot]; rest != 0; rest &= rest - 1 {
		one, start := p.lowest(rest), leaf.Len()
		kind := one.store.kind.Index
		if !b.shared[kind] {
			continue
		}
		row, ok := b.shelves[kind].fields(one.cell, &basis)
		if !ok {
			continue
		}
		if b.plans[kind].Encode(&leaf.Writer, row, &basis) {
			leaf.Mark(bits.TrailingZeros64(rest), start)
			coded |= rest & -rest
		}
	}
	b.coded[p.slot] = coded
}
