package core

import (
	"fmt"
	"slices"
	"time"

	"github.com/sametick/sametick/internal/wire"
)

// Measured stands for a delay that follows the network.
const Measured time.Duration = -1

// usualCatchUp is how much of a late projectile's path is swept, unless a game says otherwise.
const usualCatchUp = time.Second

// Tuning is how one room is kept in step. It follows from the room's settings, so
// every machine works it out for itself.
type Tuning struct {
	ViewDelay time.Duration // behind the snapshots as they arrive, or Measured
	Policies  []Policy      // by kind
	Radii     []float64     // by kind, how far off players are sent an entity; 0 for no limit
	Budget    int           // the bytes a second that each player is sent; 0 for the most there can be
	Weapons   []WeaponTuning
}

// WeaponTuning is the part of a room's tuning that is one weapon's.
type WeaponTuning struct {
	Rule    HitRule
	Lag     time.Duration // how much later its shooter sees a projectile, or Measured
	CatchUp time.Duration
}

func (w *World) configure() {
	w.Tuning.ViewDelay, w.Tuning.Radii = Measured, make([]float64, len(w.Game.Kinds))
	for _, k := range w.Game.Kinds {
		w.Tuning.Policies = append(w.Tuning.Policies, k.Policy)
	}
	for _, weapon := range w.Game.Weapons {
		w.Tuning.Weapons = append(w.Tuning.Weapons, WeaponTuning{weapon.Rule, Measured, usualCatchUp})
	}
	w.configuring = true
	for _, hook := range w.Game.Configure {
		hook(w)
	}
	w.configuring = false
	for _, k := range w.Game.Kinds {
		if err := k.Bears(w.PolicyOf(k)); err != nil && w.PolicyOf(k) != k.Policy {
			panic("sametick: " + err.Error())
		}
		if w.PolicyOf(k) != InputDriven {
			continue
		}
		if w.shared = append(w.shared, k); w.Hides(k) {
			panic(fmt.Sprintf("sametick: kind %q is InputDriven, so every machine has all of it: give it no radius", k.Name))
		}
	}
}

// Bears returns why a kind cannot be kept in step under a policy, if it cannot.
func (k *Kind) Bears(p Policy) error {
	secret := slices.IndexFunc(k.Schema.Fields, func(f wire.Field) bool { return f.Owner })
	switch {
	case k.Vacated != nil && (p == Owned || p == Ballistic):
		return fmt.Errorf("kind %q is a vehicle, so it cannot be Owned or Ballistic: use a policy under which the server runs it", k.Name)
	case p == InputDriven && k.Visible != nil:
		return fmt.Errorf("kind %q is InputDriven, so every machine has all of it: drop its VisibleIf", k.Name)
	case p == InputDriven && k.Team != nil:
		return fmt.Errorf("kind %q is InputDriven, so every machine has all of it: drop its VisibleToTeam", k.Name)
	case p == InputDriven && secret >= 0:
		return fmt.Errorf("kind %q is InputDriven, so every machine has all of it: move field %s, which is tagged owner, to another kind",
			k.Name, k.Schema.Fields[secret].Name)
	}
	return nil
}

// Tune returns the tuning for a setter, which is named if it is called at the wrong time.
func (w *World) Tune(setter string) *Tuning {
	if !w.configuring {
		panic("sametick: " + setter + " must be the same on every machine for a room's whole life: call it in a Configure hook")
	}
	return &w.Tuning
}

// PolicyOf returns how a kind is kept in step in this room.
func (w *World) PolicyOf(k *Kind) Policy { return w.Tuning.Policies[k.Index] }

// RunBy reports whether a player's machine runs an entity ahead of the server.
func (w *World) RunBy(e *Entity, p Player) bool { return e.Owner == p && w.PolicyOf(e.Kind).Ahead() }

// DrawsPast reports whether clients draw any kind as it was a moment ago.
func (w *World) DrawsPast() bool {
	return slices.ContainsFunc(w.Tuning.Policies, func(p Policy) bool { return !p.Present() })
}

// RunsAhead reports whether clients run any kind ahead of the server.
func (w *World) RunsAhead() bool { return slices.ContainsFunc(w.Tuning.Policies, Policy.Early) }

// KeepsInput reports whether input is used on the players' machines alone, and so need not be sent.
func (w *World) KeepsInput() bool {
	return slices.Contains(w.Tuning.Policies, Owned) &&
		!slices.ContainsFunc(w.Game.Steps, func(s Step) bool { return s.Kind != nil && w.PolicyOf(s.Kind) != Owned })
}

// Relays reports whether players can make claims. What follows from one is passed
// on in its own tick, and does not wait for a snapshot.
func (w *World) Relays() bool {
	return slices.Contains(w.Tuning.Policies, Owned) || slices.ContainsFunc(w.Game.Weapons, func(weapon *Weapon) bool {
		return w.ruleOf(weapon) == Attacker || w.PolicyOf(weapon.Targets).Ahead()
	})
}
