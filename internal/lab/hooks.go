package lab

// This file holds all that the lab takes from behind the public API.

import (
	"unsafe"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/lab/scene"
)

func entityOf[T any](w *sametick.World, k sametick.Kind[T], drawn *T) *core.Entity {
	world, id := core.WorldOf(w), core.ID(k.ID(w, drawn))
	for _, kind := range world.Game.Kinds {
		if e := world.Find(kind, id); e != nil {
			return e
		}
	}
	return nil
}

// lastWord returns the newest state that a client has received of something that it draws, and that state's tick.
func lastWord[T any](w *sametick.World, k sametick.Kind[T], drawn *T) (state T, tick int64, ok bool) {
	if drawn != nil {
		tick, ok = core.WorldOf(w).LastWord(entityOf(w, k, drawn), unsafe.Pointer(&state))
	}
	return state, tick, ok
}

// drawnBy reports whether a client is drawing something as it was in a tick, or earlier.
func drawnBy[T any](w *sametick.World, me sametick.Player, k sametick.Kind[T], drawn *T, tick int64) bool {
	world, e := core.WorldOf(w), entityOf(w, k, drawn)
	return !world.PolicyOf(e.Kind).Present() && !world.RunBy(e, core.Player(me)) && world.Seen <= float64(tick)
}

// tapServer has the trial told of each beam and each verdict, with where the engine had B when it gave that.
func (t *trial) tapServer() {
	world := core.WorldOf(t.match.World())
	weapon := world.Game.Weapons[0]

	// The engine puts the pose that it goes by to one of these, just before it decides.
	var tested *geom.Vec2
	note := func(data unsafe.Pointer) {
		if r := *(*scene.Runner)(data); !r.Armed {
			tested = &r.Pos
		}
	}
	test, bounds := weapon.Test, weapon.Targets.Bounds
	weapon.Test = func(data unsafe.Pointer, ray geom.Ray) (float64, bool) {
		note(data)
		return test(data, ray)
	}
	weapon.Targets.Bounds = func(data unsafe.Pointer) (geom.Vec3, float64) {
		note(data)
		return bounds(data)
	}

	// A beam is checked only if its shooter decided it, and a miss is taken on trust.
	weapon.Check = func(_ *core.World, pulse unsafe.Pointer, hit core.Impact) error {
		if hit.Target == 0 {
			tested = nil
		}
		t.decided((*scene.Pulse)(pulse).Shot, hit.Target != 0, tested)
		return nil
	}
	weapon.Land = func(w *core.World, bolt unsafe.Pointer, hit core.Impact) {
		if hit.Target == 0 {
			tested = nil
		} else {
			note(w.Find(weapon.Targets, hit.Target).Data)
		}
		t.decided((*scene.Bolt)(bolt).Shot, hit.Target != 0, tested)
	}
	rule, _ := applied(t.policy, t.rule)
	emitted := world.OnEmit
	world.OnEmit = func(e core.Event) {
		emitted(e)
		if fired, ok := e.Type.Schema.Box(e.Row).(scene.Fired); ok {
			if t.picture.Panes[onServer].mark(markBeam, fired.From, fired.To); rule != attacker {
				t.decided(fired.Shot, fired.Hit, tested)
			}
		}
	}
}
