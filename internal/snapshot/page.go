package snapshot

import (
	"math/bits"
	"sort"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/wire"
)

// pageSize is how many entities one word has a bit for. The server works out what each client
// needs a word at a time, which is why those that it cannot see, or that rest, cost next to nothing.
const pageSize = 64

// A page is up to pageSize entities that follow each other in order of id.
type page struct {
	slot        int // its place in every set
	first, last core.ID
	count       int // how many entities it has been given
	kept        int // how many of those are still remembered
	sources     *[pageSize]source
}

// A source is an entity as the server sends it.
type source struct {
	id     core.ID
	entity *core.Entity
	store  *store
	cell   int   // its place in the store
	first  int64 // the first snapshot that has it
	last   int64 // and the last so far
	page   *page
	place  place
}

// A place names a source in a set: its page's slot and its bit.
type place uint32

func (p place) slot() int { return int(p / pageSize) }

func (p place) bit() uint64 { return 1 << (p & (pageSize - 1)) }

// A set has a bit for each source, by place.
type set []uint64

func (s set) has(p place) bool { return s[p.slot()]&p.bit() != 0 }

func (s set) add(p place) { s[p.slot()] |= p.bit() }

func (s set) remove(p place) { s[p.slot()] &^= p.bit() }

// grown returns a set with room for some pages.
func (s set) grown(slots int) set { return append(s, make(set, max(slots-len(s), 0))...) }

// lowest returns the source of the lowest bit of a mask.
func (p *page) lowest(mask uint64) *source {
	return &p.sources[bits.TrailingZeros64(mask)&(pageSize-1)]
}

// within returns the mask of the sources with ids from first to last.
func (p *page) within(first, last core.ID) uint64 {
	if first <= p.first && p.last <= last {
		return ^uint64(0)
	}
	return p.between(first, last)
}

func (p *page) between(first, last core.ID) uint64 {
	from := sort.Search(p.count, func(i int) bool { return p.sources[i].id >= first })
	to := sort.Search(p.count, func(i int) bool { return p.sources[i].id > last })
	return (1<<to - 1) &^ (1<<from - 1)
}

// pagesWithin returns the pages that have ids from first to last.
func pagesWithin(pages []*page, first, last core.ID) []*page {
	pages = pages[sort.Search(len(pages), func(i int) bool { return pages[i].last >= first }):]
	return pages[:sort.Search(len(pages), func(i int) bool { return pages[i].first > last })]
}

// sample returns the source in a snapshot that has it, and that the history still holds.
func (s *source) sample(number int64) Sample {
	return sampleOf(number, s.store.row(s.store.at(number), s.cell))
}

func sampleOf(number int64, row wire.Row) Sample {
	return Sample{number, row[lifeColumn], core.Player(row[ownerColumn]), row[columns:]}
}

func (s set) count() (n int) {
	for _, word := range s {
		n += bits.OnesCount64(word)
	}
	return n
}
