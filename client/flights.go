package client

import (
	"slices"
	"time"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/protocol"
	"github.com/sametick/sametick/internal/wire"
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
	early    bool    // it is drawn by the player's own clock, and not the present one
	foreseen bool    // the player's machine expects the server to launch it
	errors   offsets // from where it was foreseen
	lag      float64 // in ticks, for the player's own projectile
	overdue  float64 // the tick until which that may wait at a target
	by       core.ID // what launched it on this machine, until the server has agreed
	ended    bool    // the server says that it has
	endedAt  int64
	told     bool     // the view has been given its end, or never will be
	toldRow  wire.Row // of that end, or nil
	toldAt   int64
	tracked  bool // an explainer has taken it up
}

func newFlights(w *core.World, me core.Player, t *timing) flights {
	return flights{world: w, me: me, timing: t, byID: map[core.ID]*flight{}}
}

// add starts to draw an entity. It is early if a step that runs ahead of the server launched it. So is
// a projectile whose targets are, so that what is seen to miss them does.
func (fs *flights) add(e *core.Entity, early bool) *flight {
	w, weapon := fs.world, e.Kind.Weapon
	f := &flight{Entity: e, early: early || weapon != nil && w.PolicyOf(weapon.Targets).Early()}
	if weapon != nil && e.Owner == fs.me {
		tuning, targets := w.Tuning.Weapons[weapon.Index], w.PolicyOf(weapon.Targets)
		lag := max(tuning.Lag, 0)
		// InputDriven targets are drawn as the server will test them, so there is no verdict to wait for.
		if tuning.Lag == core.Measured && targets != core.InputDriven {
			lag = fs.timing.verdictDelay(f.early)
		}
		f.lag = float64(lag) * float64(w.Game.TickRate) / float64(time.Second)
		// A victim who is close hears of a launch only after it has passed, about as much later again.
		if tuning.Lag == core.Measured && tuning.Rule == core.Victim && targets.Ahead() {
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
			fs.add(fs.world.Find(fs.world.Game.Kinds[c.Index], c.Flight), false).by = c.ID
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
	if f.by, f.foreseen, f.told = 0, false, true; f.Course != nil {
		f.Course.Spent = true
	}
}

func (fs *flights) launch(news core.Flight) {
	f := fs.byID[news.ID]
	if f == nil && news.Owner == fs.me && fs.recognise(news) {
		return
	}
	if f == nil || f.Kind != news.Kind {
		f = fs.add(fs.world.Expect(news.ID, news.Kind, news.Owner), news.ID.Shared())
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
	f.ended, f.endedAt = true, news.EndedAt
	if f.Course != nil && news.Landing != nil {
		fs.world.Landed(f.Entity, news.Flight, f.endedAt)
	} else if f.Course != nil {
		f.Course.Spent = true
	}
}

// moment returns the tick at which an entity is drawn.
func (fs *flights) moment(f *flight) float64 {
	w := fs.world
	if f.early {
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
func (fs *flights) finish(tell func(protocol.Event), elapsed time.Duration) {
	for _, f := range fs.all {
		f.errors.fade(elapsed)
		tick, due := f.endedAt, f.ended
		if c := f.Course; c != nil && c.Landing != nil {
			tick, due = max(tick, int64(c.Stop)+1), fs.moment(f) >= c.Stop
		}
		if due && !f.told {
			end := fs.world.End(f.Entity, tick)
			f.told, f.toldAt, f.toldRow = true, tick, end.Row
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
			f.errors.shift(f.Entity)
		}
	}
}

// sweep lets go of what is over, going by a tick up to which all news has come.
// Until then, an entity that has expired in the scene may turn out to have ended early.
// If frames have stopped, ends are dropped like any other event.
func (fs *flights) sweep(complete int64, unwatched bool) {
	w := fs.world
	fs.remove(func(f *flight) bool {
		if fs.byID[f.ID] == f && w.Fizzles(f.Entity, complete) {
			tick, landing := w.Fizzle(f.Entity)
			fs.end(protocol.Flight{Flight: core.Flight{ID: f.ID, Landing: landing}, EndedAt: tick})
		}
		denied := f.foreseen && f.Launch.Tick+w.Game.Ticks(sameEffect) <= complete
		if denied || !f.ended && w.Lapsed(f.Entity, complete) || f.ended && unwatched {
			fs.drop(f)
		}
		return f.told && fs.byID[f.ID] != f && (f.Course == nil || f.Course.Spent)
	})
}

func (fs *flights) remove(over func(*flight) bool) {
	gone := map[*core.Entity]bool{}
	fs.all = slices.DeleteFunc(fs.all, func(f *flight) bool {
		if !over(f) {
			return false
		}
		gone[f.Entity] = true
		return true
	})
	if len(gone) > 0 {
		fs.world.Sweep(func(e *core.Entity) bool { return gone[e] })
	}
}
