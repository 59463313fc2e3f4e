package client

import (
	"math"
	"time"

	"github.com/sametick/sametick/internal/core"
)

// The time constants in which a twin's error settles. Others are often wrong, and must be where they can be hit.
// The player's own is seldom wrong, and may carry a camera or a headset.
const othersSettling, ownSettling = 50 * time.Millisecond, 250 * time.Millisecond

// maxSwing bounds how far an error's speed may carry it, as a multiple of the error. A field that
// jumps in one tick, as a velocity does in a collision, would otherwise be flung far off.
const maxSwing = 4

// A twin is the scene's copy of an entity among the guesses. A rollback breaks neither its motion
// nor its speed: the errors of both go to rest on a critically damped spring.
type twin struct {
	timeline
	source *core.Entity
	pace   offsets // how it moved in the newest tick, before a replay changed that
	drift  offsets // how far its errors would move in one time constant
}

func newTwin(drawn, source *core.Entity) *twin {
	fields := len(drawn.Kind.Schema.Fields)
	return &twin{newTimeline(drawn, 2), source, make(offsets, fields), make(offsets, fields)}
}

// step returns how a field moved in a tick, and false if the entity was not there throughout.
func (t *twin) step(tick int64, field int) (float64, bool) {
	from, to := t.at(tick-1), t.at(tick)
	if from == nil || to == nil || from.life != to.life {
		return 0, false
	}
	return float64(t.entity.Kind.Schema.Fields[field].Diff(to.row[field], from.row[field])), true
}

func (t *twin) remember(tick int64) {
	t.timeline.remember(tick)
	for i := range t.pace {
		t.pace[i], _ = t.step(tick, i)
	}
}

// absorb keeps the entity as it was last drawn, a fraction of the way through a tick that has been replayed.
// Its errors settle with a time constant of some ticks.
func (t *twin) absorb(tick int64, fraction, settling float64) {
	if !t.timeline.absorb(tick) {
		t.snap()
		return
	}
	for i := range t.pace {
		if pace, ok := t.step(tick, i); ok {
			most := float64(maxSwing * math.Abs(t.errors[i]))
			swing := min(max(float64((t.pace[i]-pace)*settling), -most), most)
			t.drift[i] += swing
			t.errors[i] -= float64(swing / settling * (1 - fraction))
		}
	}
}

func (t *twin) snap() {
	clear(t.errors)
	clear(t.drift)
}

// settling returns the time constant of the entity's errors on a player's screen.
func (t *twin) settling(viewer core.Player) time.Duration {
	if t.source.Owner == viewer {
		return ownSettling
	}
	return othersSettling
}

// settle lets some time constants pass.
func (t *twin) settle(constants float64) {
	kept := decay(constants)
	for i, miss := range t.errors {
		pull := float64((miss + t.drift[i]) * constants)
		t.errors[i], t.drift[i] = float64((miss+pull)*kept), float64((t.drift[i]-pull)*kept)
		if math.Abs(t.errors[i])+math.Abs(t.drift[i]) < 0.1 {
			t.errors[i], t.drift[i] = 0, 0
		}
	}
}
