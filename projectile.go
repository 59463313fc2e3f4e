package sametick

import (
	"time"
	"unsafe"

	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/core"
)

// ProjectileRules describe how a [Ballistic] S meets walls and targets.
type ProjectileRules[S, T any] struct {
	// Rule is Present or Victim.
	Rule HitRule
	// At returns where a projectile is.
	At func(shot *S) geom.Vec3
	// Clip, if set, shortens a tick's path to the first wall. Every machine calls it.
	Clip func(w *World, shot *S, path geom.Ray) geom.Ray
	// Strike is called once for every target that can be hit when a projectile lands, on the
	// machine that is the authority for that target. The impact says which one it struck; the
	// others are there for a blast to reach. It can do all that a Drive step of the target can.
	Strike func(w *World, target *T, shot *S, impact Impact)
	// Land, if set, is called once on the server, for what a landing does to the world.
	Land func(w *World, shot *S, impact Impact)
}

// A Projectile is a [Ballistic] kind that the engine sweeps along its whole path. It lands on a
// target that is not its owner's, on a wall, or where it expires, and views get its "…Ended" event from there.
//
// If players run the targets, each sees others' projectiles at the tick of its own entities, and its own
// later, by the time that a verdict takes to come back. One that meets a wall rests there until the server's word.
type Projectile struct{ def *core.Weapon }

// DefineProjectile declares a projectile, and adds the step that sweeps it. Call it after [Drive]
// for the targets, so that they are tested where they are drawn.
func DefineProjectile[S, T any](k Kind[S], targets Targets[T], rules ProjectileRules[S, T]) Projectile {
	if k.def.Policy != core.Ballistic || k.def.Weapon != nil || rules.At == nil {
		k.game.Mistake("kind %q cannot be this projectile: make it Ballistic, give it an At, and declare it once", k.def.Name)
	}
	def := addWeapon(targets, k.def, rules.Rule, k.def.Schema, rules.Strike)
	def.At = func(shot unsafe.Pointer) geom.Vec3 { return rules.At((*S)(shot)) }
	def.Clip = func(w *core.World, shot unsafe.Pointer, path geom.Ray) geom.Ray {
		if rules.Clip == nil {
			return path
		}
		return rules.Clip(public(w), (*S)(shot), path)
	}
	def.Land = func(w *core.World, shot unsafe.Pointer, impact core.Impact) {
		if rules.Land != nil {
			rules.Land(public(w), (*S)(shot), impactOf(impact))
		}
	}
	k.def.Weapon = def
	addStep(k.game, core.Step{Sweep: def})
	return Projectile{def}
}

// SetRule changes the hit rule, in a [Game.Configure] hook.
func (p Projectile) SetRule(w *World, rule HitRule) { setRule(w, p.def, rule) }

// SetLag draws a shooter's own projectiles later by a fixed time of up to 1.5 s, and not a
// measured one. Call it in a [Game.Configure] hook.
func (p Projectile) SetLag(w *World, lag time.Duration) {
	core.WorldOf(w).Tune("SetLag").Weapons[p.def.Index].Lag = checkDelay("SetLag", lag)
}

// SetCatchUp says how much of the way that a projectile had already come when a machine heard of
// it is tested against targets: up to 1.5 s, and 1 s if it is not called. With less, nobody is hit
// by what they never saw coming, and close shots pass through. Call it in a [Game.Configure] hook.
func (p Projectile) SetCatchUp(w *World, span time.Duration) {
	core.WorldOf(w).Tune("SetCatchUp").Weapons[p.def.Index].CatchUp = checkDelay("SetCatchUp", span)
}
