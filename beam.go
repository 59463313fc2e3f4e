package sametick

import (
	"unsafe"

	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/core"
)

// BeamRules describe a weapon that hits at once along a ray. A shot is an S, which is tagged like an entity.
type BeamRules[S, T any] struct {
	// Rule is Rewound, Present or Attacker. An [Owned] shooter always decides for itself.
	Rule HitRule
	// Check, if set, is the server's check of a shot that a player decided, hit or miss. See [Kind.CheckState].
	Check func(w *World, shot *S, impact Impact) error
	// Strike does a hit to its target, on the machine that is the authority for that target.
	// It can do all that a Drive step of the target can.
	Strike func(w *World, target *T, shot *S, impact Impact)
}

// A Beam is a weapon that hits at once along a ray. Unlike [Targets.Raycast], it works
// whichever machines run the shooter and the target.
type Beam[S any] struct{ def *core.Weapon }

// DefineBeam declares a beam.
func DefineBeam[S, T any](targets Targets[T], rules BeamRules[S, T]) Beam[S] {
	def := addWeapon(targets, nil, rules.Rule, compile[S](targets.game, "shot"), rules.Strike)
	def.Check = func(w *core.World, shot unsafe.Pointer, impact core.Impact) error {
		if rules.Check == nil {
			return nil
		}
		return rules.Check(public(w), (*S)(shot), impactOf(impact))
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
