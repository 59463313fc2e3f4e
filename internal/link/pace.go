package link

import "time"

const (
	// A narrow link can save up what it carries in burstTime.
	burstTime = 120 * time.Millisecond
	// MinBurst is how many bytes it can save up however little it carries: enough for all of a small room.
	MinBurst = 256
	// Any link may have minWindow bytes unacked, and what it has lately carried in two round
	// trips and ackWait. That bounds what piles up in a socket before a cut, or in one that has stopped.
	minWindow = 6000
	ackWait   = 400 * time.Millisecond
	// maxSpacing is the most time that a packet is thought to take on the wire.
	maxSpacing = 250 * time.Millisecond
)

// A pace holds what a link sends to what its gauge says that it carries.
type pace struct {
	gauge
	credit         float64       // bytes
	filled, leaked time.Duration // when the credit last grew, and when unacked bytes were last written off
	spacing        time.Duration // between the moments at which packets leave, smoothed
}

func bytesIn(d time.Duration, rate float64) float64 { return float64(rate * d.Seconds()) }

func (p *pace) refill(now time.Duration) {
	most := max(bytesIn(max(burstTime, p.spacing), p.limit.rate), MinBurst)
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
	p := &l.pace
	onWire := p.spacing + maxQueue // A link that has shown no queue yet gets the benefit of the doubt.
	if p.limit.rate > 0 {
		onWire = time.Duration(float64(l.ackedBurst) / max(p.limit.capacity, p.limit.rate) * float64(time.Second))
	}
	p.refill(now)
	p.take(now, l.ackedAt, delay, onWire)
}
