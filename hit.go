package sametick

import (
	"unsafe"

	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/core"
)

// A HitRule says whose view decides a hit.
type HitRule uint8

const (
	// Rewound tests targets where the shooter saw them, at most half a second ago.
	// What was under the crosshair is hit, even if it has since reached cover.
	// Extrapolated, Ballistic and InputDriven targets are not seen in the past, and are not rewound.
	Rewound = HitRule(core.Rewound)
	// Present tests targets where the server has them now, so shooters must lead them.
	Present = HitRule(core.Present)
	// Victim has each player's machine test a [Projectile] against the entities that it runs,
	// so what a player is seen to dodge never hits. The server tests all other targets.
	Victim = HitRule(core.Victim)
	// Attacker takes the word of the machine that runs the shooter of a [Beam], if the
	// target was about there in what that player was sent. For other shooters it is Rewound.
	Attacker = HitRule(core.Attacker)
)

// Targets are the entities of one kind, as things to shoot at.
type Targets[T any] struct {
	game *core.Game
	kind *core.Kind
	test func(entity *T, ray geom.Ray) (distance float64, hit bool)
}

// A Hit is what [Targets.Raycast] found, and how far along the ray.
type Hit[T any] struct {
	Entity   *T // as it is now, whatever the rule
	Distance float64
}

// DefineTargets lets a kind be shot at. The function returns an entity's shape,
// and with it false if it cannot be hit, as when it is dead. It may read only the
// fields that everyone is sent, since it is also asked about what a shooter saw.
func DefineTargets[T any, S geom.Shape](k Kind[T], shape func(entity *T) (S, bool)) Targets[T] {
	if k.def.Hittable != nil {
		k.game.Mistake("kind %q is made a target twice: share one Targets among its weapons", k.def.Name)
	}
	k.def.Hittable = func(data unsafe.Pointer) bool {
		_, ok := shape((*T)(data))
		return ok
	}
	k.def.Bounds = func(data unsafe.Pointer) (geom.Vec3, float64) {
		s, _ := shape((*T)(data))
		return s.Bounds()
	}
	return Targets[T]{game: k.game, kind: k.def, test: func(entity *T, ray geom.Ray) (float64, bool) {
		if s, ok := shape(entity); ok {
			return s.Raycast(ray)
		}
		return 0, false
	}}
}

// Raycast returns the first target along a ray; shorten the ray to the first wall
// beforehand. In a [Drive] step the entity being driven is the shooter, which is
// neither hit nor rewound. Anywhere else there is no shooter and nothing is rewound.
func (t Targets[T]) Raycast(w *World, rule HitRule, ray geom.Ray) (Hit[T], bool) {
	if rule != Rewound && rule != Present {
		panic("sametick: Raycast answers at once, so its rule is Rewound or Present: for a player's verdict, use a Beam or a Projectile")
	}
	e, distance := core.WorldOf(w).Cast(t.kind, core.HitRule(rule), ray, func(data unsafe.Pointer) (float64, bool) {
		return t.test((*T)(data), ray)
	})
	if e == nil {
		return Hit[T]{}, false
	}
	return Hit[T]{(*T)(e.Data), distance}, true
}
