package core

import (
	"cmp"
	"fmt"
	"slices"
	"unsafe"

	"github.com/sametick/sametick/internal/wire"
)

// An ID names an entity. The server's count up from 1, and none is used twice in a room.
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
	// Born is the tick in which this life began, on the machines that decide what hits it.
	Born int64
	// Absent hides the entity from the game: it was despawned, or on a client
	// it is not in the scene at the moment being drawn.
	Absent bool
	// Launch is what a Ballistic entity's state is a function of. It is nil until the end of its first tick.
	Launch *Launch
	// Course is set for a projectile that has been launched.
	Course *Course
	// Tenure is set for an Owned entity, on the server and on its player's machine.
	Tenure *Tenure
	// Agreed is, on the server, an InputDriven entity as every machine has it. It is nil until they are told of it.
	Agreed *State
}

// A spawn is an entity that a client's step, or a shared one, has added in this tick.
type spawn struct{ entity, by *Entity }

// A Mode says whose word a world's ticks are.
type Mode uint8

// The modes of a world.
const (
	Deciding   Mode = iota // on the server
	Predicting             // on a client, running a tick for the first time
	Replaying              // on a client, running a tick again after a correction
	Following              // on a client, running a tick of InputDriven entities with the inputs that the server used
)

// A World is the whole state of a room on the server, or the scene on a client.
type World struct {
	Game      *Game
	Tick      int64
	Settings  []int
	Players   []Player
	RoomOwner Player
	Tables    [][]*Entity // by kind, each in order of id
	Journals  []Journal   // by type
	Tuning    Tuning

	Mode    Mode
	Seen    float64 // on a client, the tick at which interpolated entities are drawn, or Present if the game has none
	Present float64 // on a client, the tick that the server is thought to be at
	Own     float64 // on a client, the tick at which the player's own entities are drawn
	Past    Past    // what shots are rewound to; nil on a client
	Emitted []Event // since the world's owner last emptied it
	Aimed   bool    // whether a shot was cast since the owner last cleared it
	// On a client: what the player has to claim, the hits that it has yet to take, and the id of its next launch.
	Claims     []Claim
	Blows      []Order
	NextLaunch ID
	// Foreseen holds, on a client, the launches that it expects of the server, which have no ids yet.
	Foreseen []Flight
	// Followed is, on a client, its copy of the InputDriven entities as the server last had them.
	Followed *World
	// Received gives, on a client, the states that snapshots have brought.
	Received Received
	// Updates holds, on the server, the news of InputDriven entities since the world's owner last emptied it.
	Updates []Update
	// Refusals counts the claims that the server has refused.
	Refusals int
	// HeldAt, if not 0, is the tick after which time passes but nothing moves, so
	// that clients can be compared with the server.
	HeldAt int64
	// OnRequest takes what a bot sends. It is nil except while a brain runs.
	OnRequest func(t *RequestType, data unsafe.Pointer)

	// Dossiers holds the evidence for those who have asked for explanations. It is nil if nobody has.
	Dossiers map[Player]*Dossier
	// Reads gathers what the game's code looks at, for the world's owner to clear.
	Reads Reads

	// Observers, each of which may be nil.
	OnFault, OnRefusal func(error)
	OnShot             func(Shot)
	OnEmit             func(Event)

	subjects    map[Player]string // of the players who have one
	random      uint64
	lastID      ID
	lastBlock   int64
	configuring bool
	stepping    bool // the server is running a tick
	accord
	tally
	controlOf func(Player) *Control // while the server runs a tick
	byData    map[unsafe.Pointer]*Entity
	driving   *Entity // whose Drive step is running
	control   *Control
	nobody    Control
	spawned   []spawn
	faulted   map[any]bool
	outlooks  map[Player]*outlook
	row       wire.Row
	poses     []unsafe.Pointer // a scratch struct for each kind
	handle    WorldHandle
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
		Game: g.InRoom(settings), Settings: settings, Tables: make([][]*Entity, len(g.Kinds)), random: seed,
		byData: map[unsafe.Pointer]*Entity{}, faulted: map[any]bool{}, Journals: make([]Journal, len(g.Journals)),
		outlooks: map[Player]*outlook{},
	}
	for _, k := range g.Kinds {
		w.poses = append(w.poses, k.New())
	}
	w.handle.world = w
	w.configure()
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

