package snapshot

import (
	"slices"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/wire"
)

// usualSpans is room for the pieces that loss and reordering leave a snapshot's acks in.
const usualSpans = 4

// A Sender writes snapshots for one client, and follows what that client has.
type Sender struct {
	history *History
	viewer  core.Player
	team    int
	frames  []frame // a ring, by snapshot
	none    frame   // stands for one that it lacks
	budget  budget

	// Of the newest snapshot:
	now       *frame
	stretches []stretch
	mine      set // those whose owner's fields it is sent
	listed    set // those that the client had in the newest baseline
	resting   set // those listed whose state it has already
	usual     set // those to be sent whose state it has in every baseline
}

// A frame is what a client is told of one snapshot.
type frame struct {
	number int64
	there  set
	fresh  set    // those there whose state is not deferred: mostly the very same set
	spare  set    // what fresh is otherwise
	acked  []Span // none touching another
}

// A stretch is a span of ids that has the same baselines throughout.
type stretch struct {
	first, last core.ID
	from        baselines
	book        *book // nil if its codes are not shared
}

// NewSender returns a sender for a client that has nothing yet.
func (h *History) NewSender(viewer core.Player) *Sender {
	s := &Sender{history: h, viewer: viewer, frames: make([]frame, Reach(h.game)+1), budget: newBudget()}
	spans := make([]Span, len(s.frames)*usualSpans)
	for i := range s.frames {
		s.frames[i].acked = spans[i*usualSpans:][:0:usualSpans]
	}
	return s
}

func (s *Sender) frame(number int64) *frame {
	if number > 0 {
		if f := &s.frames[number%int64(len(s.frames))]; f.number == number {
			return f
		}
	}
	return &s.none
}

// Listed reports whether the client was told that an entity was there, in a snapshot that is still within reach.
func (s *Sender) Listed(id core.ID, number int64) bool {
	for _, p := range pagesWithin(s.history.pages, id, id) {
		there := s.frame(number).there
		return p.slot < len(there) && there[p.slot]&p.between(id, id) != 0
	}
	return false
}

// begin starts the frame of the newest snapshot.
func (s *Sender) begin() {
	h := s.history
	if len(s.mine) < h.slots {
		for _, each := range [...]*set{&s.mine, &s.listed, &s.resting, &s.usual, &s.none.there} {
			*each = each.grown(h.slots)
		}
		for i := range s.frames {
			f := &s.frames[i]
			f.there, f.fresh = f.there.grown(h.slots), f.fresh.grown(h.slots)
		}
		s.none.fresh = s.none.there
	}
	s.now = &s.frames[h.Newest%int64(len(s.frames))]
	s.now.number, s.now.acked, s.now.fresh = h.Newest, s.now.acked[:0], s.now.there
}

// Delivered records that the client has a span.
func (s *Sender) Delivered(span Span) {
	f := s.frame(span.Number)
	if f == &s.none {
		return
	}
	f.acked = slices.DeleteFunc(f.acked, func(other Span) bool {
		touches := other.First <= span.Last+1 && span.First <= other.Last+1
		if touches {
			span.First, span.Last = min(span.First, other.First), max(span.Last, other.Last)
		}
		return touches
	})
	f.acked = append(f.acked, span)
}

// has reports whether the client is known to have the frame at an id, and up to which id that is so.
func (f *frame) has(id core.ID) (ok bool, until core.ID) {
	until = LastID
	for _, span := range f.acked {
		if span.holds(id) {
			return true, span.Last
		}
		if span.First > id {
			until = min(until, span.First-1)
		}
	}
	return false, until
}

// known returns the entities of a page whose state in the frame the client is known to have.
func (f *frame) known(p *page) (mask uint64) {
	for _, span := range f.acked {
		mask |= p.within(span.First, span.Last)
	}
	return mask & f.fresh[p.slot]
}

// choose works out how each entity that the client is to have is sent.
func (s *Sender) choose() {
	h := s.history
	clear(s.listed)
	clear(s.resting)
	clear(s.usual)
	s.stretches = s.stretches[:0]
	for first := core.ID(1); first <= LastID; {
		st := s.stretchFrom(first)
		if st.from[0] != 0 {
			s.sort(st, pagesWithin(h.pages, st.first, st.last))
		}
		s.stretches, first = append(s.stretches, st), st.last+1
	}
	s.ration()
}

func (s *Sender) sort(st stretch, pages []*page) {
	h := s.history
	newest := s.frame(st.from[0])
	fresh := [len(st.from)]set{newest.fresh, newest.fresh, newest.fresh}
	for i, number := range st.from {
		if number != 0 {
			fresh[i] = s.frame(number).fresh
		}
	}
	had, there, moved := newest.there, s.now.there, h.moved[h.Newest%h.ring][wire.Everyone]
	for _, p := range pages {
		slot := p.slot
		listed := had[slot] & p.within(st.first, st.last)
		sent := listed & there[slot]
		if calm := sent &^ moved[slot]; calm != 0 {
			resting := s.restingAmong(p, calm)
			s.resting[slot] |= resting
			sent &^= resting
		}
		s.listed[slot] |= listed
		s.usual[slot] |= sent & fresh[0][slot] & fresh[1][slot] & fresh[2][slot]
	}
}

// restingAmong returns those of a page's entities that have been there, and unchanged, since a state that the client has.
func (s *Sender) restingAmong(p *page, calm uint64) (resting uint64) {
	h := s.history
	for number := h.Newest; calm != 0; number-- {
		moved := &h.moved[number%h.ring]
		if calm &^= moved[wire.Everyone][p.slot] | moved[wire.Owner][p.slot]&s.mine[p.slot]; calm == 0 {
			break
		}
		before := s.frame(number - 1)
		calm &= before.there[p.slot]
		known := calm & before.known(p)
		resting, calm = resting|known, calm&^known
	}
	return resting
}
