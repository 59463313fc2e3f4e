package lobby

import (
	"context"
	"net/http"
	"time"
)

// drainInterval is how often a draining lobby looks at what is left.
const drainInterval = 100 * time.Millisecond

var errDraining = refuse(http.StatusServiceUnavailable, "draining",
	"this server is about to stop, and opens no more rooms: try again in a moment")

// Ready reports whether the lobby takes new rooms, which it does until Drain or Close.
func (l *Lobby) Ready() bool { return !l.draining.Load() && l.ctx.Err() == nil }

// Drain has the lobby open no more rooms, and returns nil once it has none, or else ctx's error.
// Call Close afterwards.
func (l *Lobby) Drain(ctx context.Context) error {
	l.draining.Store(true)
	for l.countRooms() > 0 {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(drainInterval):
		}
	}
	return nil
}

func (l *Lobby) countRooms() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.rooms)
}
