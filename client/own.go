package client

import (
	"math"
	"slices"
	"time"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/snapshot"
	"github.com/sametick/sametick/internal/wire"
)

// smoothing is the time in which the drawn error of a correction shrinks by a factor of e.
const smoothing = 70 * time.Millisecond

// An own is an entity that the client predicts.
type own struct {
	replica
	states    []state // a ring, by tick
	number    int64   // the last snapshot that was compared
	confirmed int64   // the last tick that the server has spoken for
	shown     state   // the newest state, before a replay changed it
	errors    []float64
}

// A state is an entity at the end of a tick, rounded as the server rounds it.
type state struct {
	tick, life int64
	row        wire.Row
}

func newOwn(r replica, ticks int) *own {
	schema := r.entity.Kind.Schema
	o := &own{replica: r, states: make([]state, ticks), errors: make([]float64, len(schema.Fields))}
	o.shown.row = schema.NewRow()
	for i := range o.states {
		o.states[i].row = schema.NewRow()
	}
	return o
}

func (s *state) set(tick, life int64, row wire.Row) {
	s.tick, s.life = tick, life
	copy(s.row, row)
}

// load puts the state in the game's struct.
func (s *state) load(e *core.Entity) {
	e.Life, e.Absent = s.life, false
	e.Kind.Schema.Clear(e.Data)
	e.Kind.Schema.Unpack(e.Data, s.row)
}

func (s *state) store(w *core.World, e *core.Entity, tick int64) {
	s.tick, s.life = tick, e.Life
	w.Pack(e.Kind.Schema, s.row, e.Data)
}

func (o *own) slot(tick int64) *state { return &o.states[tick%int64(len(o.states))] }

func (o *own) at(tick int64) *state {
	if s := o.slot(tick); s.tick == tick && tick > 0 {
		return s
	}
	return nil
}

// confirm takes the server's state for a tick. It reports whether that is news, and
// whether it contradicts a prediction of something that could have been predicted.
func (o *own) confirm(tick int64, truth *snapshot.Sample) (news, wrong bool) {
	guess := o.at(tick)
	o.number, o.confirmed = truth.Number, tick
	if guess != nil && guess.life == truth.Life && slices.Equal(guess.row, truth.Row) {
		return false, false
	}
	if guess != nil {
		wrong = guess.life != truth.Life
		for i := range truth.Row {
			wrong = wrong || guess.row[i] != truth.Row[i] && !o.entity.Kind.Schema.Fields[i].Unpredicted
		}
	}
	o.slot(tick).set(tick, truth.Life, truth.Row)
	return true, wrong
}

// load puts the state of a tick in the game's struct, and reports whether there is one.
func (o *own) load(tick int64) bool {
	s, e := o.at(tick), o.entity
	if e.Absent = s == nil || o.track.Newest().Gone(); e.Absent {
		return false
	}
	s.load(e)
	return true
}

// remember notes the newest state, before a replay.
func (o *own) remember(tick int64) {
	o.shown.tick = 0
	if s := o.at(tick); s != nil {
		o.shown.set(tick, s.life, s.row)
	}
}

// absorb keeps the entity drawn where it was before a replay moved it. The difference then fades.
func (o *own) absorb(tick int64) {
	s := o.at(tick)
	if s == nil || o.shown.tick != tick || s.life != o.shown.life {
		clear(o.errors)
		return
	}
	for i := range o.errors {
		o.errors[i] += float64(o.entity.Kind.Schema.Fields[i].Diff(o.shown.row[i], s.row[i]))
	}
}

// draw shows the entity a fraction of the way through a tick.
func (o *own) draw(tick int64, fraction float64, elapsed time.Duration) {
	if !o.load(tick) {
		return
	}
	to, from := o.at(tick), o.at(tick-1)
	if from == nil || from.life != to.life {
		from = to
		clear(o.errors)
	}
	// This is close to exp(-x), which is not the same on every machine.
	x := float64(elapsed) / float64(smoothing)
	kept := 1 / (1 + x + float64(x*x/2))
	for i := range o.errors {
		if o.errors[i] = float64(o.errors[i] * kept); math.Abs(o.errors[i]) < 0.1 {
			o.errors[i] = 0
		}
		if f := &o.entity.Kind.Schema.Fields[i]; f.Smooth() {
			behind := float64(float64(f.Diff(from.row[i], to.row[i])) * (1 - fraction))
			f.SetBetween(o.entity.Data, to.row[i], behind+o.errors[i])
		}
	}
}
