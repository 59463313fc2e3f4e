// Package sametick is what a game imports. A game declares its kinds of entity,
// its input, its events and its steps once. The engine runs them on the server
// and, ahead of time, on each player's machine.
//
// Rules must keep all their state in the [World] and compute alike on every
// machine: use package geom for trigonometry, and wrap each product that feeds a
// sum in float64(…), which stops the compiler from fusing the two.
package sametick

import (
	"path"
	"reflect"
	"runtime"
	"strings"
	"unsafe"

	"github.com/sametick/sametick/internal/core"
)

// A Game is a set of rules. Declare all of it before any room uses it. Mistakes
// in a declaration are collected, and reported by [Game.Check] and when a
// program starts.
type Game core.GameHandle

// NewGame starts a game for 8 players that ticks 60 times a second and sends 30.
// The name, of lower-case letters, digits and hyphens, is what commands call it.
// The game's view, if it has one, is view/main.ts beside the calling file.
func NewGame(name string) *Game {
	def := &core.Game{Name: name, Title: name, Seats: 8, TickRate: 60, SendRate: 30, Input: noFields()}
	def.LeastTicks, def.MostTicks = 1, core.MaxTickRate
	if _, file, _, ok := runtime.Caller(1); ok {
		def.Dir = path.Dir(file)
	}
	if name == "" || strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789-") != "" {
		def.Mistake("name it with lower-case letters, digits and hyphens")
	}
	return (*Game)(def.Handle())
}

// Name returns the name given to [NewGame].
func (g *Game) Name() string { return core.GameOf(g).Name }

// Check returns the mistakes in the game's declaration, each naming its cause.
func (g *Game) Check() error { return core.GameOf(g).Check() }

// Describe sets the title and the one sentence that the lobby shows.
func (g *Game) Describe(title, blurb string) {
	def := core.GameOf(g)
	def.Title, def.Blurb = title, blurb
}

// Seats sets the most players that a room can hold.
func (g *Game) Seats(most int) {
	def := core.GameOf(g)
	if most < 1 || most > core.MaxSeats {
		def.Mistake("cannot have %d seats: use 1 to %d", most, core.MaxSeats)
	}
	def.Seats = most
}

// Rates sets how many ticks run, and how many snapshots are sent, in a second,
// unless a room's creator changes the settings "tick" and "send", which every game has.
func (g *Game) Rates(tick, send int) {
	def := core.GameOf(g)
	if !core.ValidRates(tick, send) {
		def.Mistake("cannot tick at %d and send at %d: tick 1 to %d times a second, and send at a rate that divides that",
			tick, send, core.MaxTickRate)
		return
	}
	def.TickRate, def.SendRate = tick, send
}

// TickRange refuses rooms that would tick less or more often than the rules can bear.
// Without it, a room may tick 1 to 240 times a second.
func (g *Game) TickRange(least, most int) {
	def := core.GameOf(g)
	if least < 1 || least > most || most > core.MaxTickRate {
		def.Mistake("cannot tick %d to %d times a second: use a range within 1 to %d", least, most, core.MaxTickRate)
		return
	}
	def.LeastTicks, def.MostTicks = least, most
}

// Publish gives the game's view constant data, such as a map, so that it is
// written once. The value must encode as JSON.
func (g *Game) Publish(name string, value any) {
	def := core.GameOf(g)
	def.Claim("published data", name)
	def.Published = append(def.Published, core.Published{Name: name, Value: value})
}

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

// Bot says how to make a computer player. Each brain that newBrain returns runs
// on a client of its own: once a frame it sees what a person in its seat would,
// and answers with an input.
func Bot[I any](g *Game, newBrain func() func(w *World, me Player) I) {
	def := core.GameOf(g)
	useInput[I](def)
	def.NewBot = func() core.Brain {
		brain := newBrain()
		return func(w *core.World, me core.Player, input unsafe.Pointer) {
			*(*I)(input) = brain(public(w), Player(me))
		}
	}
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
