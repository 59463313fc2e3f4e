package client

import (
	"math"
	"slices"
	"time"

	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/snapshot"
	"github.com/sametick/sametick/internal/wire"
)

// When no later state comes, an entity carries on for maxProjection, slows to a
// stop over stopTime, and holds. Both are in seconds.
const maxProjection, stopTime = 0.3, 0.1

// A projection draws an Extrapolated entity at the present. What is drawn is the
// course of its newest state, plus an error that makes value and rate go on
// unbroken from the last frame, and that is gone after one send interval.
type projection struct {
	replica
	viewer   core.Player
	interval float64 // between snapshots, in seconds
	fields   []projected

	number, life int64    // of the state that is being projected
	row          wire.Row // that state
	there        bool
	changed      bool    // since it was last drawn
	limit        float64 // the age at which it starts to slow
	blended      float64 // the seconds since its error was taken
	present      float64 // the tick of the last frame
}

// A projected is one smooth field.
type projected struct {
	*wire.Field
	course      wire.Course
	miss, drift float64 // the error and its rate, when it was taken
	value, rate float64 // in the last frame
}

func newProjection(r replica, g *core.Game, viewer core.Player) *projection {
	schema := r.entity.Kind.Schema
	p := &projection{replica: r, viewer: viewer, interval: 1 / float64(g.SendRate), row: schema.NewRow()}
	for i := range schema.Fields {
		if f := &schema.Fields[i]; f.Smooth() {
			p.fields = append(p.fields, projected{Field: f})
		}
	}
	return p
}

// advance moves on to the world's present. It reports whether the newest state is too old to follow.
func (p *projection) advance(w *core.World, elapsed time.Duration) (starved bool) {
	if newest := p.track.Newest(); newest.Number != p.number {
		p.take(w, newest, elapsed > 0)
	}
	if !p.there {
		return false
	}
	p.present, p.blended = w.Present, p.blended+float64(elapsed.Seconds())
	age := p.age(w, w.Present)
	// These are the two cubics of Hermite that start with a value of 1, or a rate of 1,
	// and end at rest on 0.
	s := min(p.blended/p.interval, 1)
	left := 1 - s
	ofMiss, ofDrift := float64(left*left*(1+s+s)), float64(left*left*s*p.interval)
	missRate, driftRate := float64(-6*s*left/p.interval), float64(left*(1-float64(3*s)))
	for i := range p.fields {
		f := &p.fields[i]
		value, rate := p.follow(f.course, age)
		f.value = value + float64(f.miss*ofMiss) + float64(f.drift*ofDrift)
		f.rate = rate + float64(f.miss*missRate) + float64(f.drift*driftRate)
	}
	return age > p.limit
}

// age returns the seconds that the state has moved on by a tick.
func (p *projection) age(w *core.World, tick float64) float64 {
	if w.Held() {
		return 0
	}
	return (tick - float64(p.number*w.Game.TicksPerSnapshot())) / float64(w.Game.TickRate)
}

func (p *projection) follow(course wire.Course, age float64) (value, rate float64) {
	slowed := min(max(age-p.limit, 0), stopTime)
	pace := 1 - slowed/stopTime
	value, rate = course.After(min(age, p.limit) + float64(slowed*(1+pace)/2))
	return value, float64(rate * pace)
}

// take changes course to a newer state. With blend, it goes on from the last frame.
func (p *projection) take(w *core.World, newest *snapshot.Sample, blend bool) {
	blend = blend && p.there && newest.Life == p.life
	p.changed = p.changed || !p.there || !slices.Equal(p.row, newest.Row)
	p.entity.Owner = newest.Owner
	p.number, p.life, p.there = newest.Number, newest.Life, !newest.Gone()
	copy(p.row, newest.Row)
	p.limit, p.blended = p.age(w, w.Present)+maxProjection, 0
	p.plot(newest)
	age := p.age(w, p.present)
	for i := range p.fields {
		f := &p.fields[i]
		f.miss, f.drift = 0, 0
		if blend {
			value, rate := p.follow(f.course, age)
			f.miss, f.drift = f.value-value, f.rate-rate
		}
		if f.Role == wire.Angle {
			f.miss = geom.WrapAngle(f.miss)
		}
		// States that come a little sooner than they are due cut each blend short, and would leave a speck of its error for ever.
		if max(math.Abs(f.miss), math.Abs(f.drift)*p.interval) < f.Units(1)/1000 {
			f.miss, f.drift = 0, 0
		}
	}
}

// plot sets each field's course. Where the game gives a rate no rate of its own,
// the states before supply one, so that steady thrust leaves no error to blend.
func (p *projection) plot(newest *snapshot.Sample) {
	for i := range p.fields {
		f := &p.fields[i]
		if f.course = f.Course(newest.Row); f.Rate != nil && f.Rate.Rate == nil {
			f.course.Acceleration = p.trend(f.Rate, newest)
		}
	}
}

// trend returns how fast a field has been changing: the lesser of its last two changes
// if they agree. One sudden change, as in a collision, is thus not expected again.
func (p *projection) trend(f *wire.Field, newest *snapshot.Sample) float64 {
	var changes [2]float64
	for i := range changes {
		before := p.track.Before(newest)
		if before == nil {
			return 0
		}
		changes[i] = f.Units(newest.Row[f.Index]-before.Row[f.Index]) / float64(float64(newest.Number-before.Number)*p.interval)
		newest = before
	}
	if (changes[0] > 0) != (changes[1] > 0) {
		return 0
	}
	return math.Copysign(min(math.Abs(changes[0]), math.Abs(changes[1])), changes[0])
}

// draw writes the entity as it is in this frame. Unless game code has touched it,
// only its smooth fields differ from the last.
func (p *projection) draw(touched bool) {
	e := p.entity
	if e.Absent, e.Life = !p.there, p.life; e.Absent {
		return
	}
	if p.changed || touched {
		e.Kind.Schema.Blend(e.Data, wire.AudienceOf(p.viewer.Privy(e.Owner)), p.row, p.row, 0)
		p.changed = false
	}
	for i := range p.fields {
		p.fields[i].Set(e.Data, p.fields[i].value)
	}
}
