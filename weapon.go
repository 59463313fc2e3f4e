package sametick

import (
	"fmt"
	"time"
	"unsafe"

	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/wire"
)

// An Impact is where a shot ended, to 1/1024 of a unit.
type Impact struct {
	By         Player // whose shot it was
	Target     ID     // what it struck, or zero for a wall, a fuse or a miss
	Point, Dir geom.Vec3
}

func impactOf(hit core.Impact) Impact {
	return Impact{Player(hit.By), ID(hit.Target), hit.Point, hit.Dir}
}

// addWeapon declares a projectile of a kind, or for none a beam.
func addWeapon[S, T any](targets Targets[T], kind *core.Kind, rule HitRule, shot *wire.Schema, strike func(*World, *T, *S, Impact)) *core.Weapon {
	game := targets.game
	if strike == nil || targets.spared != Nobody {
		game.Mistake("weapon %q needs a Strike, and its targets as DefineTargets returned them", shot.Type.Name())
	}
	def := &core.Weapon{
		Index: len(game.Weapons), Rule: core.HitRule(rule), Schema: shot, Targets: targets.kind, Kind: kind,
		Test: func(target unsafe.Pointer, ray geom.Ray) (float64, bool) { return targets.test((*T)(target), ray) },
		Strike: func(w *core.World, target, shot unsafe.Pointer, hit core.Impact) {
			strike(public(w), (*T)(target), (*S)(shot), impactOf(hit))
		},
	}
	game.Weapons = append(game.Weapons, def)
	if err := checkRule(def, rule); err != nil {
		game.Mistake("%w", err)
	}
	return def
}

func checkRule(def *core.Weapon, rule HitRule) error {
	switch projectile := def.Kind != nil; {
	case projectile && rule != Present && rule != Victim:
		return fmt.Errorf("projectile %q cannot have this hit rule: use Present or Victim", def.Schema.Type.Name())
	case !projectile && rule != Present && rule != Rewound && rule != Attacker:
		return fmt.Errorf("beam %q cannot have this hit rule: use Rewound, Present or Attacker", def.Schema.Type.Name())
	}
	return nil
}

func setRule(w *World, def *core.Weapon, rule HitRule) {
	if err := checkRule(def, rule); err != nil {
		panic("sametick: " + err.Error())
	}
	core.WorldOf(w).Tune("SetRule").Weapons[def.Index].Rule = core.HitRule(rule)
}

// BeamRules describe a weapon that hits at once along a ray. A shot is an S, which is tagged like an entity.
type BeamRules[S, T any] struct {
	// Rule is Rewound, Present or Attacker. An [Owned] shooter always decides for itself.
	Rule HitRule
	// Vet, if set, is the server's check of a shot that a player decided, hit or miss. See [Kind.VetState].
	Vet func(w *World, shot *S, hit Impact) error
	// Strike does a hit to its target, on the machine that is the authority for that target.
	// It can do all that a Drive step of the target can.
	Strike func(w *World, target *T, shot *S, hit Impact)
}

// A Beam is a weapon that hits at once along a ray. Unlike [Targets.Raycast], it works
// whichever machines run the shooter and the target.
type Beam[S any] struct{ def *core.Weapon }

// DefineBeam declares a beam.
func DefineBeam[S, T any](targets Targets[T], rules BeamRules[S, T]) Beam[S] {
	def := addWeapon(targets, nil, rules.Rule, compile[S](targets.game, "shot"), rules.Strike)
	def.Vet = func(w *core.World, shot unsafe.Pointer, hit core.Impact) error {
		if rules.Vet == nil {
			return nil
		}
		return rules.Vet(public(w), (*S)(shot), impactOf(hit))
	}
	return Beam[S]{def}
}

// Fire shoots along a ray; shorten the ray to the first wall beforehand. In a [Drive] step the entity
// being driven is the shooter. It returns what this machine saw, for an effect to show.
func (b Beam[S]) Fire(w *World, ray geom.Ray, shot S) Impact {
	return impactOf(core.WorldOf(w).Fire(b.def, ray, unsafe.Pointer(&shot)))
}

// SetRule changes the hit rule, in a [Game.Configure] hook.
func (b Beam[S]) SetRule(w *World, rule HitRule) { setRule(w, b.def, rule) }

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
	Strike func(w *World, target *T, shot *S, hit Impact)
	// Land, if set, is called once on the server, for what a landing does to the world.
	Land func(w *World, shot *S, hit Impact)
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
	def.Land = func(w *core.World, shot unsafe.Pointer, hit core.Impact) {
		if rules.Land != nil {
			rules.Land(public(w), (*S)(shot), impactOf(hit))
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
