package link

import (
	"math"
	"time"
)

// A link's rate follows the delay on the way out. Loss says little: a radio loses packets at any rate, and
// the transports below turn the loss of a full queue into delay.
const (
	// Delay is judged by the least in a round, which leaves out jitter and stalls.
	minRound, maxRound = 200 * time.Millisecond, 4 * time.Second
	minSamples         = 3
	// A queue is a wait of over maxQueue, on top of the jitter and of a packet's own time on the wire.
	// On a link that has shown none yet it takes twice that.
	maxQueue = 24 * time.Millisecond
	// Under lightLoad bytes a second, a link is seldom the cause of its own delay, and it takes two rounds.
	lightLoad = 4000

	// A cut is deep enough to empty the queue in drainTime, but at most halves the rate.
	drainTime = time.Second
	// headroom is the share of a narrow link that is used once its queue is empty.
	headroom = 0.9
	// minRate, in bytes a second, is what the emptiest packets take.
	minRate = 200
	// A delay that maxVainCuts in a row have not lowered is that of a new route, or of someone else's traffic.
	maxVainCuts = 2
	// After a cut the rate grows by minGrowth in a round, and by half as much again in each round after. When it would
	// double, the link no longer counts as narrow. If two cuts find about the same capacity, it creeps up to pastCapacity times that first.
	minGrowth    = 0.01
	pastCapacity = 1.06

	// A narrow link can save up what it carries in burstTime.
	burstTime = 120 * time.Millisecond
	// Any link may have minWindow bytes unacked, and what it has lately carried in two round
	// trips and ackWait. That bounds what piles up in a socket before a cut, or in one that has stopped.
	minWindow = 6000
	ackWait   = 400 * time.Millisecond
	// maxSpacing is the most time that a packet is thought to take on the wire.
	maxSpacing = 250 * time.Millisecond
)

// A pace is how fast a link may send.
type pace struct {
	limit, before  limit // now, and before the queue that is being drained
	credit         float64
	filled, leaked time.Duration // when the credit last grew, and when unacked bytes were last written off
	flow           float64       // bytes a second that have lately been carried

	timed      bool
	base, last time.Duration // the least delay, and the latest
	leastTrip  time.Duration
	lastLow    time.Duration // of the last round
	suspect    bool          // it showed a queue
	jitter     time.Duration // between one delay and the next, smoothed
	spacing    time.Duration // between the moments at which packets leave, smoothed
	round      round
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
	at       time.Duration
	draining bool
	vain     int
}

func bytesIn(d time.Duration, rate float64) float64 { return float64(rate * d.Seconds()) }

func (p *pace) refill(now time.Duration) {
	most := bytesIn(max(burstTime, p.spacing), p.limit.rate)
	// Debt is bounded, since an owner that sends a little whatever the pace would else never pay it off.
	p.credit = min(max(p.credit, -max(most, MaxPacket))+bytesIn(now-p.filled, p.limit.rate), most)
	p.filled = now
}

// spend pays for a packet, sent some time after the last.
func (p *pace) spend(now, after time.Duration, bytes int) {
	if p.limit.rate > 0 {
		p.refill(now)
		p.credit -= float64(bytes)
	}
	if after > 0 {
		p.spacing += (min(after, maxSpacing) - p.spacing) / 8
	}
}

// Rate returns how many bytes a second a narrow link is held to, or 0 for any other.
func (l *Link[Note]) Rate() int { return int(l.pace.limit.rate) }

// Credit returns how many bytes the link has room for now. An owner may send a packet while that is above
// zero, and must send a small one now and then whatever it is, so that acks go on coming.
func (l *Link[Note]) Credit(now time.Duration) int {
	room := l.Window(now)
	if p := &l.pace; p.limit.rate > 0 {
		p.refill(now)
		return min(room, int(p.credit))
	}
	return room
}

// Window returns how many more bytes may be sent before any is acked.
func (l *Link[Note]) Window(now time.Duration) int {
	p := &l.pace
	// While nothing is heard, what was sent is either lost or in a queue. Unless the connection
	// keeps it, a light load is taken to be lost, so that a small game plays on at once after a blackout.
	if silent := max(l.heard+ackWait, p.leaked); !l.ordered && now > silent {
		l.bytesPassed, p.leaked = min(l.bytesPassed+int64(bytesIn(now-silent, lightLoad)), l.bytesSent), now
	}
	window := minWindow + int(bytesIn(2*p.leastTrip+ackWait, p.flow))
	return window - int(min(l.bytesSent-l.bytesPassed, int64(window)))
}

