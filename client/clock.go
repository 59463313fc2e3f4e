package client

import (
	"slices"
	"time"
)

// An envelope follows how long packets take at worst, leaving out the rarest
// cases. It keeps the extremes of each short stretch of time, so that a burst of
// late packets after a stall counts as one bad moment and not as many.
type envelope struct {
	stretches []stretch // oldest first; the last is still open
	high      time.Duration
}

type stretch struct {
	start, low, high time.Duration
	stalled          bool // it holds the end of a wait that is too long to plan for, so only its last reading counts
}

const (
	stretchLength = 250 * time.Millisecond
	envelopeSpan  = 10 * time.Second
	maxStretches  = int(envelopeSpan / stretchLength)
	// One stretch in ignoredShare is left out as an outlier: about one packet in a hundred.
	ignoredShare = 12
	// When this many stretches in a row lie wholly above or below all before them,
	// the path has changed and the past is forgotten.
	risenAfter, fallenAfter = 2, 4
	longestWait             = time.Second
)

func (e *envelope) add(now, value time.Duration) {
	// Any packet can be late, but one that is far earlier than all others shows that a clock has jumped.
	if len(e.stretches) > 0 && value < lowest(e.stretches)-jumpOff {
		e.stretches = e.stretches[:0]
	}
	if n := len(e.stretches); n > 0 && now-e.stretches[n-1].start < stretchLength {
		open := &e.stretches[n-1]
		open.low, open.high = min(open.low, value), max(open.high, value)
		if open.stalled = open.stalled || open.high-value > longestWait; open.stalled {
			open.high = value
		}
	} else {
		e.stretches = slices.DeleteFunc(e.stretches, func(s stretch) bool { return now-s.start >= envelopeSpan })
		e.forgetOldPath()
		e.stretches = append(slices.Grow(e.stretches, maxStretches-len(e.stretches)), stretch{start: now, low: value, high: value})
	}
	var buffer [maxStretches]time.Duration
	highs := buffer[:0]
	for _, s := range e.stretches {
		highs = append(highs, s.high)
	}
	slices.Sort(highs)
	e.high = highs[len(highs)-1-(len(highs)+ignoredShare/2)/ignoredShare]
}

// doubt returns how much to add to high for what it may not have seen: a share of the
// spread, and at first up to unknown, since a few packets say little of the rare ones.
func (e *envelope) doubt(unknown time.Duration) time.Duration {
	unseen := max(ignoredShare-len(e.stretches), 0)
	return min(e.high-lowest(e.stretches), 2*unknown)/8 + unknown*time.Duration(unseen)/ignoredShare
}

func (e *envelope) forgetOldPath() {
	n := len(e.stretches)
	if n > risenAfter && lowest(e.stretches[n-risenAfter:]) > e.high {
		e.stretches = slices.Delete(e.stretches, 0, n-risenAfter)
	} else if n > fallenAfter+1 {
		// The stretch in which the path changed holds some of both, and is not compared.
		old, recent := e.stretches[:n-fallenAfter-1], e.stretches[n-fallenAfter:]
		if floor := lowest(old); !slices.ContainsFunc(recent, func(s stretch) bool { return s.high >= floor }) {
			e.stretches = slices.Delete(e.stretches, 0, n-fallenAfter)
		}
	}
}

func lowest(stretches []stretch) time.Duration {
	low := stretches[0].low
	for _, s := range stretches {
		low = min(low, s.low)
	}
	return low
}

// A clock reads the server's time as an offset from the client's. It reaches a new
// offset by running a little fast or slow, which a player does not see.
type clock struct {
	offset time.Duration
	set    bool
}

const (
	// A clock runs at most 1/gentleSlew fast or slow, or 1/hardSlew while it is over farOff out.
	gentleSlew, hardSlew = 20, 4
	farOff               = 60 * time.Millisecond
	// A clock that is over jumpOff out is set at once.
	jumpOff = 250 * time.Millisecond
)

// steer moves the offset toward a target, over a time that has elapsed.
func (c *clock) steer(target, elapsed time.Duration) {
	miss, most := target-c.offset, elapsed/gentleSlew
	if miss.Abs() > farOff {
		most = elapsed / hardSlew
	}
	if c.set && miss.Abs() <= jumpOff {
		miss = min(max(miss, -most), most)
	}
	c.offset, c.set = c.offset+miss, true
}

// glideTime is the time in which a gliding clock's miss shrinks by a factor of e.
const glideTime = time.Second

// glide is steer for a clock whose changes of pace would be seen as changes of
// speed: it runs fast or slow in proportion to its miss.
func (c *clock) glide(target, elapsed time.Duration) {
	miss := target - c.offset
	if c.set && miss.Abs() <= jumpOff {
		miss = time.Duration(int64(miss) * int64(elapsed) / int64(glideTime+elapsed))
	}
	c.offset, c.set = c.offset+miss, true
}

// A mean follows a noisy reading that now and then changes for good.
type mean struct {
	value         time.Duration
	count, strays int
}

const (
	// meanMemory is roughly how many readings are averaged.
	meanMemory = 32
	// A reading that is over farOff out is left out, unless it makes maxStrays in a row.
	maxStrays = 4
)

func (m *mean) add(reading time.Duration) {
	if m.count > 0 && (reading-m.value).Abs() > farOff {
		if m.strays++; m.strays < maxStrays {
			return
		}
		m.count = 0
	}
	m.count, m.strays = min(m.count+1, meanMemory), 0
	m.value += (reading - m.value) / time.Duration(m.count)
}
