package core

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"github.com/sametick/sametick/internal/wire"
)

// An ID names an entity. Ids count up from 1 and are never used twice in a room.
type ID uint64

// A Player names a seat's holder. Players count up from 1, like ids.
type Player uint64

// An Entity is one struct of a game's, and what the engine knows about it.
type Entity struct {
	ID    ID
	Kind  *Kind
	Owner Player
	Life  int64          // counts teleports: states of different lives are never blended
	Data  unsafe.Pointer // the game's struct
	// Absent hides the entity from the game: it was despawned, or on a client
	// it is not in the scene at the moment being drawn.
	Absent bool
	// Launch is what a Ballistic entity's state is a function of. It is nil until the end of its first tick.
	Launch *Launch
}

// PredictedBy reports whether a player's machine runs the entity ahead of the server.
func (e *Entity) PredictedBy(p Player) bool { return e.Kind.Policy == Predicted && e.Owner == p }

// A Mode says whose word a world's ticks are.
type Mode uint8

// The modes of a world.
const (
	Deciding   Mode = iota // on the server
	Predicting             // on a client, running a tick for the first time
	Replaying              // on a client, running a tick again after a correction
)

// A World is the whole state of a room on the server, or the scene on a client.
type World struct {
	Game      *Game
	Tick      int64
	Settings  []int
	Players   []Player
	RoomOwner Player
	Tables    [][]*Entity // by kind, each in order of id

	Mode    Mode
	Seen    float64 // on a client, the tick at which interpolated entities are drawn, or Present if the game has none
	Present float64 // on a client, the tick that the server is thought to be at
	Past    Past    // what shots are rewound to; nil on a client
	Emitted []Event // since the world's owner last emptied it
	Aimed   bool    // whether a shot was cast since the owner last cleared it
	// HeldAt, if not 0, is the tick after which time passes but nothing moves, so
	// that clients can be compared with the server.
	HeldAt int64
	// OnRequest takes what a bot sends. It is nil except while a brain runs.
	OnRequest func(t *RequestType, data unsafe.Pointer)

	// Observers, each of which may be nil.
	OnFault func(error)
	OnShot  func(Shot)
	OnEmit  func(Event)

	random   uint64
	lastID   ID
	byData   map[unsafe.Pointer]*Entity
	driving  *Entity // whose Drive step is running
	control  *Control
	phantoms []*Entity // spawned in the tick being predicted
	faulted  map[*wire.Field]bool
	row      wire.Row
	poses    []unsafe.Pointer // a scratch struct for each kind
	handle   WorldHandle
}

// WorldHandle is the underlying type of sametick.World.
type WorldHandle struct{ world *World }

// Handle returns the handle on w.
func (w *World) Handle() *WorldHandle { return &w.handle }

// WorldOf returns the state behind a *sametick.World.
func WorldOf[H ~struct{ world *World }](h *H) *World { return WorldHandle(*h).world }

// NewWorld returns a world with nothing in it.
func NewWorld(g *Game, settings []int, seed uint64) *World {
	w := &World{
		Game: g, Settings: settings, Tables: make([][]*Entity, len(g.Kinds)), random: seed,
		byData: map[unsafe.Pointer]*Entity{}, faulted: map[*wire.Field]bool{},
	}
	for _, k := range g.Kinds {
		w.poses = append(w.poses, k.New())
	}
	w.handle.world = w
	return w
}

// Held reports whether the world is being held still.
func (w *World) Held() bool { return w.HeldAt != 0 }

// Moved returns how far things have moved by a tick: to that tick, unless the world is held.
func (w *World) Moved(tick float64) float64 {
	if w.Held() {
		return min(tick, float64(w.HeldAt))
	}
	return tick
}

// Spawn adds an entity. On a client the entity is returned but left out of the
// scene, where it will appear when the server's arrives.
func (w *World) Spawn(k *Kind, owner Player) *Entity {
	e := &Entity{Kind: k, Owner: owner, Data: k.New(), Absent: w.Mode != Deciding}
	if e.Absent {
		w.phantoms = append(w.phantoms, e)
	} else {
		w.lastID++
		e.ID = w.lastID
		w.Tables[k.Index] = append(w.Tables[k.Index], e)
	}
	w.byData[e.Data] = e
	return e
}

// Insert adds an entity that already has its id.
func (w *World) Insert(e *Entity) {
	i, _ := w.search(e.Kind, e.ID)
	w.Tables[e.Kind.Index] = slices.Insert(w.Tables[e.Kind.Index], i, e)
	w.byData[e.Data] = e
}

// Sweep removes the entities for which gone returns true.
func (w *World) Sweep(gone func(*Entity) bool) {
	for i, table := range w.Tables {
		w.Tables[i] = slices.DeleteFunc(table, func(e *Entity) bool {
			if !gone(e) {
				return false
			}
			delete(w.byData, e.Data)
			return true
		})
	}
}

// Find returns the entity of a kind with an id, or nil if there is none present.
func (w *World) Find(k *Kind, id ID) *Entity {
	if i, ok := w.search(k, id); ok && !w.Tables[k.Index][i].Absent {
		return w.Tables[k.Index][i]
	}
	return nil
}

func (w *World) search(k *Kind, id ID) (int, bool) {
	return slices.BinarySearchFunc(w.Tables[k.Index], id, func(e *Entity, id ID) int { return cmp.Compare(e.ID, id) })
}

// Holding returns the entity whose struct is at data.
func (w *World) Holding(k *Kind, data unsafe.Pointer) *Entity {
	e := w.byData[data]
	if e == nil {
		panic(fmt.Sprintf("sametick: this %v is not in the world: pass the pointer that the world gave out "+
			"in this tick, not a copy, and keep an ID between ticks", k.Schema.Type))
	}
	return e
}

// Pack rounds a struct into row, and reports a value that does not fit as a
// fault in the game, once for each field.
func (w *World) Pack(s *wire.Schema, row wire.Row, data unsafe.Pointer) {
	err := s.Pack(row, data)
	if err == nil || w.OnFault == nil {
		return
	}
	if bad, ok := errors.AsType[*wire.RangeError](err); ok && !w.faulted[bad.Field] {
		w.faulted[bad.Field] = true
		w.OnFault(fmt.Errorf("game %q, tick %d: %s: %w", w.Game.Name, w.Tick, s.Type.Name(), err))
	}
}

// Random returns the next 64 bits of the world's generator, SplitMix64.
func (w *World) Random() uint64 {
	w.random += 0x9e3779b97f4a7c15
	return scramble(w.random)
}

func scramble(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}