// Spawn adds an entity. Unless a client is the authority for what spawns it, the entity is
// returned but left out of the scene there, where it will appear when the server's arrives.
func (w *World) Spawn(k *Kind, owner Player) *Entity {
	if w.Mode == Deciding && !w.sharing && !w.admits(k) {
		return w.ghostOf(k)
	}
	e := &Entity{Kind: k, Owner: owner, Data: k.New()}
	w.byData[e.Data] = e
	switch {
	case w.lending():
		w.spawnLent(e)
	case w.Mode != Deciding || w.sharing:
		w.spawned = append(w.spawned, spawn{e, w.driving})
	default:
		w.admit(e)
	}
	return e
}

func (w *World) admit(e *Entity) {
	w.lastID++
	e.ID, e.Born = w.lastID, w.Tick
	w.Insert(e)
}

// Table returns the entities of a kind, absent ones too, for the game's code.
func (w *World) Table(k *Kind) []*Entity {
	if w.sharing && w.PolicyOf(k) != InputDriven {
		what := fmt.Sprintf("kind %q", k.Name)
		if k == w.Game.PhaseKind {
			what = "the phase"
		}
		w.Unshared(what)
	}
	w.Reads |= ReadKind(k)
	return w.Tables[k.Index]
}

// Insert adds an entity that already has its id.
func (w *World) Insert(e *Entity) {
	i, _ := w.search(e.Kind, e.ID)
	table := w.Tables[e.Kind.Index]
	if i < len(table) && w.Mode == Deciding {
		table = slices.Clip(table) // A step may be ranging over it, so it is copied and not shifted.
	}
	w.Tables[e.Kind.Index] = slices.Insert(table, i, e)
	w.byData[e.Data] = e
}

// Expect adds an entity to a client's scene. It is absent until it is first drawn.
func (w *World) Expect(id ID, k *Kind, owner Player) *Entity {
	e := &Entity{ID: id, Kind: k, Owner: owner, Data: k.New(), Absent: true}
	w.Insert(e)
	return e
}

// Sweep removes the entities for which gone returns true.
func (w *World) Sweep(gone func(*Entity) bool) {
	w.despawned = 0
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

// Remove takes out one entity.
func (w *World) Remove(e *Entity) {
	w.Tables[e.Kind.Index] = slices.DeleteFunc(w.Tables[e.Kind.Index], func(other *Entity) bool { return other == e })
	delete(w.byData, e.Data)
}

// Load returns how many entities the world holds, absent ones too, and how many players' inputs.
func (w *World) Load() int { return len(w.byData) + len(w.hands) }

// Holds reports whether there is an entity of a kind with an id, present or not.
func (w *World) Holds(k *Kind, id ID) bool {
	_, ok := w.search(k, id)
	return ok
}

// Find returns the entity of a kind with an id, or nil if there is none present.
func (w *World) Find(k *Kind, id ID) *Entity {
	if i, ok := w.search(k, id); ok && !w.Tables[k.Index][i].Absent {
		return w.Tables[k.Index][i]
	}
	return nil
}

func (w *World) search(k *Kind, id ID) (int, bool) {
	return slices.BinarySearchFunc(w.Table(k), id, func(e *Entity, id ID) int { return cmp.Compare(e.ID, id) })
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

// Fault reports a fault in the game, once for each place that it can be in.
func (w *World) Fault(place any, err error) {
	if w.OnFault != nil && !w.faulted[place] {
		w.faulted[place] = true
		w.OnFault(fmt.Errorf("game %q, tick %d: %w", w.Game.Name, w.Tick, err))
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
