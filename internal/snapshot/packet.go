package snapshot

import (
	"math/bits"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/wire"
)

// oddBaselines is how many baselines an entity has when they are its own.
const oddBaselines = 2

// A Packet is one worker's space for writing parts of snapshots.
type Packet struct {
	history *History
	codings []coding   // by kind
	guesses []wire.Row // by kind
	record  wire.Writer
	runs

	sender  *Sender
	stretch *stretch
	pages   []*page // of the stretch, from the one being written on
	start   core.ID // of the stretch in this packet
	last    *source // of the last record in it, if there has been one
	spaced  bool    // its older baselines have been given
	copied  []set   // the entities of each kind whose plan has been given, and is the book's
	wholes  int     // the bits of whole records in this packet
}

func newPacket(h *History) *Packet {
	p := &Packet{history: h, codings: newCodings(h.game)}
	for _, k := range h.game.Kinds {
		p.guesses = append(p.guesses, k.Schema.NewRow())
	}
	return p
}

// Write adds a client's entities of the newest snapshot to w, from id first toward id
// last, until w would pass size bytes. It returns the span that it covered.
func (p *Packet) Write(s *Sender, w *wire.Writer, size int, first, last core.ID) Span {
	mark := w.Len()
	p.sender, p.w, p.limit, p.wholes = s, w, size*8, 0
	for i := range p.codings {
		p.codings[i].coder.Reset()
	}
	w.Count(int64(first - 1))
	span := Span{p.history.Newest, first, first - 1}
	for i := range s.stretches {
		st := &s.stretches[i]
		if st.last < first {
			continue
		}
		span.Last = p.writeStretch(st, span.Last+1, min(st.last, last))
		if span.Last == LastID || !w.Bool(span.Last == st.last && st.last < last && p.room() > closingBits) {
			break
		}
	}
	s.budget.bits += w.Len() - mark - p.wholes
	p.sender, p.stretch, p.pages, p.last = nil, nil, nil, nil
	return span
}

// writeStretch writes a part of a stretch, and returns the last id that there was room for.
func (p *Packet) writeStretch(st *stretch, first, last core.ID) core.ID {
	p.stretch, p.start, p.last, p.spaced, p.copied = st, first, nil, false, p.copied[:0]
	for i := range p.codings {
		p.codings[i].planned = false
	}
	st.from.write(p.w, p.history.Newest, 0, 1)
	for p.pages = pagesWithin(p.history.pages, first, last); p.copyPages(first, last); p.pages = p.pages[1:] {
		if left := p.writePage(p.pages[0], p.pages[0].within(first, last)); left != 0 {
			last = p.pages[0].lowest(left).id - 1
			break
		}
	}
	if p.end(); p.w.Bool(last != LastID) {
		p.w.Count(int64(last + 1 - p.next()))
	}
	return last
}

// next returns the lowest id that the next record can have.
func (p *Packet) next() core.ID {
	if p.last == nil {
		return p.start
	}
	return p.last.id + 1
}

// copyPages writes pages for as long as all their records go on with a planned run, as they are in the book. It reports
// whether any page is left. Under a radius most have only a record or two, so this does as little as it can for each.
func (p *Packet) copyPages(first, last core.ID) bool {
	if len(p.copied) == 0 || p.op != opPlanned || p.resting+p.deferred > 0 {
		return len(p.pages) > 0
	}
	s, b, room := p.sender, p.stretch.book, p.room()
	there, listed, resting, usual, mine := s.now.there, s.listed, s.resting, s.usual, s.mine
	var gathered wire.Gathered
	var latest *page
	var mask uint64
	count, pages := 0, p.pages
	for ; len(pages) > 0; pages = pages[1:] {
		pg := pages[0]
		slot := pg.slot
		all := there[slot] | listed[slot]
		if all == 0 {
			continue
		}
		var planned uint64
		for _, kind := range p.copied {
			planned |= kind[slot]
		}
		leaf := &b.leaves[slot]
		if all&^(planned&b.coded[slot]&usual[slot])|all&(mine[slot]|resting[slot]) != 0 ||
			pg.first < first || pg.last > last || leaf.Len() > room {
			break
		}
		room -= leaf.Gather(&gathered, &p.body, all)
		count, latest, mask = count+bits.OnesCount64(all), pg, all
	}
	if p.pages = pages; count > 0 {
		gathered.Flush(&p.body)
		p.count, p.last = p.count+count, &latest.sources[bits.Len64(mask)-1]
		s.budget.deltas += count
	}
	return len(pages) > 0
}

// writePage writes some of a page's entities, and returns those that there was no room for.
func (p *Packet) writePage(pg *page, mask uint64) (left uint64) {
	s, slot := p.sender, pg.slot
	there, listed, resting := s.now.there[slot], s.listed[slot], s.resting[slot]&mask
	for left = (there | listed) & mask &^ resting; left != 0; {
		room, bit := p.room(), left&-left
		if room < 0 {
			return left
		}
		if before := resting & (bit - 1); before != 0 {
			p.rest(bits.OnesCount64(before))
			resting &^= before
		}
		var done uint64
		if shared := p.sharedIn(slot); shared&bit != 0 {
			done = p.copyShared(slot, leading(shared, left|resting), room)
		} else if deferred := listed & there &^ s.now.fresh[slot]; deferred&bit != 0 {
			done = leading(deferred, left|resting)
			p.postpone(bits.OnesCount64(done))
		}
		if done == 0 {
			if done = bit; !p.writeOne(pg.lowest(bit)) {
				return left
			}
		}
		left, p.last = left&^done, &pg.sources[bits.Len64(done)-1]
	}
	p.rest(bits.OnesCount64(resting))
	return 0
}

// leading returns the lowest bits of all, as far as they are also among some.
func leading(some, all uint64) uint64 {
	others := all &^ some
	return all & (others&-others - 1)
}

// sharedIn returns the entities of a page whose records can be copied from the book as they are.
func (p *Packet) sharedIn(slot int) uint64 {
	if len(p.copied) == 0 {
		return 0
	}
	var planned uint64
	for _, kind := range p.copied {
		planned |= kind[slot]
	}
	return planned & p.stretch.book.coded[slot] & p.sender.usual[slot] &^ p.sender.mine[slot]
}

// copyShared copies the codes of as many of a page's entities as fit, and returns which those were.
func (p *Packet) copyShared(slot int, mask uint64, room int) uint64 {
	leaf := &p.stretch.book.leaves[slot]
	if leaf.Len() > room {
		mask = leaf.Fitting(mask, room)
	}
	if count := bits.OnesCount64(mask); count > 0 {
		var gathered wire.Gathered
		w := p.open(opPlanned, count)
		leaf.Gather(&gathered, w, mask)
		gathered.Flush(w)
		p.sender.budget.deltas += count
	}
	return mask
}

// writeOne writes the record of an entity, and reports whether there was room.
func (p *Packet) writeOne(one *source) bool {
	p.record.Truncate(0)
	o := p.compose(one)
	if p.record.Len() > p.room() {
		return false
	}
	p.open(o, 1).Copy(&p.record, 0, p.record.Len())
	switch o {
	case opPlanned, opOdd:
		p.sender.budget.deltas++
	case opWhole:
		p.wholes += p.record.Len()
	default:
	}
	return true
}
