package playback

import (
	"maps"
	"slices"

	"github.com/sametick/sametick/internal/tape"
)

// keptStretches is enough for a moment, and those before and after it that it is blended with.
const keptStretches = 3

// A stretch is a block, arranged for looking things up.
type stretch struct {
	first, end int64
	ids        []int64 // in order
	tracks     map[int64]track
	clock      track
	events     []tape.Record
}

// A track is the records of one thing, in order.
type track []*tape.Record

// at returns the last record up to a moment, or nil.
func (t track) at(moment int64) *tape.Record {
	if i := upTo(t, moment); i > 0 {
		return t[i-1]
	}
	return nil
}

// upTo returns how many records are of a moment or an earlier one.
func upTo(t track, moment int64) int {
	i, _ := slices.BinarySearchFunc(t, moment, func(r *tape.Record, moment int64) int {
		if r.Moment <= moment {
			return -1
		}
		return 1
	})
	return i
}

// stretchOf returns the stretch that holds one of the file's moments.
func (p *Projector) stretchOf(moment int64) (*stretch, error) {
	for i, s := range p.stretches {
		if s.first <= moment && moment < s.end {
			p.stretches = append(slices.Delete(p.stretches, i, i+1), s)
			return s, nil
		}
	}
	if len(p.stretches) == keptStretches {
		p.stretches = slices.Delete(p.stretches, 0, 1)
	}
	b, err := p.file.Block(moment, tape.Events, tape.States)
	if err != nil {
		return nil, err
	}
	s := &stretch{first: b.First, end: b.First + b.Moments, tracks: map[int64]track{}, events: b.Parts[tape.Events]}
	for i := range b.Parts[tape.States] {
		switch r := &b.Parts[tape.States][i]; p.file.Tables[r.Table].Sort {
		case tape.Clock:
			s.clock = append(s.clock, r)
		case tape.Kind, tape.Phase, tape.Gone:
			s.tracks[r.Key] = append(s.tracks[r.Key], r)
		}
	}
	s.ids, p.stretches = slices.Sorted(maps.Keys(s.tracks)), append(p.stretches, s)
	return s, nil
}

// An instant is one moment of a file.
type instant struct {
	*stretch
	moment    int64
	offset    int64 // of the room's tick from the moment, which changes where a room was resumed
	roomOwner int64
}

// instantAt returns the nearest instant that the file has.
func (p *Projector) instantAt(moment int64) (at instant, err error) {
	at.moment = min(max(moment, 0), p.file.Moments-1)
	if at.stretch, err = p.stretchOf(at.moment); err != nil {
		return at, err
	}
	if r := at.clock.at(at.moment); r != nil {
		t := &p.file.Tables[r.Table]
		at.offset, at.roomOwner = t.Get(r.Row, "@offset"), t.Get(r.Row, "@roomOwner")
	}
	return at, nil
}
