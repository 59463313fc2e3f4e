package lobby

import (
	"maps"
	"math"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/sametick/sametick/internal/transport"
)

const (
	// maxBody is many times the longest honest request, a room with its settings.
	maxBody = 16 << 10

	// MaxRooms is the most that Config.MaxRooms can be.
	MaxRooms = 1000

	// With it, maxNames and maxWatchers bound a lobby's memory. They are well above
	// what one machine has the processors for.
	maxNames    = 20_000
	maxWatchers = 5000

	// maxBots bounds what one request can make the server compute: each bot is a
	// whole client.
	maxBots = 32

	// maxRoomsEach and maxBotsEach keep one address from taking a whole server. They
	// count the open rooms that it made, and the bots that it asked for in those that run here.
	maxRoomsEach = 250
	maxBotsEach  = 250

	// maxHostedSeats is about what one browser and a home's uplink can serve.
	maxHostedSeats = 32

	// maxSockets lets one name watch the list and race two transports while its
	// dropped connections are still timing out.
	maxSockets = 8

	// firstPacketLimit is how long a connection may stay silent after it opens.
	firstPacketLimit = 10 * time.Second

	// sweepInterval spaces out the scans that forget lapsed names and quiet addresses.
	sweepInterval = time.Second
)

// A pace is a rate limit: a burst at once, and then so many a second.
type pace struct {
	what      string
	burst     int
	perSecond rate.Limit
}

var (
	// One address may be a school, or a load test that fills the largest room at once.
	requestPace = pace{"requests from this address", 6000, 200}
	namePace    = pace{"new names from this address", 1200, 20}
	roomPace    = pace{"new rooms from this address", 100, 2}

	// These answers can be a megabyte long. A page is about ten files, which a browser keeps.
	listPace = pace{"lists of rooms for this address", 1200, 20}
	filePace = pace{"files for this address", 3000, 30}

	// seatPace and socketPace are per name. Every join is seen by a whole room, and so is
	// every connection, which is then sent the whole world. A page opens two at each try.
	seatPace   = pace{"joins", 20, 2}
	socketPace = pace{"new connections", 40, 4}

	// controlPace is per socket of a watcher or a member, whose browser only answers the lobby's pings.
	controlPace = pace{"pings and pongs", 20, 2}

	// packetPace is per seat: four times the highest tick rate, with a burst
	// for what piles up behind a stalled link.
	packetPace = pace{"packets", 3000, 1000}

	// textPace is per member of a hosted room: a handshake of a dozen messages with
	// everyone else at once.
	textPace = pace{"handshake messages", 600, 50}

	// meshPace is per member too. It is twice what the relay carries for a whole room,
	// so only a flood reaches it.
	meshPace = pace{"relayed packets", 16_000, 8000}

	// pairRelay is for one member to one other: a game's packets, and a checkpoint now and then.
	pairRelay = relayPace{pace{"packets", 600, 200}, pace{"bytes", 384_000, 96_000}}

	// roomRelay is what a hosted room may cost the server: about a full one with everyone relayed.
	roomRelay = relayPace{pace{"packets", 8000, 4000}, pace{"bytes", 2_000_000, 1_000_000}}

	// serverRelay is ten such rooms, or 80 Mbit/s.
	serverRelay = relayPace{pace{"packets", 80_000, 40_000}, pace{"bytes", 20_000_000, 10_000_000}}

	// Signals are counted apart, since the direct paths that they open are what relieves a full relay.
	roomSignals   = relayPace{pace{"signals", 4000, 200}, pace{"bytes", 2_000_000, 100_000}}
	serverSignals = relayPace{pace{"signals", 80_000, 4000}, pace{"bytes", 40_000_000, 2_000_000}}
)

// An allowance is what is left of a pace.
type allowance struct {
	pace
	limiter *rate.Limiter
}

func (p pace) allowance() allowance { return allowance{p, rate.NewLimiter(p.perSecond, p.burst)} }

func (a allowance) spend() error {
	if a.limiter.Allow() {
		return nil
	}
	refusal := refuse(http.StatusTooManyRequests, "slow_down",
		"too many %s: the limit is %d at once and then %v a second, so wait a moment", a.what, a.burst, a.perSecond)
	refusal.retryAfter = int(math.Ceil(1 / float64(a.perSecond)))
	return refusal
}

// An addressBook holds the allowances of the addresses that were active lately.
type addressBook struct {
	mu         sync.Mutex
	allowances map[addressKey]allowance
	swept      time.Time
}

type addressKey struct {
	network netip.Prefix
	pace    pace
}

func (b *addressBook) spend(r *http.Request, p pace) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.allowances == nil {
		b.allowances = map[addressKey]allowance{}
	}
	if time.Since(b.swept) >= sweepInterval {
		b.swept = time.Now()
		maps.DeleteFunc(b.allowances, func(_ addressKey, a allowance) bool { return a.limiter.Tokens() >= float64(a.burst) })
	}
	key := addressKey{transport.NetworkOf(r.RemoteAddr), p}
	if _, known := b.allowances[key]; !known {
		b.allowances[key] = p.allowance()
	}
	return b.allowances[key].spend()
}
