// Package playback makes scenes of today's game from a replay file. It never runs a tick: it matches the
// file's kinds, fields, events, phases, settings and journals to the game's by name, and blends their states.
package playback

import (
	"fmt"
	"slices"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/tape"
	"github.com/sametick/sametick/internal/wire"
)

// A Projector shows one file.
type Projector struct {
	// World is the scene of the last Show, with every entity and all its fields.
	World *core.World
	// Events holds what happened between the last two calls of Show.
	Events []core.Event
	// Seats lists who is in the game, in the order of their coming.
	Seats []tape.Occupant

	file      *tape.File
	fittings  []*fitting // by table
	stretches []*stretch // the most lately used last
	shown     int64      // the moment, or -1
	seats     thread
	journals  []thread
	pool      [][]*core.Entity // by kind
	row       wire.Row
}

// New matches a file to a game.
func New(file *tape.File, game *core.Game) (p *Projector, err error) {
	defer blame(&err)
	p = &Projector{file: file, shown: -1, journals: make([]thread, len(game.Journals)), pool: make([][]*core.Entity, len(game.Kinds))}
	p.World = core.NewWorld(game, settingsOf(&file.Header, game), 0)
	for i := range file.Tables {
		p.fittings = append(p.fittings, fit(&file.Tables[i], game))
	}
	for i := range file.Notes {
		r := &file.Notes[i]
		if f := p.fittings[r.Table]; f.Sort == tape.Seat {
			p.seats.all = append(p.seats.all, r)
		} else if f.schema != nil && (f.Sort == tape.Journal || f.Sort == tape.Edition) {
			p.journals[f.index].all = append(p.journals[f.index].all, r)
		}
	}
	return p, nil
}

// blame turns a panic into an error. The game's code may not expect what an old file holds.
func blame(err *error) {
	if problem := recover(); problem != nil {
		*err = fmt.Errorf("the game cannot show what the replay holds: %v", problem)
	}
}

// Show makes the scene of a time, in ticks from the start of the file. Events are those that
// a player was told, or everyone for 0. There are none after a jump, or a move backwards.
func (p *Projector) Show(time float64, me core.Player, jump bool) (err error) {
	defer blame(&err)
	if !(time > 0) {
		time = 0
	}
	time = min(time, float64(p.file.Moments-1))
	moment := int64(time)
	if p.Events = p.Events[:0]; !jump {
		if err := p.gatherEvents(moment, me); err != nil {
			return err
		}
	}
	p.shown = moment
	if err := p.pose(time); err != nil {
		return err
	}
	p.followSeats(moment)
	p.followJournals(moment)
	return nil
}

func (p *Projector) gatherEvents(upTo int64, me core.Player) error {
	for moment := p.shown + 1; moment <= upTo; moment++ {
		at, err := p.instantAt(moment)
		if err != nil {
			return err
		}
		first, _ := slices.BinarySearchFunc(at.events, moment, func(r tape.Record, moment int64) int { return int(r.Moment - moment) })
		for i := first; i < len(at.events) && at.events[i].Moment == moment && len(p.Events) < core.MaxEvents; i++ {
			r := &at.events[i]
			f := p.fittings[r.Table]
			if to := core.Player(f.Get(r.Row, "@to")); f.Sort == tape.Event && f.schema != nil && (to == 0 || to == me) {
				p.Events = append(p.Events, core.Event{
					Type: p.World.Game.Events[f.index], Tick: moment + at.offset - f.Get(r.Row, "@age"), To: to, Row: f.rowOf(nil, r.Row),
				})
			}
		}
	}
	return nil
}

// A span is two instants, and how far a time is from the first to the second.
type span struct {
	from, to instant
	fraction float64
}

func (p *Projector) spanOf(time float64, from, length int64) (s span, err error) {
	if s.from, err = p.instantAt(from); err != nil {
		return s, err
	}
	s.to, err = p.instantAt(from + length)
	s.fraction = (time - float64(s.from.moment)) / float64(max(s.to.moment-s.from.moment, 1))
	return s, err
}

func (p *Projector) pose(time float64) error {
	fine, err := p.spanOf(time, int64(time), 1)
	if err != nil {
		return err
	}
	w, now := p.World, fine.from
	w.Tick, w.RoomOwner = now.moment+now.offset, core.Player(now.roomOwner)
	w.Present = time + float64(now.offset)
	w.Seen, w.Own = w.Present, w.Present
	// Between its player's reports, the server only guesses where an Owned entity is. Players see it by snapshots, and so does this.
	coarse, each := fine, p.file.TickRate/p.file.SendRate
	if slices.ContainsFunc(p.fittings, (*fitting).owned) {
		if coarse, err = p.spanOf(time, now.moment-max(w.Tick%each, 0), each); err != nil {
			return err
		}
	}
	for i := range w.Tables {
		w.Tables[i] = w.Tables[i][:0]
	}
	room := core.MaxEntities
	for _, id := range now.ids {
		r := now.tracks[id].at(now.moment)
		if r == nil || p.fittings[r.Table].schema == nil || room == 0 {
			continue
		}
		room--
		switch f, e := p.fittings[r.Table], p.add(r); {
		case f.launched >= 0:
			f.fly(e.Data, r.Row, w.Present, p.file.TickRate)
		case f.owned() && p.blend(e, r, now, coarse):
		case !p.blend(e, r, now, fine):
			f.blend(e.Data, r.Row, r.Row, 0)
		}
	}
	return nil
}

func (f *fitting) owned() bool { return f.Policy == "owned" }

// add puts an entity in the scene as a record has it.
func (p *Projector) add(r *tape.Record) *core.Entity {
	w, f := p.World, p.fittings[r.Table]
	k, n := w.Game.Kinds[f.index], len(w.Tables[f.index])
	if n == len(p.pool[k.Index]) {
		p.pool[k.Index] = append(p.pool[k.Index], &core.Entity{Kind: k, Data: k.New()})
	}
	e := p.pool[k.Index][n]
	e.ID, e.Owner, e.Life = core.ID(r.Key), core.Player(numberAt(r.Row, f.owner)), numberAt(r.Row, f.life)
	if p.row = f.rowOf(p.row, r.Row); k == w.Game.PhaseKind {
		p.row[0] = p.phaseOf(f.Get(r.Row, "Index"))
	}
	k.Schema.Unpack(e.Data, p.row)
	w.Tables[k.Index] = append(w.Tables[k.Index], e)
	return e
}

// phaseOf returns today's index of one of the file's phases, or that of the first if it is gone.
func (p *Projector) phaseOf(index int64) int64 {
	if index < 0 || index >= int64(len(p.file.Phases)) {
		return 0
	}
	return int64(max(slices.Index(p.World.Game.Phases, p.file.Phases[index]), 0))
}

// blend moves an entity along a span, and reports whether it has the same life all the way.
func (p *Projector) blend(e *core.Entity, r *tape.Record, now instant, s span) bool {
	f := p.fittings[r.Table]
	var rows [2][]int64
	for i, at := range [...]instant{s.from, s.to} {
		other := at.tracks[r.Key].at(at.moment)
		if other == nil || other.Table != r.Table || at.offset != now.offset || numberAt(other.Row, f.life) != e.Life {
			return false
		}
		rows[i] = other.Row
	}
	f.blend(e.Data, rows[0], rows[1], s.fraction)
	return true
}
