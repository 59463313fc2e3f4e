package core

import (
	"slices"
	"time"
	"unsafe"

	"github.com/sametick/sametick/internal/wire"
)

const (
	// MaxSilence is how long the server waits for the state of an Owned entity before it
	// runs the entity itself. It is also the age of the oldest claim that it takes.
	MaxSilence = 1500 * time.Millisecond
	// maxCarry is how long the server moves an Owned entity on from its last state.
	maxCarry = 200 * time.Millisecond
)

// A Tenure is a player's authority over an Owned entity.
type Tenure struct {
	// Grant counts the times that the server has set the entity. A claim that was made
	// under an earlier grant is void. It is all of a tenure that a client keeps.
	Grant int64

	state  *Launch // as last granted or taken from the owner, and shared with nothing; nil while the server runs the entity
	lapses int64   // the tick at which the server will take over
	shown  wire.Row
	before unsafe.Pointer // a scratch struct for the game's check
}

// An Order is the server's word to the owner of an Owned entity.
type Order struct {
	Sort OrderSort
	Kind *Kind
	ID   ID

	Grant int64   // if Granted
	State *Launch // if Granted
	Why   Ground  // if Granted

	Weapon *Weapon // if Struck, with the life that was hit, the shot and where it hit
	Life   int64
	Shot   wire.Row
	Impact Impact
}

// An OrderSort says what an order is.
type OrderSort uint8

// The sorts of order.
const (
	Granted OrderSort = iota // run the entity from this state
	Revoked                  // it has been despawned
	Struck                   // a beam hit it
)

// A Ground says why the server set an Owned entity.
type Ground uint8

// The grounds of a grant.
const (
	Changed     Ground = iota // the game spawned or changed it
	Disbelieved               // a claim was refused
	Resumed                   // its player is back, or has started over
)

// Lent reports, on the server, whether an entity's player is running it.
func (e *Entity) Lent() bool { return e.Tenure != nil && e.Tenure.state != nil }

func (w *World) order(e *Entity, o Order) {
	o.Kind, o.ID = e.Kind, e.ID
	w.Emitted = append(w.Emitted, Event{To: e.Owner, Order: &o})
}

// owned ranges over the Owned entities that have a player, absent ones too.
func (w *World) owned(yield func(*Entity) bool) {
	for _, k := range w.Game.Kinds {
		if w.PolicyOf(k) != Owned {
			continue
		}
		for _, e := range w.Tables[k.Index] {
			if e.Owner != 0 && !yield(e) {
				return
			}
		}
	}
}

// Regrant has a player start again from the server's copy of all that it runs.
func (w *World) Regrant(p Player) {
	for e := range w.owned {
		if e.Owner == p && !e.Absent {
			w.grant(e, Resumed)
		}
	}
}

func (w *World) grant(e *Entity, why Ground) {
	if e.Tenure == nil {
		e.Tenure = &Tenure{shown: e.Kind.Schema.NewRow()}
	}
	t := e.Tenure
	w.Pack(e.Kind.Schema, t.shown, e.Data)
	// The grant has yet to reach the owner, so the wait for a first state is longer.
	t.Grant, t.state, t.lapses = t.Grant+1, &Launch{w.Tick, e.Life, slices.Clone(t.shown)}, w.Tick+2*w.Game.Ticks(MaxSilence)
	w.order(e, Order{Sort: Granted, Grant: t.Grant, State: &Launch{w.Tick, e.Life, slices.Clone(t.shown)}, Why: why})
}

// reportTenures grants what the game has spawned or changed, and revokes what it has despawned.
func (w *World) reportTenures() {
	for e := range w.owned {
		switch {
		case e.Absent && e.Tenure != nil:
			w.order(e, Order{Sort: Revoked})
			e.Tenure = nil
		case e.Absent:
		case e.Tenure == nil || e.Lent() && w.changed(e):
			w.grant(e, Changed)
		}
	}
}

func (w *World) changed(e *Entity) bool {
	return e.Life != e.Tenure.state.Life || !slices.Equal(w.packed(e), e.Tenure.shown)
}

// carryLent moves on what players run to the tick that is starting, or takes it over from one who is silent.
func (w *World) carryLent() {
	for e := range w.owned {
		switch {
		case !e.Lent() || w.changed(e): // A change is granted at the end of the tick.
		case w.Tick >= e.Tenure.lapses:
			e.Tenure.state = nil
		case w.Held():
			w.carry(e, 0)
		default:
			w.carry(e, min(w.Tick-e.Tenure.state.Tick, w.Game.Ticks(maxCarry)))
		}
	}
}

// carry sets an entity to its last state, moved on by its rates for some ticks.
func (w *World) carry(e *Entity, ticks int64) {
	t, schema := e.Tenure, e.Kind.Schema
	schema.Carry(e.Data, t.state.Row, float64(ticks)/float64(w.Game.TickRate))
	_ = schema.Pack(t.shown, e.Data) // A guess that leaves the range is no fault of the game's.
	schema.Unpack(e.Data, t.shown)
	e.Life = t.state.Life
}

func (t *Tenure) save(w *wire.Writer, k *Kind) {
	w.Count(t.Grant)
	w.Count(t.lapses)
	k.Schema.WriteWhole(w, wire.Owner, t.shown)
	if w.Bool(t.state != nil) {
		w.Count(t.state.Tick)
		w.Count(t.state.Life)
		k.Schema.WriteWhole(w, wire.Owner, t.state.Row)
	}
}

func loadTenure(r *wire.Reader, k *Kind) *Tenure {
	t := &Tenure{Grant: r.Count(), lapses: r.Count(), shown: k.Schema.ReadRow(r, wire.Owner)}
	if r.Bool() {
		t.state = &Launch{r.Count(), r.Count(), k.Schema.ReadRow(r, wire.Owner)}
	}
	return t
}
