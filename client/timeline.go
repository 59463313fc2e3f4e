package client

import (
	"math"
	"time"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/wire"
)

// smoothing is the time in which the drawn error of a correction shrinks by a factor of e.
const smoothing = 70 * time.Millisecond

// A timeline draws an entity that the client runs ahead of the server, and hides the jumps of its corrections.
type timeline struct {
	entity *core.Entity
	states []state // a ring, by tick
	shown  state   // the newest state, before a replay changed it
	errors offsets
}

// A state is an entity at the end of a tick, rounded as the server rounds it.
type state struct {
	tick, life int64
	row        wire.Row
}

// offsets say, by field and in steps, how far from its true place an entity is drawn.
type offsets []float64

// decay is close to exp(-x), which is not the same on every machine.
func decay(x float64) float64 { return 1 / (1 + x + float64(x*x/2)) }

func (o offsets) fade(elapsed time.Duration) {
	kept := decay(float64(elapsed) / float64(smoothing))
	for i := range o {
		if o[i] = float64(o[i] * kept); math.Abs(o[i]) < 0.1 {
			o[i] = 0
		}
	}
}

// shift moves an entity that has just been drawn in its true place.
func (o offsets) shift(e *core.Entity) {
	for i, steps := range o {
		if f := &e.Kind.Schema.Fields[i]; f.Smooth() {
			f.Set(e.Data, f.Value(e.Data)+float64(steps*f.Units(1)))
		}
	}
}

func newTimeline(e *core.Entity, ticks int) timeline {
	schema := e.Kind.Schema
	t := timeline{entity: e, states: make([]state, ticks), errors: make(offsets, len(schema.Fields))}
	t.shown.row = schema.NewRow()
	for i := range t.states {
		t.states[i].row = schema.NewRow()
	}
	return t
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

// contradicts reports whether an entity's true state differs from this one in something that could have been predicted.
func (s *state) contradicts(schema *wire.Schema, life int64, row wire.Row) bool {
	for i := range row {
		if s.row[i] != row[i] && !schema.Fields[i].Unpredicted {
			return true
		}
	}
	return s.life != life
}

func (t *timeline) slot(tick int64) *state { return &t.states[tick%int64(len(t.states))] }

func (t *timeline) at(tick int64) *state {
	if tick <= 0 || t.slot(tick).tick != tick {
		return nil
	}
	return t.slot(tick)
}

// load puts the state of a tick in the game's struct, and reports whether there is one.
func (t *timeline) load(tick int64) bool {
	s := t.at(tick)
	if t.entity.Absent = s == nil; s != nil {
		s.load(t.entity)
	}
	return s != nil
}

// remember notes the newest state, before a replay.
func (t *timeline) remember(tick int64) {
	t.shown.tick = 0
	if s := t.at(tick); s != nil {
		t.shown.set(tick, s.life, s.row)
	}
}

// absorb keeps the entity drawn where it was before a replay moved it, and reports whether it is still in that life.
func (t *timeline) absorb(tick int64) bool {
	s := t.at(tick)
	if s == nil || t.shown.tick != tick || s.life != t.shown.life {
		clear(t.errors)
		return false
	}
	for i := range t.errors {
		t.errors[i] += float64(t.entity.Kind.Schema.Fields[i].Diff(t.shown.row[i], s.row[i]))
	}
	return true
}

// draw shows the entity a fraction of the way through a tick, and off by its errors.
func (t *timeline) draw(tick int64, fraction float64) {
	if !t.load(tick) {
		return
	}
	to, from := t.at(tick), t.at(tick-1)
	if from == nil || from.life != to.life {
		from = to
		clear(t.errors)
	}
	for i := range t.errors {
		if f := &t.entity.Kind.Schema.Fields[i]; f.Smooth() {
			behind := float64(float64(f.Diff(from.row[i], to.row[i])) * (1 - fraction))
			f.SetBetween(t.entity.Data, to.row[i], behind+t.errors[i])
		}
	}
}
