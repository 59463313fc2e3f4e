package server

import (
	"math"
	"time"

	"github.com/sametick/sametick/internal/link"
	"github.com/sametick/sametick/internal/protocol"
	"github.com/sametick/sametick/internal/snapshot"
	"github.com/sametick/sametick/internal/wire"
)

const (
	// A packet of under worthwhile bytes is largely headers. A link that has no room for more is
	// sent fewer snapshots, down to sparseRate a second, before it is sent less in each.
	worthwhile, sparseRate = 128, 10
	// sparseInterval allows for a tick that runs a little early or late.
	sparseInterval = time.Second / sparseRate * 9 / 10
	// A link whose window is full is sent a packet after maxSilence, so that acks go on coming, and the least of
	// snapshots after maxLapse, so that its baselines stay within reach.
	maxSilence, maxLapse = 240 * time.Millisecond, 600 * time.Millisecond
)

// pacing fits what a client is sent to what its link carries.
type pacing struct {
	snapshotAt time.Duration // when it was last sent one
	delayed    bool
	delay      int64 // of the packet that it last acked, in milliseconds, plus the difference of the clocks
}

// plan decides whether a client gets the newest snapshot, and how much of it.
func (p *peer) plan(now time.Duration) {
	credit, due, since, wait := p.link.Credit(now), p.link.Due(now), now-p.snapshotAt, time.Duration(0)
	sparse := p.link.Rate() / sparseRate // what a narrow link carries of each of the fewest snapshots
	switch clogged := p.link.Window(now) == 0; {
	case clogged && !p.conn.Ordered(): // Its baselines are going stale, and even the least snapshot would soon name every entity.
		wait = math.MaxInt64
	case clogged:
		wait = maxLapse
	case credit < -sparse && due < link.RidingRoom/2: // Messages cannot be left out, so holding more of them back would only make them late.
		wait = maxSilence
	case credit < worthwhile:
		wait = sparseInterval
	}
	switch room := credit - min(due, credit/2); {
	case since < wait:
		p.sender.Afford(0, snapshot.MaxBytes)
	case since < sparseInterval: // What is rationed costs up to twice what it would if all went.
		p.sender.Afford(room, 2*sparse)
	case since < maxSilence && sparse > 0 && sparse < worthwhile && due < link.RidingRoom/2: // So little would be mostly headers.
		p.sender.Afford(room, link.MinBurst)
	default:
		p.sender.Afford(room, 0)
	}
}

// probe keeps acks coming from a client that is sent no snapshots.
func (p *peer) probe(now time.Duration) {
	if p.link.Quiet(now) >= maxSilence {
		p.sendEmpty(now, 0)
	}
}

// timeDelivery tells the link how long the packet took that some inputs came with an ack of.
func (p *peer) timeDelivery(now time.Duration, in *protocol.Inputs) {
	if in.Held == protocol.MaxHeld {
		return
	}
	p.timeRoundTrip(now - p.link.Acked() - in.Held)
	delay := in.Stamp - (p.link.Acked() + in.Held).Milliseconds()
	if p.delayed {
		delay = p.delay + wire.Wrap(delay-p.delay, protocol.CounterBits)
	}
	p.delayed, p.delay = true, delay
	p.link.Took(now, time.Duration(delay)*time.Millisecond)
}
