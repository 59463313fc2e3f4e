package directory

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/sametick/sametick/internal/api"
)

// A Server is what a server says of itself.
type Server struct {
	ID       string            `json:"-"`
	URL      string            `json:"url"`
	Build    string            `json:"build"`
	Games    map[string]uint64 `json:"games"`    // the hash of each one's schema
	Capacity int               `json:"capacity"` // in rooms
	Draining bool              `json:"-"`

	// These are counted by whoever lists it.
	Rooms, Players int `json:"-"`
}

// A Room is an entry of the directory.
type Room struct {
	api.Room
	Server string    `json:"-"`
	Opened time.Time `json:"opened"`
	// Version settles which server has a room that two claim, after a move whose reply was lost: the one that sorts last.
	Version string `json:"version,omitempty"`
}

// holdings are one server's entries.
type holdings struct {
	Server
	rooms  map[string]Room
	number uint64 // of its last beat
	sent   time.Duration
	heard  time.Time
}

// ErrUnknown means that no server that is running has what was looked for.
var ErrUnknown = errors.New("no server has it")

// Put lists a room of this server, or changes its entry.
func (n *Node) Put(room Room) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.own.rooms[room.ID] = room
	n.noteChange(room.ID)
}

// Drop takes a room of this server off the list.
func (n *Node) Drop(id string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	delete(n.own.rooms, id)
	n.noteChange(id)
}

// noteChange keeps nothing while the store is down, since a session begins by telling everything.
func (n *Node) noteChange(id string) {
	if n.Up() {
		n.untold.urgent, n.untold.rooms[id] = true, true
	}
}

// Drain tells the others to send this server no more rooms.
func (n *Node) Drain() {
	n.mu.Lock()
	n.own.Draining, n.untold.urgent = true, true
	n.mu.Unlock()
	n.Tell()
}

// Servers lists the servers, this one included: first those with the most free rooms, and of those the one with
// the fewest players. Every server that has heard the same news has them in the same order.
func (n *Node) Servers() []Server {
	n.mu.Lock()
	defer n.mu.Unlock()
	var servers []Server
	for _, h := range append(slices.Collect(maps.Values(n.others)), &n.own) {
		server := h.Server
		server.Rooms = len(h.rooms)
		for _, room := range h.rooms {
			server.Players += len(room.Players)
		}
		servers = append(servers, server)
	}
	slices.SortFunc(servers, func(a, b Server) int {
		return cmp.Or(cmp.Compare(b.Capacity-b.Rooms, a.Capacity-a.Rooms), cmp.Compare(a.Players, b.Players), cmp.Compare(a.ID, b.ID))
	})
	return servers
}

// Rooms returns the rooms that other servers have and this one has not, in no order.
func (n *Node) Rooms() []Room {
	n.mu.Lock()
	defer n.mu.Unlock()
	newest := map[string]Room{}
	for _, other := range n.others {
		for id, room := range other.rooms {
			if rival, listed := newest[id]; !listed || room.Version > rival.Version {
				newest[id] = room
			}
		}
	}
	for id := range n.own.rooms {
		delete(newest, id)
	}
	return slices.Collect(maps.Values(newest))
}

// FindRoom returns another server's room, or else ErrUnknown or ErrDown.
func (n *Node) FindRoom(ctx context.Context, id string) (found Room, err error) {
	err = n.await(ctx, func() bool {
		for _, other := range n.others {
			if room, held := other.rooms[id]; held && (found.ID == "" || room.Version > found.Version) {
				found = room
			}
		}
		return found.ID != ""
	})
	return found, err
}

// FindServer returns nil if another server is running, or else ErrUnknown or ErrDown.
func (n *Node) FindServer(ctx context.Context, id string) error {
	return n.await(ctx, func() bool { return n.others[id] != nil })
}

// await gives ErrUnknown only once it is sure. News may be on its way, and after an outage each server comes back in its own time.
func (n *Node) await(ctx context.Context, found func() bool) error {
	for caughtUp := false; ; {
		n.mu.Lock()
		there, changed, s := found(), n.changed, n.live()
		n.mu.Unlock()
		switch {
		case there:
			return nil
		case s == nil:
			return ErrDown
		case caughtUp:
			return ErrUnknown
		case time.Since(s.began) >= silenceLimit:
			if caughtUp = n.catchUp(ctx) == nil; !caughtUp {
				return ErrDown
			}
			continue
		}
		select {
		case <-changed:
		case <-time.After(time.Until(s.began.Add(silenceLimit))):
		case <-ctx.Done():
			return ErrDown
		}
	}
}

// Settled reports whether the store has been in reach for long enough that all servers have put back what it lost.
func (n *Node) Settled() bool {
	s := n.live()
	return s != nil && time.Since(s.began) >= silenceLimit
}