// Acked returns when the newest packet that has been acked was sent.
func (l *Link[Note]) Acked() time.Duration { return l.ackedAt }

// Took tells the link how long that packet took to arrive, give or take any constant, such as the difference of two clocks.
func (l *Link[Note]) Took(now, delay time.Duration) {
	p, r := &l.pace, &l.pace.round
	trip := now - l.ackedAt
	if !p.timed {
		p.timed, p.base, p.last, p.leastTrip = true, delay, delay, trip
	}
	p.leastTrip = min(p.leastTrip, trip)
	// Two clocks drift apart, and one may jump. What the round trip does not show of a rise in the delay is that.
	p.base = min(max(p.base, min(delay, p.last)-(trip-p.leastTrip)), delay)
	p.jitter += (min((delay-p.last).Abs(), maxSpacing) - p.jitter) / 32
	p.last = delay
	onWire := p.spacing + maxQueue
	if p.limit.rate > 0 {
		onWire = time.Duration(float64(l.ackedBurst) / max(p.limit.capacity, p.limit.rate) * float64(time.Second))
	}
	queue, arrival := delay-p.base-onWire, l.ackedAt+delay
	// What was sent before a cut says nothing of its effect, nor a stall anything of a queue.
	if r.samples > 0 && l.ackedAt >= p.cut.at && now-r.began < maxRound {
		r.low, r.queue, r.samples = min(r.low, delay), min(r.queue, queue), r.samples+1
		if r.samples < minSamples || now-r.began < max(minRound, p.leastTrip) {
			return
		}
		p.judge(now, float64(r.delivered)/max(arrival-r.firstArrival, minRound/2).Seconds(), trip)
	}
	*r = round{began: now, firstArrival: arrival, low: math.MaxInt64, queue: math.MaxInt64, samples: 1}
}

// judge ends a round, in which some bytes a second were carried.
func (p *pace) judge(now time.Duration, carried float64, trip time.Duration) {
	p.refill(now)
	r, c, l := &p.round, &p.cut, &p.limit
	excess, rise := r.queue-p.jitter, r.low-p.lastLow
	sure := p.suspect || carried > lightLoad || l.rate > 0 && carried > l.rate*0.8
	p.flow, p.lastLow, p.suspect = max(carried, p.flow/2), r.low, excess > maxQueue
	switch {
	case !c.draining && p.suspect && sure:
		p.before, l.capacity, c.vain = *l, max(carried, minRate), 0
		p.cutBack(now, carried)
	case !c.draining && excess < maxQueue/2:
		p.grow(rise)
	case !c.draining:
	case excess < maxQueue/2:
		c.draining, l.rate = false, max(float64(l.capacity*headroom), minRate)
	case rise < -maxQueue/2:
		c.vain = 0
	default:
		if carried < l.capacity*(1+headroom)/2 { // A link that delivers as fast as ever is still working through a queue.
			c.vain++
		}
		if c.vain < maxVainCuts {
			p.cutBack(now, carried)
		} else {
			c.draining, p.base, p.leastTrip, p.limit = false, r.low, trip, p.before
		}
	}
}

func (p *pace) cutBack(now time.Duration, carried float64) {
	share := min(max(1-p.round.queue.Seconds()/drainTime.Seconds(), 0.5), headroom)
	p.limit.rate, p.limit.growth = max(float64(min(carried, p.limit.capacity)*share), minRate), minGrowth
	p.cut.at, p.cut.draining = now, true
}

// grow raises a narrow link's rate, unless the delay has risen since the last round.
func (p *pace) grow(rise time.Duration) {
	l := &p.limit
	if rise > p.jitter/2+time.Millisecond {
		return
	}
	l.rate += float64(l.rate * l.growth)
	if l.rate > l.capacity*pastCapacity || min(l.capacity, p.before.capacity) < max(l.capacity, p.before.capacity)*0.75 {
		l.growth = float64(l.growth * 1.5)
	}
	if l.growth >= 1 {
		*l = limit{}
	}
}
