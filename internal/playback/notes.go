package playback

import (
	"slices"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/tape"
)

// A thread is records that add up to something, and how many of them it has had.
type thread struct {
	all  track
	done int
}

// moveTo returns the records that bring it to a moment, and whether it must first start afresh.
func (t *thread) moveTo(moment int64) (records track, afresh bool) {
	from, to := t.done, upTo(t.all, moment)
	if afresh = to < from; afresh {
		from = 0
	}
	t.done = to
	return t.all[from:to], afresh
}

func (p *Projector) followSeats(moment int64) {
	records, afresh := p.seats.moveTo(moment)
	if afresh {
		p.Seats = p.Seats[:0]
	}
	for _, r := range records {
		o, _ := p.file.OccupantOf(r)
		switch i := slices.IndexFunc(p.Seats, func(other tape.Occupant) bool { return other.Player == o.Player }); {
		case i >= 0 && o.Left:
			p.Seats = slices.Delete(p.Seats, i, i+1)
		case i >= 0:
			p.Seats[i] = o
		case !o.Left && len(p.Seats) < core.MaxSeats:
			p.Seats = append(p.Seats, o)
		}
	}
}

// followJournals enters each journal's records, and has the game fold them here, where a panic is caught.
func (p *Projector) followJournals(moment int64) {
	w := p.World
	for i, t := range w.Game.Journals {
		records, afresh := p.journals[i].moveTo(moment)
		for n, r := range slices.Backward(records) {
			if p.fittings[r.Table].Sort == tape.Edition {
				records = records[n:]
				break
			}
		}
		if afresh {
			w.Enter(core.Entry{Type: t})
		}
		for _, r := range records {
			if f := p.fittings[r.Table]; f.Sort == tape.Edition {
				w.Enter(core.Entry{Type: t, Edition: int(min(max(f.Get(r.Row, "@edition"), 0), core.MaxEdition))})
			} else {
				w.Enter(core.Entry{Type: t, Row: f.rowOf(make([]int64, 0, len(f.columns)), r.Row)})
			}
		}
		w.State(t)
	}
}
