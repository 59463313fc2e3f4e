package client

import (
	"slices"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/wire"
)

// foresee shows what the player's entities launched in the tick just run, until the server's word.
func (fs *flights) foresee() {
	w := fs.world
	for _, news := range w.Foreseen {
		e := w.Expect(w.NextLaunch, news.Kind, news.Owner)
		w.NextLaunch++
		w.Launch(e, news.Launch)
		fs.add(e, true).foreseen = true
	}
	w.Foreseen = w.Foreseen[:0]
}

// takeBack drops what was foreseen after a tick.
func (fs *flights) takeBack(tick int64) {
	for _, f := range fs.all {
		if f.foreseen && f.Launch.Tick > tick {
			fs.drop(f)
		}
	}
}

// recognise has the server's launch for the player take over the entity that foresaw it, and reports whether there was one.
// The two can be some ticks apart if an input was late. Then the one glides to where the other is.
func (fs *flights) recognise(news core.Flight) bool {
	w, schema := fs.world, news.Kind.Schema
	var best *flight
	var least [2]int64
	for _, f := range fs.all {
		if !f.foreseen || f.Kind != news.Kind {
			continue
		}
		unlike := [2]int64{otherSort(schema, f.Launch.Row, news.Launch.Row), max(f.Launch.Tick-news.Launch.Tick, news.Launch.Tick-f.Launch.Tick)}
		if unlike[1] <= w.Game.Ticks(sameEffect) && (best == nil || slices.Compare(unlike[:], least[:]) < 0) {
			best, least = f, unlike
		}
	}
	if best == nil {
		return false
	}
	before := fs.rowOf(best)
	w.Remove(best.Entity)
	delete(fs.byID, best.ID)
	best.ID, best.foreseen, fs.byID[news.ID] = news.ID, false, best
	w.Insert(best.Entity)
	w.Launch(best.Entity, news.Launch)
	for _, jump := range schema.Diff(nil, before, fs.rowOf(best)) {
		best.errors = append(best.errors, float64(jump))
	}
	return true
}

// otherSort returns 1 if two launches differ in more than where and when, as do two weapons' shots of one tick.
func otherSort(s *wire.Schema, a, b wire.Row) int64 {
	if s.Akin(a, b) {
		return 0
	}
	return 1
}

// rowOf returns where an entity's launch has it at the moment being drawn.
func (fs *flights) rowOf(f *flight) wire.Row {
	pose := f.Kind.New()
	fs.world.Place(f.Entity, fs.moment(f), pose)
	return fs.world.RowOf(f.Kind.Schema, pose)
}

// forgetShared drops what the client launched while it was out of step. The server sends the true launches.
func (fs *flights) forgetShared() {
	fs.remove(func(f *flight) bool {
		wrong := f.ID.Shared() && !f.ended
		if wrong {
			fs.drop(f)
		}
		return wrong
	})
}
