package snapshot

import (
	"cmp"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/wire"
)

// endBits is room enough for the record that ends a packet.
const endBits = 1 + opBits + 2*53

// A Sender writes snapshots for one client, and follows what that client has.
type Sender struct {
	history *History
	viewer  core.Player
	known   []knowledge // by slot
}

type knowledge struct {
	id core.ID // 0 until the entity in this slot is first sent
	// The client has been told, from snapshot since on, that the entity is there or that it is not.
	// Earlier snapshots are no baselines, for it may have been hidden in them.
	there bool
	since int64
	baselines
}

// NewSender returns a sender for a client that has nothing yet.
func (h *History) NewSender(viewer core.Player) *Sender { return &Sender{history: h, viewer: viewer} }

// Write adds entities of the newest snapshot to a packet, from id first toward id
// last, until the packet would pass size bytes. It returns the span that it covered.
func (s *Sender) Write(w *wire.Writer, size int, first, last core.ID) Span {
	h := s.history
	if more := h.slots - len(s.known); more > 0 {
		s.known = append(s.known, make([]knowledge, more)...)
	}
	h.coding.reset(first)
	w.Count(int64(first - 1))
	for _, t := range within(h.tracks, first, last) {
		mark, next := w.Len(), h.coding.next
		if s.write(w, t); w.Len()+endBits > size*8 {
			w.Truncate(mark)
			h.coding.next, last = next, t.ID-1
			break
		}
	}
	w.Bool(false)
	w.Bits(opEnd, opBits)
	if w.Bool(last != LastID) {
		w.Count(int64(last + 1 - h.coding.next))
	}
	return Span{h.Newest, first, last}
}

func (s *Sender) write(w *wire.Writer, t *sourceTrack) {
	h, c := s.history, &s.history.coding
	if h.world.PolicyOf(t.Kind) == core.InputDriven {
		return
	}
	known, now := &s.known[t.slot], t.Newest()
	audience := now.Audience(s.viewer)
	// A player who runs an entity alone has no use for the server's copy.
	there := !now.Gone() && h.world.Sees(s.viewer, t.entity) && (now.Owner != s.viewer || t.entity.Tenure == nil)
	if there != (known.id == t.ID && known.there) {
		*known = knowledge{id: t.ID, there: there, since: h.Newest}
	}
	if !there {
		if known.id == t.ID && known.newer == 0 {
			s.writeWholeHead(w, opGone, t)
		}
		return
	}
	from, oldest := known.baselines, h.Newest-Reach(h.game)
	if from.older < oldest {
		from.older = 0
	}
	if from.newer < oldest {
		from.newer = 0
	}
	if from.newer >= t.changed[audience] {
		return
	}
	guess := c.rows[t.Kind.Index]
	if base := t.guess(guess, h.Newest, from); base != nil && base.continues(now) {
		s.writeDeltaHead(w, t.ID, from)
		c.coders[t.Kind.Index].Write(w, audience, now.Row, guess)
		return
	}
	s.writeWholeHead(w, opWhole, t)
	w.Count(now.Life)
	t.Kind.Schema.WriteWhole(w, audience, now.Row)
}

func (s *Sender) writeWholeHead(w *wire.Writer, op uint64, t *sourceTrack) {
	s.writeHead(w, op, t.ID)
	w.Count(int64(t.Kind.Index))
	w.Count(int64(t.Newest().Owner))
}

func (s *Sender) writeHead(w *wire.Writer, op uint64, id core.ID) {
	c := &s.history.coding
	w.Bool(false)
	w.Bits(op, opBits)
	w.Count(int64(id - c.next))
	c.next = id + 1
}

func (s *Sender) writeDeltaHead(w *wire.Writer, id core.ID, from baselines) {
	c := &s.history.coding
	if id == c.next && from == c.from {
		w.Bool(true)
		c.next++
		return
	}
	s.writeHead(w, opDelta, id)
	if w.Bool(from != c.from) {
		w.Count(s.history.Newest - from.newer - 1)
		w.Count(from.newer - cmp.Or(from.older, from.newer))
		c.from = from
	}
}

// Delivered records that the client has a span.
func (s *Sender) Delivered(span Span) {
	for _, t := range within(s.history.tracks, span.First, span.Last) {
		if t.first <= span.Number && s.known[t.slot].id == t.ID && s.known[t.slot].since <= span.Number {
			s.known[t.slot].add(span.Number)
		}
	}
}
