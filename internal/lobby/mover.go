package lobby

import (
	"context"
	"errors"
	"maps"
	"time"

	"github.com/sametick/sametick/internal/directory"
)

const (
	// maxPlans bounds the rooms that have had notice and are yet to move, and so the handshakes that other servers get at once.
	maxPlans = 64

	// After a try that fails, a room waits for moveRetry, or for largeRetry if it was too
	// large to send. A server that did not answer is left alone for shunTime, and one that refused is by that room.
	moveRetry  = time.Second
	largeRetry = time.Minute
	shunTime   = 5 * time.Second

	// followTime is how long players may need to follow a move. For so long the room does not move
	// again, and the server that it left can be asked by those who had no directions.
	followTime = time.Second
)

// A mover sends a draining server's rooms away.
type mover struct {
	lobby  *Lobby
	plans  map[*room]plan
	waits  map[string]time.Time // by the id of a room or of a server, or by both
	needed time.Time            // until when someone may yet ask where a room has gone
}

// A plan is a move that a room's players have had notice of.
type plan struct {
	to   directory.Server
	due  time.Time
	told int
}

func newMover(l *Lobby) *mover {
	return &mover{lobby: l, plans: map[*room]plan{}, waits: map[string]time.Time{}}
}

// work does what can be done now for each room.
func (m *mover) work(ctx context.Context) {
	maps.DeleteFunc(m.plans, func(r *room, _ plan) bool { return r.ended.Err() != nil })
	for _, r := range m.lobby.allRooms() {
		if ctx.Err() != nil {
			return
		}
		if _, planned := m.plans[r]; !planned && len(m.plans) < maxPlans && !m.waiting(r.id) {
			m.plan(ctx, r)
		}
		if p, planned := m.plans[r]; planned && !time.Now().Before(p.due) {
			delete(m.plans, r)
			summary := m.lobby.summaryOf(r)
			if err := r.moveTo(p.to); err != nil {
				m.fail(r, p.to, err)
			} else {
				m.lobby.metrics.moves.With("out").Add(1)
				if p.told < len(summary.Players)+len(summary.Spectators) {
					m.needed = time.Now().Add(followTime)
				}
			}
		}
	}
}

func (m *mover) waiting(id string) bool { return time.Now().Before(m.waits[id]) }

func (m *mover) plan(ctx context.Context, r *room) {
	deadline, limited := ctx.Deadline()
	if time.Since(r.arrived) < followTime && (!limited || time.Until(deadline) > followTime) {
		return
	}
	to, found := m.destination(r)
	if !found {
		return
	}
	told, err := r.giveNotice(to)
	if err != nil {
		m.fail(r, to, err)
		return
	}
	notice := moveNotice * time.Duration(min(told, 1))
	if limited { // A longer pause is better than a match lost.
		rounds := time.Duration(len(m.lobby.allRooms())/maxPlans + 2)
		notice = min(notice, time.Until(deadline)/rounds)
	}
	m.plans[r] = plan{to, time.Now().Add(notice), told}
}

// destination returns the server that will have the most room for a room's game, once the moves that are planned are made.
func (m *mover) destination(r *room) (best directory.Server, found bool) {
	coming, most := map[string]int{}, 0
	for _, p := range m.plans {
		coming[p.to.ID]++
	}
	for _, s := range m.lobby.peers(r.request.Game) {
		if free := s.Capacity - s.Rooms - coming[s.ID]; free > most && !m.waiting(s.ID) && !m.waiting(r.id+s.ID) {
			best, most = s, free
		}
	}
	return best, most > 0
}

func (m *mover) fail(r *room, to directory.Server, err error) {
	if r.ended.Err() != nil {
		return
	}
	m.lobby.metrics.moves.With("failed").Add(1)
	if _, told := m.waits[r.id]; !told {
		r.log.Warn("the room could not move, and plays on here", "to", to.URL, "error", err)
	}
	m.waits[r.id] = time.Now().Add(moveRetry)
	switch _, refused := errors.AsType[*refusalError](err); {
	case errors.Is(err, directory.ErrTooLarge):
		m.waits[r.id] = time.Now().Add(largeRetry)
	case refused:
		m.waits[r.id+to.ID] = time.Now().Add(shunTime)
	default:
		m.waits[to.ID] = time.Now().Add(shunTime)
		// The other rooms that were to go there would each stand still for it in vain.
		maps.DeleteFunc(m.plans, func(_ *room, p plan) bool { return p.to.ID == to.ID })
	}
}
