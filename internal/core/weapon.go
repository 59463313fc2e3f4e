package core

import (
	"errors"
	"math"
	"unsafe"

	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/wire"
)

// A HitRule says whose view decides a hit.
type HitRule uint8

// The hit rules. The root package describes them.
const (
	Rewound HitRule = iota
	Present
	Victim
	Attacker
)

// A Weapon is a beam, or if it has a Kind, a projectile.
type Weapon struct {
	Index   int
	Rule    HitRule
	Schema  *wire.Schema // of a shot
	Targets *Kind
	Test    func(target unsafe.Pointer, ray geom.Ray) (distance float64, hit bool)
	Strike  func(w *World, target, shot unsafe.Pointer, hit Impact)

	Check func(w *World, shot unsafe.Pointer, hit Impact) error

	Kind *Kind
	At   func(shot unsafe.Pointer) geom.Vec3
	Clip func(w *World, shot unsafe.Pointer, path geom.Ray) geom.Ray
	Land func(w *World, shot unsafe.Pointer, hit Impact)
}

// An Impact is where a shot ended.
type Impact struct {
	By         Player
	Target     ID
	Point, Dir geom.Vec3
}

const (
	// ImpactSteps is how many steps to the unit an impact travels in.
	ImpactSteps = 1024
	// MaxImpact bounds each of its numbers, in steps.
	MaxImpact = 1 << 40
	// hitSlack is how many times a target's own radius from its centre a claimed hit may be.
	hitSlack = 1.5
)

// impactOf returns an impact as every machine will be told it.
func impactOf(by Player, target *Entity, point, dir geom.Vec3) Impact {
	hit := Impact{By: by, Target: lifeOf(target).ID, Point: point, Dir: dir}
	for _, v := range hit.Numbers() {
		*v = float64(ImpactStepsOf(*v)) / ImpactSteps
	}
	return hit
}

// ImpactStepsOf rounds a coordinate to the steps of an impact. One that is out of bounds is 0.
func ImpactStepsOf(v float64) int64 {
	if v = math.Round(v * ImpactSteps); math.Abs(v) <= MaxImpact {
		return int64(v)
	}
	return 0
}

// Numbers returns the coordinates of the point and the direction.
func (i *Impact) Numbers() [6]*float64 {
	return [...]*float64{&i.Point.X, &i.Point.Y, &i.Point.Z, &i.Dir.X, &i.Dir.Y, &i.Dir.Z}
}

func (w *World) ruleOf(weapon *Weapon) HitRule { return w.Tuning.Weapons[weapon.Index].Rule }

// touches reports whether a claimed point is on or close to a target.
func (k *Kind) touches(target unsafe.Pointer, point geom.Vec3) bool {
	centre, radius := k.Bounds(target)
	return point.Sub(centre).Len() <= radius*hitSlack
}

// decidesShots reports whether a shooter's own machine says what its beam hit.
func (w *World) decidesShots(shooter *Entity, weapon *Weapon) bool {
	if shooter == nil {
		return false
	}
	return w.lending() || shooter.Lent() || w.PolicyOf(shooter.Kind) == Predicted && w.ruleOf(weapon) == Attacker
}

// Fire casts a beam, and returns what this machine saw it hit.
func (w *World) Fire(weapon *Weapon, ray geom.Ray, shot unsafe.Pointer) Impact {
	var by Player
	if w.driving != nil {
		by = w.driving.Owner
	}
	beam := cast{ray: ray, targets: weapon.Targets, rule: w.ruleOf(weapon), weapon: weapon}
	target, distance := w.nearest(&beam, func(data unsafe.Pointer) (float64, bool) { return weapon.Test(data, ray) })
	if target == nil {
		distance = ray.Length
	}
	hit := impactOf(by, target, ray.At(distance), ray.Dir)
	switch claimed := w.decidesShots(w.driving, weapon); {
	case !claimed:
		w.recordShot(target)
		if w.Mode == Deciding && target != nil {
			w.deal(weapon, target, shot, hit)
		}
	case w.Mode == Predicting:
		c := Claim{Sort: Fired, Index: weapon.Index, Row: w.RowOf(weapon.Schema, shot), Impact: hit, View: w.control.View}
		w.Claims = append(w.Claims, w.ClaimOf(w.driving, c))
		w.observeShot(Shot{w.Tick, by, lifeOf(w.driving), lifeOf(target), true})
	}
	return hit
}

