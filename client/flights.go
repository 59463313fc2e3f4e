package client

import (
	"github.com/sametick/sametick/internal/core"
)

// flights draws Ballistic entities, each as a function of its launch and the present.
type flights struct {
	world *core.World
	byID  map[core.ID]*core.Entity // those that the server may yet speak of
}

func (f *flights) launch(news core.Flight) {
	e := f.byID[news.ID]
	if e == nil || e.Kind != news.Kind {
		e = &core.Entity{ID: news.ID, Kind: news.Kind, Owner: news.Owner, Data: news.Kind.New(), Absent: true}
		f.byID[e.ID] = e
		f.world.Insert(e)
	}
	e.Launch = news.Launch
}

// end takes an entity out of the next frame, and returns the event that says so.
func (f *flights) end(id core.ID, tick int64) (core.Event, bool) {
	e := f.byID[id]
	if e == nil {
		return core.Event{}, false
	}
	delete(f.byID, id)
	return f.world.End(e, tick), true
}

func (f *flights) draw() {
	w := f.world
	for e := range w.Ballistic {
		if e.Absent = f.byID[e.ID] != e || w.Expired(e, w.Present); !e.Absent {
			e.Life = e.Launch.Life
			e.Kind.Schema.Clear(e.Data)
			w.Place(e, w.Present, e.Data)
		}
	}
}

// sweep lets go of what has ended, or had expired by a tick up to which all news has come.
// Until then, an entity that has expired in the scene may turn out to have ended early.
func (f *flights) sweep(complete int64) {
	over := false
	for e := range f.world.Ballistic {
		if f.world.Expired(e, float64(complete)) {
			delete(f.byID, e.ID)
		}
		over = over || f.byID[e.ID] != e
	}
	if over {
		f.world.Sweep(func(e *core.Entity) bool { return e.Launch != nil && f.byID[e.ID] != e })
	}
}
