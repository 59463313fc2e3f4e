package sametick

import (
	"time"

	"github.com/sametick/sametick/internal/core"
)

// A Timer counts down in ticks, for cooldowns and respawns. It can be a field of
// an entity, with no tag, and costs nothing on the wire while it runs. The zero
// Timer is ready.
type Timer struct{ until int64 }

// Seconds returns a number of seconds as a duration, for a time that a game works out or keeps in a table.
func Seconds(seconds float64) time.Duration { return time.Duration(seconds * float64(time.Second)) }

// Start makes the timer ready after d, rounded to the nearest tick.
func (t *Timer) Start(w *World, d time.Duration) {
	rate := int64(core.WorldOf(w).Game.TickRate)
	t.until = w.Tick() + (max(d, 0).Microseconds()*rate+500_000)/1_000_000
}

// Repeat is Start for something that is done again as soon as the timer is ready, such as automatic
// fire. It waits the whole ticks just under or just over d, by turns, so the pace is the same at any tick rate.
func (t *Timer) Repeat(w *World, d time.Duration) {
	const parts = 64 // of a tick
	rate := int64(core.WorldOf(w).Game.TickRate)
	period := max((d.Microseconds()*rate*parts+500_000)/1_000_000, 1)
	// Periods laid end to end from tick 0 have such lengths. This waits as long as the one that it is in.
	n := (w.Tick()*parts + parts - 1) / period
	t.until = w.Tick() + (n+1)*period/parts - n*period/parts
}

// Stop makes the timer ready at once.
func (t *Timer) Stop() { t.until = 0 }

// Ready reports whether the timer has run out.
func (t *Timer) Ready(w *World) bool { return w.Tick() >= t.until }

// Left returns the time until the timer is ready.
func (t *Timer) Left(w *World) time.Duration {
	return time.Duration(max(t.until-w.Tick(), 0)) * time.Second / time.Duration(core.WorldOf(w).Game.TickRate)
}