// takeShot checks a beam against what the server sent to its shooter.
func (w *World) takeShot(shooter *Entity, c *Claim) error {
	weapon, hit := w.Game.Weapons[c.Index], c.Impact
	if !w.decidesShots(shooter, weapon) {
		return errors.New("the server decides what its shots hit")
	}
	target := w.Find(weapon.Targets, hit.Target)
	if pose := w.claimedPose(shooter, target, c); pose == nil {
		target = nil
	} else if !target.Kind.touches(pose, hit.Point) {
		return errors.New("its target was not where the shot hit")
	}
	hit.By, hit.Target = shooter.Owner, lifeOf(target).ID
	shot := weapon.Schema.NewFrom(c.Row)
	if err := w.runCheck(c, func() error { return weapon.Check(w, shot, hit) }); err != nil {
		return err
	}
	w.observeShot(Shot{c.Tick, hit.By, lifeOf(shooter), lifeOf(target), true})
	if w.tryClaim(shooter, c, false); target != nil {
		w.deal(weapon, target, shot, hit)
	}
	return nil
}

// claimedPose returns a target as a shooter saw it, or nil. One that has since died or been teleported was no lie, but is not hit.
func (w *World) claimedPose(shooter, target *Entity, c *Claim) unsafe.Pointer {
	switch {
	case target == nil || target.Absent || target == shooter || !target.Kind.Hittable(target.Data):
	case w.RunBy(target, shooter.Owner):
		return target.Data
	case w.recalls(c):
		return w.asSeen(target, c.View)
	}
	return nil
}

// recalls reports whether the view of a claimed shot is recent enough to be believed.
func (w *World) recalls(c *Claim) bool {
	return min(c.View.At, (c.View.To+1)*ViewSteps)*w.Game.TicksPerSnapshot() >= (c.Tick-w.Game.Ticks(MaxSilence))*ViewSteps
}

// deal has a beam's hit done by whichever machine runs its target.
func (w *World) deal(weapon *Weapon, target *Entity, shot unsafe.Pointer, hit Impact) {
	if w.sharing { // Clients do not strike, so the server must not until their steps are over.
		kept := weapon.Schema.New()
		weapon.Schema.Copy(kept, shot)
		w.afterShared = append(w.afterShared, func() { w.deal(weapon, target, kept, hit) })
		return
	}
	if !target.Lent() {
		w.unforeseen(w.driving, func() { w.strike(weapon, target, shot, hit) })
		return
	}
	w.order(target, Order{Sort: Struck, Weapon: weapon, Life: target.Life, Shot: w.RowOf(weapon.Schema, shot), Impact: hit})
}

// strike runs a weapon's handler as a step of its target's, so that what it emits is the target's doing.
func (w *World) strike(weapon *Weapon, target *Entity, shot unsafe.Pointer, hit Impact) {
	if target.Absent || !target.Kind.Hittable(target.Data) {
		return
	}
	driving, control := w.driving, w.control
	w.driving = target
	if w.Mode == Deciding {
		w.control = nil // Nobody aimed whatever the handler casts.
	}
	weapon.Strike(w, target.Data, shot, hit)
	w.driving, w.control = driving, control
}

// takeBlows does, on a client, the hits that the server has passed on, unless their target has begun another life.
func (w *World) takeBlows() {
	for _, blow := range w.Blows {
		if target := w.Find(blow.Kind, blow.ID); target != nil && target.Tenure != nil && target.Life == blow.Life {
			w.strike(blow.Weapon, target, blow.Weapon.Schema.NewFrom(blow.Shot), blow.Impact)
		}
	}
	w.Blows = nil
}
