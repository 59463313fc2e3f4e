package sametick

import (
	"fmt"
	"math"
	"slices"
	"unsafe"

	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/core"
)

// Locate says where an entity of the kind is, for [Kind.SetRadius] and for a budget, which favours
// what is near. A game in a plane may use any two of the axes.
func (k Kind[T]) Locate(at func(entity *T) geom.Vec3) {
	k.claimRule("Locate or LookFrom", k.def.Locate != nil)
	k.def.Locate = func(data unsafe.Pointer) geom.Vec3 { return at((*T)(data)) }
}

// LookFrom is [Kind.Locate] for a kind whose entities are their player's eyes. Distances are measured
// from the nearest that the player owns, or while there is none, from where the last ones were.
func (k Kind[T]) LookFrom(at func(entity *T) geom.Vec3) {
	k.Locate(at)
	k.def.Lookout = true
}

// SetRadius has the server send an entity to the players whose eyes are within radius of it, and go on
// until they are a tenth further off. Zero, the default, sets no limit. Call it in [Game.Configure].
//
// A player who is not sent an entity is told nothing of it, nor of the effects that its steps
// emit: it leaves the scene, and comes back under the same [ID]. Its owner always has it.
func (k Kind[T]) SetRadius(w *World, radius float64) {
	tuning := core.WorldOf(w).Tune("SetRadius")
	switch {
	case !(radius >= 0) || math.IsInf(radius, 0):
		panic(fmt.Sprintf("sametick: kind %q cannot have a radius of %v: use a distance, or 0 for no limit", k.def.Name, radius))
	case k.def.Locate == nil:
		panic(fmt.Sprintf("sametick: kind %q has a radius but no place: declare one with Locate", k.def.Name))
	case !slices.ContainsFunc(k.game.Kinds, func(other *core.Kind) bool { return other.Lookout }):
		panic(fmt.Sprintf("sametick: kind %q has a radius, but players have nowhere to see from: declare that with LookFrom", k.def.Name))
	}
	tuning.Radii[k.def.Index] = radius
}

// Teams says which team a player is in, for [Kind.VisibleToTeam]. Team 0 is none.
func (g *Game) Teams(teamOf func(w *World, p Player) int) {
	def := core.GameOf(g)
	if def.Teams != nil {
		def.Mistake("Teams is called twice: give one function")
	}
	def.Teams = func(w *core.World, p core.Player) int { return teamOf(public(w), Player(p)) }
}

// VisibleToTeam has the server send an entity to all of its team, however far off they are.
// Others get it only within the kind's radius, and never if [Kind.SetRadius] gave it none.
func (k Kind[T]) VisibleToTeam(teamOf func(w *World, entity *T) int) {
	k.claimRule("VisibleToTeam", k.def.Team != nil)
	k.def.Team = func(w *core.World, data unsafe.Pointer) int { return teamOf(public(w), (*T)(data)) }
}

// VisibleIf has the server send an entity only to its owner and to players for whom test returns true.
// With a radius or a team, the test is put to only those whom they let through.
func (k Kind[T]) VisibleIf(test func(w *World, entity *T, viewer Player) bool) {
	k.claimRule("VisibleIf", k.def.Visible != nil)
	k.def.Visible = func(w *core.World, data unsafe.Pointer, viewer core.Player) bool {
		return test(public(w), (*T)(data), Player(viewer))
	}
}

// Priority says how much an entity matters when a budget cannot carry every change: one with a weight
// of 3 is sent three times as often as a usual one. Weights count as from 1/16 to 16.
func (k Kind[T]) Priority(weight func(entity *T) float64) {
	k.claimRule("Priority", k.def.Priority != nil)
	k.def.Priority = func(data unsafe.Pointer) float64 { return weight((*T)(data)) }
}

func (k Kind[T]) claimRule(name string, taken bool) {
	if k.def.Policy == core.Ballistic || taken {
		k.game.Mistake("kind %q cannot take this %s: give one to a kind, and none to a Ballistic one", k.def.Name, name)
	}
}

// SetBudget holds what each player is sent to some bytes a second. Entities then take turns, by their
// nearness and [Kind.Priority]. Events, the player's own entities and one more go with each snapshot
// whatever they cost. Zero, the default, allows about 18,000 bytes a snapshot. Call it in [Game.Configure].
func (w *World) SetBudget(bytesPerSecond int) {
	if bytesPerSecond < 0 {
		panic(fmt.Sprintf("sametick: SetBudget cannot take %d: use a number of bytes a second, or 0 for the default", bytesPerSecond))
	}
	core.WorldOf(w).Tune("SetBudget").Budget = bytesPerSecond
}
