package core

import (
	"unsafe"

	"github.com/sametick/sametick/geom"
)

// ViewSteps is the number of moments that can be drawn from one snapshot to the
// next. Clients draw at exactly these, so that a shot can name one without loss.
const ViewSteps = 256

// A View names what a client drew: the moment At, blended from two snapshots.
// It carries the pair as well as the time because after a lost packet they are
// not neighbours, and the server must blend the same two.
type View struct {
	From, To int64 // snapshot numbers
	At       int64 // in snapshots × ViewSteps; past To while coasting
}

// Base returns the snapshot whose unblended fields the view shows.
func (v View) Base() int64 {
	if v.At >= v.To*ViewSteps {
		return v.To
	}
	return v.From
}

// Past gives the states that the server sent.
type Past interface {
	// Pose writes to data what others saw of an entity in a view. It returns false
	// if they saw nothing, or saw an earlier life.
	Pose(e *Entity, view View, data unsafe.Pointer) bool
}

// A Life names an entity between two teleports. Its zero value is nobody.
type Life struct {
	Kind   *Kind
	ID     ID
	Number int64
}

// A Shot is the verdict of one ray cast in a Drive step.
type Shot struct {
	Tick            int64
	Player          Player
	Shooter, Target Life
	Claimed         bool // the shooter's machine decided it, so the server may learn of it in a later tick
}

// A cast is a ray to be tested against the entities of a kind, less the one being driven.
type cast struct {
	ray     geom.Ray
	targets *Kind
	rule    HitRule
	weapon  *Weapon // nil for a plain ray
}

// Cast finds the nearest entity of a kind that test says a ray hits. Unless the rule is Present, the server
// tests what the driven entity's player saw. A client's scene is that already.
func (w *World) Cast(k *Kind, rule HitRule, ray geom.Ray, test func(data unsafe.Pointer) (float64, bool)) (*Entity, float64) {
	target, distance := w.nearest(&cast{ray: ray, targets: k, rule: rule}, test)
	if !w.lending() { // The server casts no twin of such a ray.
		w.recordShot(target)
	}
	return target, distance
}

func (w *World) rewinds(c *cast) bool {
	return c.rule != Present && w.Past != nil && w.driving != nil && w.control != nil && !w.sharing
}

func (w *World) nearest(c *cast, test func(data unsafe.Pointer) (float64, bool)) (nearest *Entity, reach float64) {
	k, rewind, trial := c.targets, w.rewinds(c), w.tryRay(c)
	if rewind {
		w.control.Rewound = true
	}
	for _, e := range w.Table(k) {
		if e.Absent || e == w.driving {
			continue
		}
		data := e.Data
		if rewind && !w.RunBy(e, w.driving.Owner) {
			if data = w.asSeen(e, w.control.View); data == nil {
				continue
			}
		}
		distance, hit := test(data)
		if hit && (nearest == nil || distance < reach) && k.Hittable(e.Data) {
			nearest, reach = e, distance
		}
		if trial != nil && k.Hittable(e.Data) {
			w.note(trial, w.Tick, e, data, c.ray, hit)
			trial.Struck = lifeOf(nearest).ID
		}
	}
	return nearest, reach
}

// asSeen returns a target as a player with some view saw it, or nil if that was an earlier life. What is
// drawn at the present is not rewound. The result is good until the next call.
func (w *World) asSeen(e *Entity, view View) unsafe.Pointer {
	pose := w.poses[e.Kind.Index]
	switch {
	case e.Kind.Policy != Ballistic && !w.Past.Pose(e, view, pose):
		return nil
	case w.PolicyOf(e.Kind).Present():
		return e.Data
	}
	return pose
}

func (w *World) recordShot(target *Entity) {
	if w.driving == nil || w.Mode == Replaying {
		return
	}
	w.Aimed = true
	w.observeShot(Shot{Tick: w.Tick, Player: w.driving.Owner, Shooter: lifeOf(w.driving), Target: lifeOf(target)})
}

func (w *World) observeShot(shot Shot) {
	if w.OnShot != nil {
		w.OnShot(shot)
	}
}

func lifeOf(e *Entity) Life {
	if e == nil {
		return Life{}
	}
	return Life{e.Kind, e.ID, e.Life}
}

// Alive reports whether a life still goes on, and can be hit if its kind ever can.
func (w *World) Alive(life Life) bool {
	e := w.Find(life.Kind, life.ID)
	return e != nil && e.Life == life.Number && (e.Kind.Hittable == nil || e.Kind.Hittable(e.Data))
}
