package client

import (
	"time"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/protocol"
	"github.com/sametick/sametick/internal/wire"
)

const (
	// Margins for what the envelopes miss: stamps are whole milliseconds, and timers are not exact.
	inputSlack = 2 * time.Millisecond
	viewSlack  = 4 * time.Millisecond
	// maxFrameAllowance bounds how much slow frames add to a client's lead.
	maxFrameAllowance = 150 * time.Millisecond
	// On a narrow link input waits for its turn, and in the queue that each try at a higher rate makes. That adds
	// narrowMargin to the lead, which fades by one part in stintFade of the time that passes.
	narrowMargin, stintFade = 80 * time.Millisecond, 100
)

// timing keeps a client's three clocks. The input clock runs ahead of the server by
// just enough for input to arrive in time, the present clock level with it, and the view
// clock behind it by just enough for a later snapshot to be there. All count from the welcome's tick.
type timing struct {
	tick, period time.Duration // between ticks, and between snapshots
	runsAhead    bool
	viewDelay    time.Duration // behind arrival, or core.Measured

	up, down    envelope
	input, view clock
	present     clock
	level       mean          // of readings of the server's clock less the client's
	arrival     mean          // of the server's clock in a snapshot less the client's when it came
	jitter      time.Duration // by which those lately differ from their mean
	frame       time.Duration // the longest between frames lately
	lag         time.Duration // by which the server's clock was last past a stamp
	stint       time.Duration // what is left of narrowMargin
}

func newTiming(w *core.World) timing {
	tick, period := w.Game.Duration(1), w.Game.Duration(w.Game.TicksPerSnapshot())
	return timing{tick: tick, period: period, runsAhead: w.RunsAhead(), viewDelay: w.Tuning.ViewDelay, frame: tick}
}

// echo takes the server's report of how far its clock was past a stamp, in a
// snapshot that left at a time on that clock. It returns the round trip.
func (t *timing) echo(now, sent time.Duration, lowBits int64) time.Duration {
	least := (sent - now).Milliseconds()
	lag := time.Duration(least+wire.Wrap(lowBits-least, protocol.CounterBits)) * time.Millisecond
	t.lag = lag
	t.up.add(now, lag)
	// No client can tell its two delays apart, so they are taken to be equal.
	t.level.add((lag + sent - now) / 2)
	return max(lag+now-sent, 0)
}

// waited notes that the snapshot of a time on the server's clock was the newest
// until now. The view must trail by that much if it is not to run out.
func (t *timing) waited(now, newest time.Duration) { t.down.add(now, now-newest) }

// arrived takes the server's clock in a snapshot less the client's when it came.
func (t *timing) arrived(reading time.Duration) {
	t.arrival.add(reading)
	t.jitter += (min((reading-t.arrival.value).Abs(), longestWait) - t.jitter) / meanMemory
}

// inputMargin returns how long before its tick input usually reaches the server. A tick is run
// in the first frame after the input clock passes the tick before it.
func (t *timing) inputMargin() time.Duration {
	usualLag := 2*t.level.value - t.arrival.value
	return t.input.offset - usualLag + t.tick - t.frame/2
}

// verdictDelay returns how far the player's clock, or else the present one, is past a tick when
// news of that tick comes. A victim runs ahead of the server, so its verdict is there in that very tick.
func (t *timing) verdictDelay(ahead bool) time.Duration {
	offset := t.present.offset
	if ahead {
		offset = t.input.offset
	}
	if !t.input.set {
		return 0
	}
	// A hit is decided at the end of the tick in which it happens.
	return max(offset-t.arrival.value, 0) + t.tick
}

// unset makes each clock jump to its target in the next frame.
func (t *timing) unset() { t.input.set, t.present.set, t.view.set = false, false, false }

// advance returns the readings of the clocks for a frame.
func (t *timing) advance(now, elapsed time.Duration, repeats int) (input, present, view time.Duration) {
	// One slow frame counts for little; a run of them soon counts in full.
	if gap := min(elapsed, maxFrameAllowance); gap > t.frame {
		t.frame += (gap - t.frame) / 4
	} else {
		t.frame += (gap - t.frame) / 32
	}
	if !t.runsAhead {
		repeats = 0 // A late repeat then spoils no prediction, and waiting for it would delay every input.
	}
	// A tick is run in the first frame after the clock passes the tick before it, and
	// its repeats go out with later frames or with the acks of later snapshots.
	t.stint = max(t.stint-elapsed/stintFade, 0)
	between := min(max(t.frame, t.tick), t.period)
	margin := t.frame - t.tick + t.stint + time.Duration(repeats)*between + inputSlack
	t.input.steer(t.up.high+margin, elapsed)
	if t.viewDelay == core.Measured {
		t.view.steer(-t.down.high-t.down.doubt(t.period)-viewSlack, elapsed)
	} else {
		t.view.steer(t.arrival.value-t.viewDelay, elapsed)
	}
	t.present.glide(t.level.value, elapsed)
	return now + t.input.offset, now + t.present.offset, now + t.view.offset
}
