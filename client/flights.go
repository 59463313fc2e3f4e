package client

import (
	"slices"
	"time"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/protocol"
)

// flights draws Ballistic entities, each as a function of its launch and the time.
type flights struct {
	world  *core.World
	me     core.Player
	timing *timing
	all    []*flight
	byID   map[core.ID]*flight // those that the server may yet speak of
}

type flight struct {
	*core.Entity
	lag     float64 // in ticks, for the player's own projectile
	overdue float64 // the tick until which that may wait at a target
	by      core.ID // what launched it on this machine, until the server has agreed
	endedAt int64   // when the server says that it ended, or 0
	told    bool    // the view has been given its end
}

func newFlights(w *core.World, me core.Player, t *timing) flights {
	return flights{world: w, me: me, timing: t, byID: map[core.ID]*flight{}}
}

func (fs *flights) add(e *core.Entity) *flight {
	f := &flight{Entity: e}
	if weapon := e.Kind.Weapon; weapon != nil && e.Owner == fs.me {
		w := fs.world
		tuning, ahead := w.Tuning.Weapons[weapon.Index], w.PolicyOf(weapon.Targets).Ahead()
		lag := tuning.Lag
		if lag == core.Measured {
			lag = fs.timing.verdictDelay(ahead)
		}
		f.lag = float64(lag) * float64(w.Game.TickRate) / float64(time.Second)
		// A victim who is close hears of a launch only after it has passed, about as much later again.
		if tuning.Lag == core.Measured && tuning.Rule == core.Victim && ahead {
			f.overdue = w.Own + f.lag + f.lag + 2
		}
	}
	fs.all, fs.byID[e.ID] = append(fs.all, f), f
	return f
}

// adopt takes on what the player's machine has launched in the tick just run.
func (fs *flights) adopt(claims []core.Claim) {
	for _, c := range claims {
		if c.Sort == core.Launched {
			fs.add(fs.world.Find(fs.world.Game.Kinds[c.Index], c.Flight)).by = c.ID
		}
	}
}

// disown takes back what an entity launched that the server has not agreed to, and now never will.
func (fs *flights) disown(by core.ID) {
	for _, f := range fs.all {
		if f.by == by {
			fs.drop(f)
		}
	}
}

func (fs *flights) drop(f *flight) {
	delete(fs.byID, f.ID)
	if f.by, f.told = 0, true; f.Course != nil {
		f.Course.Spent = true
	}
}

func (fs *flights) launch(news core.Flight) {
	f := fs.byID[news.ID]
	if f == nil || f.Kind != news.Kind {
		e := &core.Entity{ID: news.ID, Kind: news.Kind, Owner: news.Owner, Data: news.Kind.New(), Absent: true}
		fs.world.Insert(e)
		f = fs.add(e)
	}
	// The player's own launch is already under way, and a verdict that the player gave stands.
	if f.by == 0 && (f.Course == nil || f.Course.Landing == nil) {
		fs.world.Launch(f.Entity, news.Launch)
	}
	f.by = 0
}

// end notes that the server has ended an entity.
func (fs *flights) end(news protocol.Flight) {
	f := fs.byID[news.ID]
	if f == nil {
		return
	}
	delete(fs.byID, f.ID)
	f.endedAt = max(news.EndedAt, 1)
	if f.Course != nil && news.Landing != nil {
		fs.world.Landed(f.Entity, *news.Landing, f.endedAt)
	} else if f.Course != nil {
		f.Course.Spent = true
	}
}

// moment returns the tick at which an entity is drawn. A projectile keeps time with
// the targets that the player runs, so that what is seen to miss them does.
func (fs *flights) moment(f *flight) float64 {
	w := fs.world
	if f.Course != nil && w.PolicyOf(f.Kind.Weapon.Targets).Ahead() {
		return w.Own - f.lag
	}
	return w.Present - f.lag
}

// linger keeps the player's own projectile at a target that it reaches before a verdict can be back.
func (fs *flights) linger(f *flight) {
	from, to := max(f.Course.Drawn, float64(f.Launch.Tick)), fs.moment(f)
	if fs.world.Own < f.overdue && f.Course.Landing == nil && to > from {
		f.lag += to - fs.world.Unopposed(f.Entity, from, to)
	}
}

// finish takes out of the scene what has reached its end, and tells the view. These are drawn
// at the present or after it, so their ends cannot wait for the past to catch up.
func (fs *flights) finish(tell func(protocol.Event)) {
	for _, f := range fs.all {
		tick, due := f.endedAt, f.endedAt != 0
		if c := f.Course; c != nil && c.Landing != nil {
			tick, due = max(tick, int64(c.Stop)+1), fs.moment(f) >= c.Stop
		}
		if due && !f.told {
			end := fs.world.End(f.Entity, tick)
			f.told = true
			tell(protocol.Event{Type: end.Type, Tick: end.Tick, Personal: true, Row: end.Row})
		}
	}
}

func (fs *flights) draw() {
	w := fs.world
	for _, f := range fs.all {
		if f.Course != nil {
			fs.linger(f)
			f.Course.Drawn = fs.moment(f)
		}
		moment := fs.moment(f)
		if f.Absent = f.told || w.Expired(f.Entity, moment) || f.lag > 0 && moment < float64(f.Launch.Tick); !f.Absent {
			f.Life = f.Launch.Life
			f.Kind.Schema.Clear(f.Data)
			w.Place(f.Entity, moment, f.Data)
		}
	}
}

// sweep lets go of what is over, going by a tick up to which all news has come.
// Until then, an entity that has expired in the scene may turn out to have ended early.
func (fs *flights) sweep(complete int64) {
	w, gone := fs.world, map[*core.Entity]bool{}
	fs.all = slices.DeleteFunc(fs.all, func(f *flight) bool {
		// An end that no frame has shown for long is dropped, like any other event.
		if f.endedAt == 0 && w.Lapsed(f.Entity, complete) || f.endedAt != 0 && complete-f.endedAt > w.Game.Ticks(staleEvents) {
			fs.drop(f)
		}
		over := f.told && fs.byID[f.ID] != f && (f.Course == nil || f.Course.Spent)
		if over {
			gone[f.Entity] = true
		}
		return over
	})
	if len(gone) > 0 {
		w.Sweep(func(e *core.Entity) bool { return gone[e] })
	}
}
