package lobby

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"net/http"
	"slices"
	"time"

	"github.com/sametick/sametick/internal/directory"
)

const (
	// drainInterval is how often a draining lobby looks at what is left.
	drainInterval = 100 * time.Millisecond

	// Each try at a move stops the room for a moment. After one that fails the room waits for
	// moveRetry, and a server that did not answer is left alone for shunTime.
	moveRetry = time.Second
	shunTime  = 5 * time.Second
)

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
	m := mover{waits: map[string]time.Time{}}
	for {
		for _, r := range l.allRooms() {
			if l.node != nil && ctx.Err() == nil {
				m.try(r)
			}
		}
		if len(l.allRooms()) == 0 {
			return nil
		}
		select {
		case <-ctx.Done():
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

// A mover sends rooms away one at a time, so that each goes where there is most room by then.
type mover struct {
	waits map[string]time.Time // by the id of a room or of a server
}

func (m *mover) waiting(id string) bool { return time.Now().Before(m.waits[id]) }

func (m *mover) try(r *room) {
	l := r.lobby
	if m.waiting(r.id) {
		return
	}
	to, found := l.destination(r.request.Game, m.waiting)
	if !found {
		return
	}
	err := r.moveTo(to)
	switch {
	case err == nil:
		l.metrics.moves.With("out").Add(1)
		return
	case r.ended.Err() != nil:
		return
	}
	l.metrics.moves.With("failed").Add(1)
	if _, told := m.waits[r.id]; !told {
		r.log.Warn("the room could not move, and plays on here", "to", to.URL, "error", err)
	}
	m.waits[r.id] = time.Now().Add(moveRetry)
	if _, refused := errors.AsType[*refusalError](err); errors.Is(err, directory.ErrTooLarge) {
		m.waits[r.id] = time.Now().Add(time.Minute)
	} else if !refused {
		m.waits[to.ID] = time.Now().Add(shunTime)
	}
}
