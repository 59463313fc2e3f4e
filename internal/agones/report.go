package agones

import (
	"context"
	"time"

	"github.com/sametick/sametick/internal/wait"
)

const (
	roomsCounter, playersCounter = "rooms", "players"

	// DrainLabel asks a server to drain, if its value is "true". A Fleet's allocationOverflow can set it.
	DrainLabel = "sametick/drain"

	// glance is how often the lobby is looked at for a first room.
	glance = 100 * time.Millisecond

	// linger is how long an empty server stays Allocated. It spares Kubernetes a write for every
	// room on a quiet server, and gives a player time to arrive if a matchmaker did the allocating.
	linger = 30 * time.Second
)

// The states of a GameServer that decide what to ask for.
const (
	starting, scheduled = "Starting", "Scheduled"
	requestReady, ready = "RequestReady", "Ready"
	reserved, allocated = "Reserved", "Allocated"
)

// A Lobby is what is reported on. Neither method may wait.
type Lobby interface {
	Occupancy() (rooms, players int)
	Ready() bool
}

// A reporter compares what Agones holds with what is so, and asks again for as long as they
// differ. The sidecar only queues a change, and loses its queue if it is restarted.
type reporter struct {
	*Sidecar
	lobby    Lobby
	maxRooms int

	state   string    // as last seen, or asked for
	asked   time.Time // when a change of it last was
	refused bool      // one has failed since the last beat
	wanted  time.Time // when the server last had a room, or was not Allocated
}

// Report says that a lobby is serving, and keeps the GameServer's state and counters true to it until ctx is done.
// It calls drain whenever it sees [DrainLabel].
func (s *Sidecar) Report(ctx context.Context, lobby Lobby, maxRooms int, drain func()) {
	r := &reporter{Sidecar: s, lobby: lobby, maxRooms: maxRooms, state: scheduled}
	var looked time.Time
	for ok := true; ok; ok = wait.For(ctx, glance) {
		if r.setState(ctx); time.Since(looked) < beat {
			continue
		}
		looked, r.refused = time.Now(), false
		g, answered := s.gameServer(ctx)
		if !answered {
			continue
		}
		if g.Meta.Labels[DrainLabel] == "true" {
			drain()
		}
		// A change that was just asked for may not show yet.
		if time.Since(r.asked) >= beat {
			r.state = g.Status.State
		}
		r.setCounters(ctx)
	}
}

func (r *reporter) setState(ctx context.Context) {
	rooms, _ := r.lobby.Occupancy()
	if rooms > 0 || r.state != allocated {
		r.wanted = time.Now()
	}
	var path, next string
	switch {
	case r.refused:
		return
	case rooms > 0 && (r.state == requestReady || r.state == ready || r.state == reserved):
		path, next = "/allocate", allocated
	case r.lobby.Ready() && (r.state == starting || r.state == scheduled || time.Since(r.wanted) >= linger):
		path, next = "/ready", ready
	default:
		return
	}
	if r.refused = !r.post(ctx, path); !r.refused {
		r.state, r.asked = next, time.Now()
	}
}

func (r *reporter) setCounters(ctx context.Context) {
	rooms, players := r.lobby.Occupancy()
	places := r.maxRooms
	if !r.lobby.Ready() { // The autoscaler then makes up for those that are going.
		places = 0
	}
	if held, ok := r.counter(ctx, roomsCounter); ok {
		r.correct(ctx, roomsCounter, held, counter{int64(rooms), int64(places)})
	}
	// Only rooms limit players, so their capacity is left as it was declared, if it is enough.
	if held, ok := r.counter(ctx, playersCounter); ok {
		r.correct(ctx, playersCounter, held, counter{int64(players), held.Capacity})
	}
}

// correct sets the capacity first, since the sidecar refuses a count above it.
func (r *reporter) correct(ctx context.Context, name string, held, want counter) {
	capacity := max(want.Capacity, want.Count)
	if (held.Capacity == capacity || r.setCounter(ctx, name, "capacity", capacity)) && held.Count != want.Count {
		r.setCounter(ctx, name, "count", want.Count)
	}
}
