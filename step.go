package sametick

import (
	"reflect"
	"unsafe"

	"github.com/sametick/sametick/internal/core"
)

// OnStart runs hook on the server when a room opens.
func (g *Game) OnStart(hook func(w *World)) {
	def := core.GameOf(g)
	def.OnStart = append(def.OnStart, func(w *core.World) { hook(public(w)) })
}

// OnJoin runs hook on the server when a player enters the game. A player who
// drops and comes back has not left, and does not join again.
func (g *Game) OnJoin(hook func(w *World, p Player)) {
	def := core.GameOf(g)
	def.OnJoin = append(def.OnJoin, func(w *core.World, p core.Player) { hook(public(w), Player(p)) })
}

// OnLeave runs hook on the server once for each player who joined and is now
// gone. Afterwards the engine despawns all that the player owned.
func (g *Game) OnLeave(hook func(w *World, p Player)) {
	def := core.GameOf(g)
	def.OnLeave = append(def.OnLeave, func(w *core.World, p core.Player) { hook(public(w), Player(p)) })
}

// OnTick adds a step that the server alone runs. The steps of a tick, these and
// those of [Drive], run in the order in which they were declared.
func (g *Game) OnTick(step func(w *World)) {
	addStep(core.GameOf(g), core.Step{Tick: func(w *core.World) { step(public(w)) }})
}

// Drive adds a step that applies a player's input to each entity of a kind that
// the player owns. For a [Predicted] kind the player's machine runs it too,
// ahead of the server, and again after a correction. There the rest of the world
// is as the player sees it, and changes to it are thrown away. For an [Owned] kind
// that machine alone runs it, and for an [InputDriven] one every machine does.
//
// The input is a struct tagged like an entity; a game has one input type. A bool
// that was true for less than a tick is true for one tick. When a player falls
// silent, all fields but angles become zero.
func Drive[T, I any](k Kind[T], step func(w *World, entity *T, input I)) {
	useInput[I](k.game)
	addStep(k.game, core.Step{Kind: k.def, Drive: func(w *core.World, data, input unsafe.Pointer) {
		step(public(w), (*T)(data), *(*I)(input))
	}})
}

func addStep(def *core.Game, step core.Step) {
	step.Index = len(def.Steps)
	def.Steps = append(def.Steps, step)
}

func useInput[I any](def *core.Game) {
	switch t := reflect.TypeFor[I](); def.Input.Type {
	case t:
	case noFields().Type:
		def.Input = compile[I](def, "input")
	default:
		def.Mistake("input is both %v and %v: use one type in every Drive and Bot", def.Input.Type, t)
	}
}
