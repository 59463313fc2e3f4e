package lobby

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"slices"
	"time"
)

// drainInterval is how often a draining lobby looks at what is left.
const drainInterval = 100 * time.Millisecond

var errDraining = refuse(http.StatusServiceUnavailable, "draining",
	"this server is about to stop, and opens no more rooms: try again in a moment")

// Ready reports whether the lobby takes new rooms, which it does until Drain or Close.
func (l *Lobby) Ready() bool { return !l.draining.Load() && l.ctx.Err() == nil }

// Drain has the lobby open no more rooms. In a cluster it moves each of its rooms, with the players, as soon as a server
// of the same build can take it. The rest play on. It returns nil once it has no rooms, or else ctx's error. Call Close afterwards.
func (l *Lobby) Drain(ctx context.Context) error {
	l.draining.Store(true)
	if l.node != nil {
		l.node.Drain()
	}
	for m := newMover(l); ; {
		if l.node != nil {
			m.work(ctx)
		}
		if len(l.allRooms()) == 0 && !time.Now().Before(m.needed) {
			return nil
		}
		select {
		case <-ctx.Done():
			if len(l.allRooms()) == 0 {
				return nil
			}
			return ctx.Err()
		case <-time.After(drainInterval):
		}
	}
}

// allRooms returns this server's rooms, in the order of their coming.
func (l *Lobby) allRooms() []*room {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.SortedFunc(maps.Values(l.rooms), func(a, b *room) int { return cmp.Compare(a.number, b.number) })
}
