package sametick

import (
	"fmt"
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

func impactOf(i core.Impact) Impact {
	return Impact{Player(i.By), ID(i.Target), i.Point, i.Dir}
}

// addWeapon declares a projectile of a kind, or for none a beam.
func addWeapon[S, T any](targets Targets[T], kind *core.Kind, rule HitRule, shot *wire.Schema, strike func(*World, *T, *S, Impact)) *core.Weapon {
	game := targets.game
	if strike == nil {
		game.Mistake("weapon %q needs a Strike", shot.Type.Name())
	}
	def := &core.Weapon{
		Index: len(game.Weapons), Rule: core.HitRule(rule), Schema: shot, Targets: targets.kind, Kind: kind,
		Test: func(target unsafe.Pointer, ray geom.Ray) (float64, bool) { return targets.test((*T)(target), ray) },
		Strike: func(w *core.World, target, shot unsafe.Pointer, impact core.Impact) {
			strike(public(w), (*T)(target), (*S)(shot), impactOf(impact))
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
