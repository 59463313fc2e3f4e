package netsim

import (
	"math/rand/v2"
	"slices"
	"time"

	"github.com/sametick/sametick/internal/simoption"
)

const (
	// maxDelay bounds a simulated delay. A connection with more is dropped before it is made.
	maxDelay = 10 * time.Second
	// maxBurst is many seconds of packets. A longer blackout is a trace's to make.
	maxBurst = 1000
	// maxQueue is how long a packet may wait for bandwidth before it is dropped.
	maxQueue = 250 * time.Millisecond
	// socketBuffer is how many bytes an ordered connection keeps, however long they wait, before it refuses more.
	socketBuffer = 128 << 10
)

// A Network describes the path between a client and the server. The zero value is perfect.
type Network struct {
	// RTT is split evenly between the directions.
	RTT time.Duration
	// Jitter adds up to this much to each packet's delay, or takes it away, so that
	// packets overtake each other.
	Jitter time.Duration
	// Loss is the share of packets dropped, each way.
	Loss float64
	// Burst is how many packets are lost in a row, on average. At 1 or less, each is lost by itself.
	Burst float64
	// Duplicates is the share of packets that arrive twice, each way.
	Duplicates float64
	// Bandwidth is in bytes a second each way, behind a queue of 250 ms, or of 128 kB if the path is ordered. Zero is no limit.
	Bandwidth int
	// Trace, if set, replaces RTT and Loss.
	Trace *Trace
	// Ordered makes the path behave as a WebSocket does: a lost packet comes a round
	// trip late, and holds up those behind it.
	Ordered bool
}

func (n Network) check() error {
	switch {
	case n.RTT < 0 || n.RTT > maxDelay:
		return simoption.Refuse("RTT", "the round trip cannot be %v: use 0 to %v", n.RTT, maxDelay)
	case n.Jitter < 0 || n.Jitter > maxDelay:
		return simoption.Refuse("Jitter", "the jitter cannot be %v: use 0 to %v", n.Jitter, maxDelay)
	case !(n.Loss >= 0 && n.Loss <= 1):
		return simoption.Refuse("Loss", "the loss cannot be %v: use a share from 0 to 1, such as 0.05", n.Loss)
	case !(n.Burst >= 0 && n.Burst <= maxBurst):
		return simoption.Refuse("Burst", "a burst of loss cannot be %v packets long: use 0 to %d", n.Burst, maxBurst)
	case !(n.Duplicates >= 0 && n.Duplicates <= 1):
		return simoption.Refuse("Duplicates", "the duplicates cannot be %v: use a share from 0 to 1, such as 0.05", n.Duplicates)
	case n.Bandwidth < 0:
		return simoption.Refuse("Bandwidth", "the bandwidth cannot be %d: use bytes a second, or 0 for no limit", n.Bandwidth)
	}
	return nil
}

// A Link is the path of one client, for a test to interfere with.
type Link struct {
	match    *Match
	network  Network
	random   *rand.Rand
	up, down lane
	watch    func(packet []byte)
}

// A lane is one direction of a link.
type lane struct {
	drop      func() bool
	busyUntil time.Duration
	last      time.Duration // when the last packet arrives
	losing    bool          // the last packet was lost
	waits     waits
}

// waits sums up how long packets have queued for bandwidth.
type waits struct {
	packets int
	total   time.Duration
}

func (w *waits) add(more waits) { w.packets, w.total = w.packets+more.packets, w.total+more.total }

func (w *waits) meanMs() float64 { return ratio(w.total.Seconds()*1000, w.packets) }

func (l *lane) cut() bool { return l.drop != nil && l.drop() }

// Set changes the network from now on. Whether it is ordered cannot change.
func (l *Link) Set(n Network) {
	if err := n.check(); err != nil {
		l.match.fail(err)
	}
	n.Ordered = l.network.Ordered
	l.network = n
}

// DropWhile loses every packet, either way, that is sent while when returns true.
// Nil ends that. An ordered link refuses such packets, as a full socket does.
func (l *Link) DropWhile(when func() bool) { l.up.drop, l.down.drop = when, when }

// Watch has see called with each packet that the client receives from now on, as one who
// reads the player's traffic would get it. See may keep the packet but not change it.
func (l *Link) Watch(see func(packet []byte)) { l.watch = see }

// carry returns when a packet sent now arrives, if it does.
func (l *Link) carry(way *lane, size int) (arrival time.Duration, ok bool) {
	now, n := l.match.now, l.network
	if way.cut() {
		return 0, false
	}
	arrival = now
	if n.Bandwidth > 0 {
		wait, most := max(way.busyUntil-now, 0), maxQueue
		if n.Ordered {
			most = n.timeFor(socketBuffer)
		}
		if wait > most {
			return 0, false
		}
		way.waits.add(waits{1, wait})
		way.busyUntil = now + wait + n.timeFor(size)
		arrival = way.busyUntil
	}
	delay, loss := n.RTT/2, n.Loss
	if n.Trace != nil {
		delay, loss = n.Trace.at(now)
	}
	arrival += max(delay+l.jitter()-n.Jitter, 0)
	lost := l.random.Float64() < chanceOfLoss(loss, n.Burst, way.losing)
	way.losing = lost
	if !n.Ordered {
		return arrival, !lost
	}
	if lost {
		arrival += 2 * delay
	}
	way.last = max(way.last, arrival)
	return way.last, true
}

func (n Network) timeFor(bytes int) time.Duration {
	return time.Duration(bytes) * time.Second / time.Duration(n.Bandwidth)
}

// jitter returns up to twice the network's jitter.
func (l *Link) jitter() time.Duration {
	return time.Duration(l.random.Int64N(int64(2*l.network.Jitter) + 1))
}

// chanceOfLoss returns how likely a packet is to be lost, given the fate of the last, for bursts of a mean length to add up to a share.
func chanceOfLoss(share, burst float64, losing bool) float64 {
	switch {
	case burst <= 1/(1-share): // Chance alone makes them that long.
		return share
	case losing:
		return 1 - 1/burst
	}
	return share / (1 - share) / burst
}

// A conn is one end of one connection over a link.
type conn struct {
	link    *Link
	way     *lane
	deliver func(packet []byte)
}

func (c *conn) Send(packet []byte) bool {
	l := c.link
	arrival, ok := l.carry(c.way, len(packet))
	if ok {
		packet = slices.Clone(packet)
		deliver := func() { c.deliver(packet) }
		l.match.at(arrival, deliver)
		if n := l.network; n.Duplicates > 0 && !n.Ordered && l.random.Float64() < n.Duplicates {
			l.match.at(arrival+l.jitter(), deliver)
		}
	}
	return ok || !c.Ordered()
}

func (c *conn) Ordered() bool { return c.link.network.Ordered }

// Close says nothing to the other end, as when a path dies.
func (c *conn) Close() {}

// heldUntil returns a way to deliver packets to a machine that keeps them, in order, while it is not running.
func (m *Match) heldUntil(wakes *time.Duration, deliver func(packet []byte)) func(packet []byte) {
	var held [][]byte
	var release func()
	release = func() {
		if m.now < *wakes {
			m.at(*wakes, release)
			return
		}
		for _, packet := range held {
			deliver(packet)
		}
		held = held[:0]
	}
	return func(packet []byte) {
		if held = append(held, packet); len(held) == 1 {
			release()
		}
	}
}
