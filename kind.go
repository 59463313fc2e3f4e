package sametick

import (
	"fmt"
	"iter"
	"reflect"
	"slices"
	"unsafe"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/wire"
)

// An ID names an entity, and is never used for another in the same room. It can
// be a field of an entity or an event, with no tag. Zero names nothing.
type ID uint64

// A Kind gives access to the entities that are a T. The pointers that it returns
// are good until the end of the tick; keep an [ID] for longer.
type Kind[T any] struct {
	game *core.Game
	def  *core.Kind
}

// Define declares a kind of entity. Each exported field of T travels to players,
// as its `net` tag says:
//
//	range=100,step=0.01    a float64 from -100 to 100
//	min=0,max=1,step=0.01  a float64 between two bounds
//	axis                   a float64 from -1 to 1, in a byte
//	angle,bits=10          a float64 in radians, which wraps
//	max=30                 an integer from 0, or from min
//	owner                  is sent to the entity's player alone
//	unpredicted            is set by the server, so a change is not a correction
//	snap                   a float64 that jumps between snapshots instead of blending
//	rate=Vel               changes each second by the field Vel beside it, which may have a rate too
//	expires                a Timer at whose end a Ballistic entity is gone
//
// A bool, [Timer], [ID] or [Player] needs no tag. A tag on a struct or an array
// applies to all that it holds. Unexported fields stay on the server.
func Define[T any](g *Game, policy Policy) Kind[T] {
	game := core.GameOf(g)
	name := nameOf[T](game, "kind")
	game.Claim("kind", name)
	if policy < Predicted || policy > InputDriven {
		game.Mistake("kind %q has no policy: use Predicted, Interpolated, Extrapolated, Ballistic, Owned or InputDriven", name)
	}
	def := &core.Kind{
		Index: len(game.Kinds), Name: name, Policy: core.Policy(policy), Schema: compile[T](game, "kind"),
		// The extra byte gives even an empty struct an address of its own.
		New: func() unsafe.Pointer {
			return unsafe.Pointer(new(struct {
				value T
				_     byte
			}))
		},
	}
	game.Kinds = append(game.Kinds, def)
	if policy == Ballistic {
		def.Ended = addEvent(game, name+"Ended", def.Schema, false)
	} else if i := slices.IndexFunc(def.Schema.Fields, func(f wire.Field) bool { return f.Expires }); i >= 0 {
		game.Mistake("kind %q: field %s is tagged expires, but the kind is not Ballistic: despawn it in a step",
			name, def.Schema.Fields[i].Name)
	}
	return Kind[T]{game, def}
}

// KindOf returns the kind that a game has defined for T, as a test or a Go client needs
// to read a world. It panics if there is none.
func KindOf[T any](g *Game) Kind[T] {
	game, t := core.GameOf(g), reflect.TypeFor[T]()
	i := slices.IndexFunc(game.Kinds, func(k *core.Kind) bool { return k.Schema.Type == t })
	if i < 0 {
		panic(fmt.Sprintf("sametick: game %q has no kind of %v: declare one with Define", game.Name, t))
	}
	return Kind[T]{game, game.Kinds[i]}
}

// Together adds a step for what the kind's entities do to each other, such as colliding.
// Every machine runs it if the kind is [InputDriven], and then it may find, read and change
// the entities of every InputDriven kind, as their [Drive] steps may. Otherwise it is like [Game.OnTick].
func (k Kind[T]) Together(step func(w *World)) {
	addStep(k.game, core.Step{Among: k.def, Tick: func(w *core.World) { step(public(w)) }})
}

// Spawn adds an entity that belongs to owner, who may be [Nobody]. Players see it when the
// server's word arrives. But a [Ballistic] one that a [Drive] step spawns for its own player is on
// that machine from the end of the tick. Unless the step's entity is [Owned], that is a prediction:
// the server's launch takes its place, under another [ID], or else it disappears.
//
// A room holds 65,536 entities. One more is reported as a fault, and is as if despawned at once, with an [ID] of zero.
func (k Kind[T]) Spawn(w *World, value T, owner Player) *T {
	entity := (*T)(core.WorldOf(w).Spawn(k.def, core.Player(owner)).Data)
	*entity = value
	return entity
}

// Despawn removes an entity. It is safe while ranging over [Kind.All].
func (k Kind[T]) Despawn(w *World, entity *T) { core.WorldOf(w).Despawn(k.holding(w, entity)) }

// DespawnAll removes every entity of the kind, as at the end of a round.
func (k Kind[T]) DespawnAll(w *World) {
	for _, e := range core.WorldOf(w).Table(k.def) {
		core.WorldOf(w).Despawn(e)
	}
}

// Teleport says that an entity has jumped or begun a new life in this tick. It is
// never drawn in between, and shots aimed at it earlier no longer hit.
func (k Kind[T]) Teleport(w *World, entity *T) {
	e := k.holding(w, entity)
	e.Life, e.Born = e.Life+1, w.Tick()
}

// ID returns the id of an entity.
func (k Kind[T]) ID(w *World, entity *T) ID {
	id := k.holding(w, entity).ID
	if id == 0 { // It has just been spawned on a client, and only the server can number it.
		core.WorldOf(w).Reads |= core.ReadKind(k.def)
	}
	return ID(id)
}

// Owner returns the player that an entity belongs to.
func (k Kind[T]) Owner(w *World, entity *T) Player { return Player(k.holding(w, entity).Owner) }

func (k Kind[T]) holding(w *World, entity *T) *core.Entity {
	return core.WorldOf(w).Holding(k.def, unsafe.Pointer(entity))
}

// All ranges over the entities, leaving out any spawned meanwhile. The server's come
// oldest first, and then each player's launches.
func (k Kind[T]) All(w *World) iter.Seq[*T] {
	return func(yield func(*T) bool) {
		for _, e := range core.WorldOf(w).Table(k.def) {
			if !e.Absent && !yield((*T)(e.Data)) {
				return
			}
		}
	}
}

// Count returns how many entities there are.
func (k Kind[T]) Count(w *World) int {
	n := 0
	for range k.All(w) {
		n++
	}
	return n
}

// First returns the oldest entity, or nil if there is none.
func (k Kind[T]) First(w *World) *T {
	for entity := range k.All(w) {
		return entity
	}
	return nil
}

// Of returns the oldest entity that a player owns, or nil if there is none. For [Nobody]
// that is the oldest with no player.
func (k Kind[T]) Of(w *World, owner Player) *T {
	for _, e := range core.WorldOf(w).Table(k.def) {
		if !e.Absent && e.Owner == core.Player(owner) {
			return (*T)(e.Data)
		}
	}
	return nil
}

// Get returns the entity with an id, or nil if there is none.
func (k Kind[T]) Get(w *World, id ID) *T {
	if e := core.WorldOf(w).Find(k.def, core.ID(id)); e != nil {
		return (*T)(e.Data)
	}
	return nil
}
