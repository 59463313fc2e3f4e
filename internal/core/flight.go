package core

import (
	"fmt"
	"math"
	"slices"
	"unsafe"

	"github.com/sametick/sametick/internal/wire"
)

// A Launch is the rounded state of an entity at the end of a tick, from which it moves
// on by its rates. A Ballistic entity's is never changed, so it can be shared.
type Launch struct {
	Tick, Life int64
	Row        wire.Row
}

// A Flight is news of a Ballistic entity: its launch, or if that is nil, its early end.
type Flight struct {
	ID      ID
	Kind    *Kind
	Owner   Player
	Launch  *Launch
	Landing *Impact // of a projectile that ended by meeting something
	// Brief says that players need no more of the landing than its target, and how Early it was: in 256ths of a tick before the end.
	Brief bool
	Early uint8
}

const earlySteps = 256

// The ids of what players launch lie above all that the server gives out. Each connection
// has a block of them, so that a client names its launches without asking. Block 0 is for
// what shared steps launch, which every machine numbers alike.
const (
	firstLaunched = 1 << 51
	// BlockSize is how many launches one connection can make.
	BlockSize = 1 << 26
	// Blocks is how many connections pass before a block is used again.
	Blocks = 1 << 25
)

// LaunchedID returns the id of one of a block's launches.
func LaunchedID(block, serial int64) ID { return ID(firstLaunched + block*BlockSize + serial) }

// Launched is the reverse of LaunchedID. It returns false for an id of the server's.
func (id ID) Launched() (block, serial int64, ok bool) {
	n := int64(id) - firstLaunched
	return n / BlockSize, n % BlockSize, n >= 0
}

// Shared reports whether a shared step launched the entity.
func (id ID) Shared() bool { return id >= firstLaunched && id < firstLaunched+BlockSize }

// NewBlock returns the block of ids for a new connection.
func (w *World) NewBlock() int64 {
	w.lastBlock = w.lastBlock%(Blocks-1) + 1
	return w.lastBlock
}

// Write writes the launch for a reader who knows a tick at or after it.
func (l *Launch) Write(w *wire.Writer, k *Kind, tick int64) {
	w.Count(tick - l.Tick)
	w.Count(l.Life)
	k.Schema.WriteAt(w, l.Row, l.Tick)
}

// ReadLaunch reads what Launch.Write wrote.
func ReadLaunch(r *wire.Reader, k *Kind, tick int64) *Launch {
	l := &Launch{Tick: tick - r.Count(), Life: r.Count()}
	l.Row = k.Schema.ReadAt(nil, r, l.Tick)
	return l
}

// Launch sets a Ballistic entity on its way.
func (w *World) Launch(e *Entity, l *Launch) {
	e.Launch = l
	if e.Kind.Weapon != nil {
		e.Course = &Course{Stop: float64(max(e.Kind.Schema.Expiry(l.Row), l.Tick)), swept: l.Tick, known: w.Tick}
	}
}

// Expired reports whether a launched entity has run out by a tick.
func (w *World) Expired(e *Entity, tick float64) bool {
	return w.Moved(tick) >= float64(e.Kind.Schema.Expiry(e.Launch.Row))
}

// Lapsed reports whether every machine knows, without being told, that an entity is gone
// by a tick. That is never so of a projectile, which lands when it expires.
func (w *World) Lapsed(e *Entity, tick int64) bool {
	return e.Course == nil && w.Expired(e, float64(tick))
}

// Place writes to data the state of a launched entity at a tick. The server moves
// it with this and clients draw it with this, so the two agree to the bit.
func (w *World) Place(e *Entity, tick float64, data unsafe.Pointer) {
	if tick = w.Moved(tick); e.Course != nil {
		tick = min(tick, e.Course.Stop)
	}
	w.fly(e, tick, data)
}

// fly is Place for an entity that nothing stops.
func (w *World) fly(e *Entity, tick float64, data unsafe.Pointer) {
	flown := max(tick-float64(e.Launch.Tick), 0)
	e.Kind.Schema.Carry(data, e.Launch.Row, flown/float64(w.Game.TickRate))
}

// End returns the event of a launched entity that ended early, in a tick.
func (w *World) End(e *Entity, tick int64) Event {
	k := e.Kind
	end := Event{Type: k.Ended, Tick: tick, Row: k.Schema.NewRow(), Flight: &Flight{ID: e.ID}}
	if e.Course != nil {
		early := math.Round((float64(tick) - e.Course.Stop) * earlySteps)
		end.Flight.Landing, end.Flight.Early = e.Course.Landing, uint8(min(max(early, 0), math.MaxUint8))
		// Players who strike their own entities must all do it from the very same point.
		end.Flight.Brief = w.prompt(e) && w.PolicyOf(k.Weapon.Targets) != Owned && early <= earlySteps
	}
	w.Place(e, float64(tick), w.poses[k.Index])
	_ = k.Schema.Pack(end.Row, w.poses[k.Index]) // It may fly out of the range that it can be launched in.
	return end
}

