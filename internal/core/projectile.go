package core

import (
	"math"

	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/wire"
)

// A Course is how far one machine has followed a projectile.
type Course struct {
	// Stop is the moment, in ticks, at which it met something, or else at which it expires.
	Stop float64
	// Landing is how it ended. On a client that can be the player's own verdict.
	Landing *Impact
	// Spent says, on a client, that it can do no more to the player's entities.
	Spent bool
	// Drawn is, on a client, the moment at which it is shown.
	Drawn float64

	swept int64 // its path has been tested up to this tick
	known int64 // the tick in which the server heard of it
}

func (c *Course) stopped() bool { return float64(c.swept) >= c.Stop }

// livedBy reports whether an entity's present life had begun by the end of the tick that a moment is in.
// A projectile that is heard of late can do nothing to a life that came after it.
func (e *Entity) livedBy(moment float64) bool { return float64(e.Born) <= moment+1 }

// path returns a projectile's way from one moment to another.
func (w *World) path(e *Entity, from, to float64) geom.Ray {
	at := func(moment float64) geom.Vec3 {
		pose := w.poses[e.Kind.Index]
		w.fly(e, moment, pose)
		return e.Kind.Weapon.At(pose)
	}
	return geom.Between(at(from), at(to))
}

// trace follows a projectile up to this tick, and stops it at the first wall, or at the first of
// the targets that this machine decides for, which it returns. One that came late is swept from its
// origin against the targets as they are now, so that it cannot have passed through them unseen.
func (w *World) trace(e *Entity, decides func(target *Entity) bool) *Entity {
	weapon, c := e.Kind.Weapon, e.Course
	harmlessUntil := w.Tick - 1 - w.Game.Ticks(w.Tuning.Weapons[weapon.Index].CatchUp)
	for c.swept = max(c.swept, w.Tick-1-w.Game.Ticks(MaxSilence)); c.swept < w.Tick && !c.stopped(); {
		from, harmless := float64(c.swept), c.swept < harmlessUntil
		c.swept++
		span := min(1, c.Stop-from)
		path := w.path(e, from, from+span)
		open := weapon.Clip(w, e.Data, path)
		w.tryFlight(e, open)
		struck, reach := w.firstOn(e, open, func(target *Entity) bool { return !harmless && target.livedBy(from) && decides(target) })
		if struck != nil || reach < path.Length {
			c.Stop = momentAlong(path, reach, from, span)
			return struck
		}
	}
	return nil
}

// firstOn returns the first of some targets on a part of a projectile's path, and how far along it is, or else the whole length.
func (w *World) firstOn(e *Entity, path geom.Ray, counts func(target *Entity) bool) (first *Entity, reach float64) {
	weapon := e.Kind.Weapon
	for _, target := range w.Tables[weapon.Targets.Index] {
		if target.Absent || target.Owner == e.Owner && e.Owner != 0 || !counts(target) {
			continue
		}
		if distance, hit := weapon.Test(target.Data, path); hit && (first == nil || distance < path.Length) {
			first, path.Length = target, distance
		}
	}
	return first, path.Length
}

// momentAlong returns when a projectile has come some way along a path that starts at a moment and takes a span of ticks.
func momentAlong(path geom.Ray, reach, from, span float64) float64 {
	if reach == 0 {
		return from
	}
	return from + float64(span*reach/path.Length)
}

// Unopposed returns the last moment, from one up to another, by which a projectile has met no target in a client's scene.
func (w *World) Unopposed(e *Entity, from, to float64) float64 {
	path := w.path(e, from, to)
	if first, reach := w.firstOn(e, path, func(*Entity) bool { return true }); first != nil {
		return momentAlong(path, reach, from, to-from)
	}
	return to
}

// impact returns where a projectile has stopped.
func (w *World) impact(e *Entity, target *Entity) *Impact {
	onward := w.path(e, e.Course.Stop, e.Course.Stop+1)
	hit := impactOf(e.Owner, target, onward.From, onward.Dir)
	return &hit
}

// prompt reports whether the server lands a projectile in the tick in which it stops: it has had
// it from its launch on, and waits for no verdict.
func (w *World) prompt(e *Entity) bool {
	_, _, launched := e.ID.Launched()
	return e.Course != nil && (!launched || e.ID.Shared()) && w.ruleOf(e.Kind.Weapon) == Present
}

// Fizzles reports whether a projectile has expired by a tick, and is one whose landing there is not sent.
func (w *World) Fizzles(e *Entity, tick int64) bool {
	return w.prompt(e) && w.Expired(e, float64(tick))
}

// Fizzle returns, on a client, the tick at which a projectile expires and how it lands there.
func (w *World) Fizzle(e *Entity) (int64, *Impact) {
	expiry := e.Kind.Schema.Expiry(e.Launch.Row)
	e.Course.Stop = float64(expiry)
	return expiry, w.impact(e, nil)
}

// momentOf returns when, in the time before a tick, a projectile was nearest to a point, and how near.
func (w *World) momentOf(e *Entity, point geom.Vec3, tick int64) (moment, miss float64) {
	first := max(e.Launch.Tick, tick-2*w.Game.Ticks(MaxSilence))
	moment, miss = float64(first), math.Inf(1)
	for t := first; t < max(tick, first+1); t++ {
		path := w.path(e, float64(t), float64(t+1))
		if along, off := approach(path, point); off < miss {
			moment, miss = momentAlong(path, along, float64(t), 1), off
		}
	}
	return moment, miss
}

// approach returns how far along a ray it is nearest to a point, and how near.
func approach(ray geom.Ray, point geom.Vec3) (along, off float64) {
	along = min(max(point.Sub(ray.From).Dot(ray.Dir), 0), ray.Length)
	return along, point.Sub(ray.At(along)).Len()
}

func (c *Course) save(w *wire.Writer) {
	w.Bits(math.Float64bits(c.Stop), 64)
	w.Count(c.known)
	w.Count(c.swept)
}

func (c *Course) load(r *wire.Reader) {
	c.Stop, c.known, c.swept = math.Float64frombits(r.Bits(64)), r.Count(), r.Count()
	r.Require(c.Stop >= 0)
}
