package core

import (
	"errors"
	"time"
)

const (
	// maxHold bounds how long a projectile rests at a wall while a verdict may still be on its way.
	maxHold = 500 * time.Millisecond
	// nearSlack is how many times its own radius from a projectile's path a target can be, and be waited for.
	nearSlack = 5
	// pathSlack is how far off a projectile's path a claimed hit may be: some of the steps that it is rounded to.
	pathSlack = 8.0 / ImpactSteps
)

// judges reports whether a target's own machine says if a projectile hit it.
func (w *World) judges(target *Entity, weapon *Weapon) bool {
	return w.ruleOf(weapon) == Victim && target.Kind == weapon.Targets &&
		(target.Lent() || w.PolicyOf(target.Kind) == Predicted && target.Owner != 0)
}

// sweepDeciding lands, on the server, the projectiles that have met something.
func (w *World) sweepDeciding(weapon *Weapon) {
	for _, e := range w.Tables[weapon.Kind.Index] {
		if e.Absent || e.Launch == nil || !w.onCourse(e) {
			continue
		}
		var struck *Entity
		if !w.Held() {
			struck = w.trace(e, func(target *Entity) bool { return !w.judges(target, weapon) })
		}
		w.Place(e, float64(w.Tick), e.Data)
		if struck != nil || e.Course.stopped() && !w.awaited(e) {
			w.land(e, w.impact(e, struck))
		}
	}
}

// awaited reports whether a player who is near a projectile's path has had too little time to say that it hit.
func (w *World) awaited(e *Entity) bool {
	weapon, age := e.Kind.Weapon, w.Tick-e.Course.known
	path := w.path(e, float64(e.Launch.Tick), e.Course.Stop)
	for _, target := range w.Tables[weapon.Targets.Index] {
		if target.Absent || target.Owner == e.Owner || !w.judges(target, weapon) || !target.Kind.Hittable(target.Data) {
			continue
		}
		control := w.controlOf(target.Owner)
		centre, radius := target.Kind.Bounds(target.Data)
		if _, off := approach(path, centre); off <= radius*nearSlack && control != nil && age < min(control.Reply, w.Game.Ticks(maxHold)) {
			return true
		}
	}
	return false
}

// land ends a projectile on the server. Players strike their own entities when they hear of it.
func (w *World) land(e *Entity, hit *Impact) {
	weapon := e.Kind.Weapon
	e.Course.Landing, e.Absent = hit, true
	w.fly(e, e.Course.Stop, e.Data)
	for _, target := range w.Tables[weapon.Targets.Index] {
		if !target.Lent() && target.livedBy(e.Course.Stop) {
			w.strike(weapon, target, e.Data, *hit)
		}
	}
	weapon.Land(w, e.Data, *hit)
}

// takeHit checks a victim's verdict. One that comes after the projectile has ended has nothing left to end.
func (w *World) takeHit(victim *Entity, c *Claim) error {
	weapon, hit := w.Game.Weapons[c.Index], c.Impact
	e := w.Find(weapon.Kind, c.Flight)
	if !w.judges(victim, weapon) {
		return errors.New("the server decides what hits it")
	}
	if e == nil || e.Launch == nil || e.Launch.Tick > c.Tick {
		return nil
	}
	moment, miss := w.momentOf(e, hit.Point, c.Tick)
	switch touched := victim.Kind.touches(victim.Data, hit.Point); {
	case e.Owner == victim.Owner || victim.Lent() && !touched:
		return errors.New("it could not be hit where it says")
	case miss > pathSlack || moment > e.Course.Stop+1 || !touched || !victim.livedBy(moment):
		// An honest player can be wrong about a change of course, a wall that has just gone up, a prediction, or a new life.
		return nil
	}
	hit.By, hit.Target, e.Course.Stop = e.Owner, victim.ID, moment
	w.land(e, &hit)
	return nil
}

// Landed tells a client how the server ended a projectile. The player's own verdict stands, if it gave one.
func (w *World) Landed(e *Entity, news Flight, tick int64) {
	c, hit := e.Course, *news.Landing
	if c.Landing != nil {
		return
	}
	stopped := c.stopped()
	if news.Brief {
		c.Stop = float64(tick) - float64(float64(news.Early)/earlySteps)
		hit = *w.impact(e, nil)
	} else {
		c.Stop, _ = w.momentOf(e, hit.Point, tick)
	}
	hit.By, hit.Target, c.Landing = e.Owner, news.Landing.Target, &hit
	if stopped { // What met a wall on this screen does not come on through it.
		c.swept = max(c.swept, tick+1)
	}
}

// sweepSeen follows projectiles on a client, gives the player's verdicts, and strikes what the player is the authority for.
func (w *World) sweepSeen(weapon *Weapon, own []*Entity) {
	victim := w.ruleOf(weapon) == Victim
	for _, e := range w.Tables[weapon.Kind.Index] {
		c := e.Course
		if c.Spent {
			continue
		}
		struck := w.trace(e, func(target *Entity) bool { return victim && len(own) > 0 && w.RunBy(target, own[0].Owner) })
		if struck != nil {
			hit := w.impact(e, struck)
			if c.Landing == nil {
				w.Claims = append(w.Claims, w.ClaimOf(struck, Claim{Sort: Suffered, Index: weapon.Index, Flight: e.ID, Impact: *hit}))
			}
			c.Landing = hit
		}
		if c.Spent = c.Landing != nil; !c.Spent {
			continue
		}
		w.fly(e, c.Stop, e.Data)
		for _, target := range own {
			if target.Kind == weapon.Targets && target.Tenure != nil && target.livedBy(c.Stop) {
				w.strike(weapon, target, e.Data, *c.Landing)
			}
		}
	}
}