func launchOf(e *Entity) Event {
	return Event{Flight: &Flight{ID: e.ID, Kind: e.Kind, Owner: e.Owner, Launch: e.Launch}}
}

// Ballistic ranges over the Ballistic entities, absent ones too.
func (w *World) Ballistic(yield func(*Entity) bool) {
	for _, k := range w.Game.Kinds {
		if k.Policy != Ballistic {
			continue
		}
		for _, e := range w.Tables[k.Index] {
			if !yield(e) {
				return
			}
		}
	}
}

// moveFlights moves Ballistic entities to the tick that is starting.
func (w *World) moveFlights() {
	for e := range w.Ballistic {
		if !e.Absent {
			w.Place(e, float64(w.Tick), e.Data)
			e.Absent = w.Lapsed(e, w.Tick)
		}
	}
}

// reportFlights launches what the game has spawned or changed, and ends what it has despawned.
// It reports whether anything ended.
func (w *World) reportFlights() (ended bool) {
	for e := range w.Ballistic {
		if landed := e.Course != nil && e.Course.Landing != nil; e.Launch == nil || !landed && !w.onCourse(e) {
			w.launchAsItIs(e)
			w.Emitted = append(w.Emitted, launchOf(e))
		}
		if e.Absent && !w.Lapsed(e, w.Tick) {
			end, c := w.End(e, w.Tick), e.Course
			end.Implied = w.Fizzles(e, w.Tick) && c.Landing != nil && c.Landing.Target == 0 && c.Stop == float64(w.Tick)
			w.Record(end)
			ended = true
		}
	}
	return ended
}

func (w *World) onCourse(e *Entity) bool {
	expected := w.poses[e.Kind.Index]
	w.Place(e, float64(w.Tick), expected)
	for i := range e.Kind.Schema.Fields {
		if f := &e.Kind.Schema.Fields[i]; f.Value(e.Data) != f.Value(expected) {
			return false
		}
	}
	return e.Life == e.Launch.Life
}

func (w *World) launchAsItIs(e *Entity) {
	schema := e.Kind.Schema
	l := &Launch{w.Tick, e.Life, w.RowOf(schema, e.Data)}
	// Timers travel as the ticks that they have left, so those that have run out become zero.
	schema.ShiftTimers(l.Row, -w.Tick)
	schema.ShiftTimers(l.Row, w.Tick)
	schema.Unpack(e.Data, l.Row)
	w.Launch(e, l)
}

// spawnLent adds, on a client, what the step of an Owned entity spawns.
func (w *World) spawnLent(e *Entity) {
	if e.Kind.CheckLaunch == nil || e.Owner != w.driving.Owner {
		panic(fmt.Sprintf("sametick: the server never runs this step of an Owned entity, so it can spawn a %q only if that is "+
			"Ballistic, has a CheckLaunch, and is spawned for the same player", e.Kind.Name))
	}
	e.ID, w.NextLaunch = w.NextLaunch, w.NextLaunch+1
	w.spawned = append(w.spawned, spawn{e, w.driving})
}

// foresee notes, on a client, what a player's entities launched in a tick that the server has yet to run.
func (w *World) foresee() {
	for _, s := range w.spawned {
		e := s.entity
		if w.Mode == Predicting && e.ID == 0 && !e.Absent && e.Kind.Policy == Ballistic && s.by != nil && e.Owner == s.by.Owner {
			w.launchAsItIs(e)
			w.Foreseen = append(w.Foreseen, *launchOf(e).Flight)
		}
	}
}

// claimLaunches launches what Owned entities spawned in this tick. The claims come before
// the tick's others, since a game may reveal a hidden entity when it checks one.
func (w *World) claimLaunches() {
	var claims []Claim
	for _, s := range w.spawned {
		if e := s.entity; e.ID == 0 || e.Absent {
			delete(w.byData, e.Data)
		} else {
			e.Life = 0
			w.launchAsItIs(e)
			w.Insert(e)
			claims = append(claims, w.ClaimOf(s.by, Claim{Sort: Launched, Index: e.Kind.Index, Flight: e.ID, Row: e.Launch.Row}))
		}
	}
	w.Claims, w.spawned = slices.Insert(w.Claims, 0, claims...), w.spawned[:0]
}
