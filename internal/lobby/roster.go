package lobby

import (
	"net/http"
	"net/netip"
)

// register adds a room to those that are open, unless that would break a limit.
func (l *Lobby) register(r *room) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.draining.Load() {
		return errDraining
	}
	if len(l.rooms) >= l.capacity {
		return serverFull("rooms", l.capacity)
	}
	switch rooms, bots := l.share(r.network); {
	case l.rooms[r.id] != nil:
		return errHasRoom
	case r.version != "": // It has moved here, which its creator did not ask for.
	case rooms >= maxRoomsEach:
		return refuse(http.StatusTooManyRequests, "too_many_rooms",
			"one address may have %d rooms open: join one, or wait for one to close", maxRoomsEach)
	case bots+r.bots() > maxBotsEach:
		return refuse(http.StatusTooManyRequests, "too_many_rooms",
			"the rooms of one address may have %d bots in all: ask for at most %d", maxBotsEach, maxBotsEach-bots)
	}
	if err := l.begin(); err != nil {
		return err
	}
	l.opened++
	r.number = l.opened
	l.rooms[r.id] = r
	return nil
}

// share counts the open rooms that an address made, and their bots. The caller holds mu.
func (l *Lobby) share(network netip.Prefix) (rooms, bots int) {
	for _, r := range l.rooms {
		if r.network == network {
			rooms, bots = rooms+1, bots+r.bots()
		}
	}
	return rooms, bots
}

// bots returns the most bots that the room can have this server run.
func (r *room) bots() int {
	if r.request.Hosted {
		return 0
	}
	return max(r.request.Bots, 0)
}

func (l *Lobby) botsLeft(g *guest) int {
	l.mu.Lock()
	defer l.mu.Unlock()
	_, bots := l.share(g.network)
	return maxBotsEach - bots
}

func (l *Lobby) unregister(r *room, reason string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, s := range r.everyone() {
		if s.guest.seat == s {
			s.guest.ended = reason
		}
		l.revoke(s)
	}
	r.seats, r.spectators = nil, nil
	if l.rooms[r.id] == r {
		delete(l.rooms, r.id)
		l.publish(r)
	}
}

func (l *Lobby) room(id string) (*room, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if r := l.rooms[id]; r != nil && r.occupied() {
		return r, nil
	}
	return nil, errNoRoom
}

// occupied is false for the moments in which a room is opening or closing. The
// caller holds Lobby.mu.
func (r *room) occupied() bool { return len(r.summary.Players) > 0 }
