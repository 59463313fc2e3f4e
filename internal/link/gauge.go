package link

import (
	"math"
	"time"
)

const (
	// Delay is judged by the least in a round, which leaves out jitter. A round that lasts over maxRound held a stall.
	minRound, maxRound = 200 * time.Millisecond, 4 * time.Second
	minSamples         = 3
	// A queue is a wait of over maxQueue, on top of the jitter and of a packet's own time on the wire.
	maxQueue = 24 * time.Millisecond
	// A link that carries under lightLoad bytes a second, and under busyShare of any rate that
	// it is held to, is seldom the cause of its own delay. It must show a queue in two rounds.
	lightLoad, busyShare = 4000, 0.8

	// A cut is deep enough to empty the queue in drainTime, but at most halves the rate.
	drainTime = time.Second
	// headroom is the share of a narrow link that is used once its queue is empty.
	headroom = 0.9
	// minRate, in bytes a second, is what the emptiest packets take.
	minRate = 200
	// A delay that maxVainCuts in a row have not lowered is that of a new route, or of someone else's traffic.
	// A cut is vain if less has been carried since, and after maxCuts in any case.
	maxVainCuts, maxCuts = 2, 8
	// After a cut the rate grows by minGrowth in a round, and by half as much again in each round after. When it would double, the
	// link no longer counts as narrow. If two cuts find capacities within alikeShare, it first creeps up to pastCapacity times that.
	minGrowth                = 0.01
	alikeShare, pastCapacity = 0.75, 1.06
)

// A gauge finds how much a link carries from the delay on the way out. Loss says little: a radio loses
// packets at any rate, and the transports below turn the loss of a full queue into delay.
type gauge struct {
	limit, before limit   // now, and before the last queue
	flow          float64 // bytes a second that have lately been carried

	timed      bool
	base, last time.Duration // the least delay, and the latest
	jitter     time.Duration // between one delay and the next, smoothed
	leastTrip  time.Duration // from sending a packet to its ack
	round      round
	lastLow    time.Duration // of the last round
	suspect    bool          // that showed a queue
	cut        cut
}

// A limit holds for a narrow link, in bytes a second. It is zero for any other.
type limit struct{ rate, capacity, growth float64 }

type round struct {
	began, firstArrival time.Duration
	low, queue          time.Duration // the least delay, and the least wait in a queue
	samples             int
	delivered           int // bytes
}

// A cut is the last lowering of the rate.
type cut struct {
	at          time.Duration
	draining    bool
	count, vain int // since the delay last fell
}

// take adds the delay of a packet, some of which was its own time on the wire.
func (g *gauge) take(now, sent, delay, onWire time.Duration) {
	r, trip := &g.round, now-sent
	if !g.timed {
		g.timed, g.base, g.last, g.leastTrip = true, delay, delay, trip
	}
	g.leastTrip = min(g.leastTrip, trip)
	// Two clocks drift apart, and one may jump. What the round trip does not show of a rise in the delay is that.
	g.base = min(max(g.base, min(delay, g.last)-(trip-g.leastTrip)), delay)
	g.jitter += (min((delay-g.last).Abs(), maxSpacing) - g.jitter) / 32
	g.last = delay
	queue, arrival := delay-g.base-onWire, sent+delay
	// What was sent before a cut says nothing of its effect.
	if r.samples > 0 && sent >= g.cut.at && now-r.began < maxRound {
		r.low, r.queue, r.samples = min(r.low, delay), min(r.queue, queue), r.samples+1
		if r.samples < minSamples || now-r.began < max(minRound, g.leastTrip) {
			return
		}
		g.judge(now, float64(r.delivered)/max(arrival-r.firstArrival, minRound/2).Seconds(), trip)
	}
	*r = round{began: now, firstArrival: arrival, low: math.MaxInt64, queue: math.MaxInt64, samples: 1}
}

// judge ends a round, in which some bytes a second were carried.
func (g *gauge) judge(now time.Duration, carried float64, trip time.Duration) {
	r, c, l := &g.round, &g.cut, &g.limit
	excess, rise := r.queue-g.jitter, r.low-g.lastLow
	sure := g.suspect || carried > lightLoad || l.rate > 0 && carried > l.rate*busyShare
	g.flow, g.lastLow, g.suspect = max(carried, g.flow/2), r.low, excess > maxQueue
	switch {
	case !c.draining && g.suspect && sure:
		g.before, l.capacity, c.count, c.vain = *l, max(carried, minRate), 0, 0
		g.cutBack(now, carried)
	case !c.draining && excess < maxQueue/2:
		g.grow(rise)
	case !c.draining: // It may be a queue, so the rate stays.
	case excess < maxQueue/2:
		c.draining, l.rate = false, max(float64(l.capacity*headroom), minRate)
	case rise < -maxQueue/2:
		c.count, c.vain = 0, 0
	default:
		if carried < l.capacity*(1+headroom)/2 { // A link that delivers as fast as ever is still working through a queue.
			c.vain++
		}
		if c.count++; c.vain < maxVainCuts && c.count < maxCuts {
			g.cutBack(now, carried)
		} else {
			c.draining, g.base, g.leastTrip, g.limit = false, r.low, trip, g.before
		}
	}
}

func (g *gauge) cutBack(now time.Duration, carried float64) {
	share := min(max(1-g.round.queue.Seconds()/drainTime.Seconds(), 0.5), headroom)
	g.limit.rate, g.limit.growth = max(float64(min(carried, g.limit.capacity)*share), minRate), minGrowth
	g.cut.at, g.cut.draining = now, true
}

// grow raises a narrow link's rate, unless the delay has risen since the last round.
func (g *gauge) grow(rise time.Duration) {
	l := &g.limit
	if rise > g.jitter/2+time.Millisecond {
		return
	}
	l.rate += float64(l.rate * l.growth)
	if l.rate > l.capacity*pastCapacity || min(l.capacity, g.before.capacity) < max(l.capacity, g.before.capacity)*alikeShare {
		l.growth = float64(l.growth * 1.5)
	}
	if l.growth >= 1 {
		*l = limit{}
	}
}
