package lobby

import (
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/server"
)

// A seat ties a guest to a player in a room.
type seat struct {
	room      *room
	guest     *guest
	player    sametick.Player
	taken     time.Time // by the clock of whichever server gave it
	packets   allowance // outlasts a connection, so that making another does not refill it
	alone     bool      // nobody else held a seat when the guest last asked for this one; guarded by guest.moving
	spectates bool      // it is only a place to watch from
}

// join returns the seat that g has in the room, or a new one.
func (r *room) join(g *guest) (s *seat, err error) {
	err = r.ask(func(now time.Duration) error {
		if i := slices.IndexFunc(r.seats, func(s *seat) bool { return s.guest == g }); i >= 0 {
			s = r.seats[i]
			s.alone = len(r.seats) == 1
			return nil
		}
		if err := r.barred(now, g); err != nil {
			return err
		}
		s, err = r.reserve(now, g)
		return err
	})
	return s, err
}

func (r *room) reserve(now time.Duration, g *guest) (*seat, error) {
	player, err := r.seatPlayer(now, g)
	if errors.Is(err, server.ErrFull) {
		return nil, refuse(http.StatusConflict, "room_full",
			"that room is full (%d of %[1]d seats): pick another or make one", r.request.Seats)
	}
	if err != nil {
		return nil, err
	}
	s := &seat{room: r, guest: g, player: player, alone: len(r.seats) == 0}
	r.seats = append(r.seats, s)
	r.issue(s)
	return s, nil
}

// issue makes a seat its guest's, unless it has moved here and the guest has taken another since. Call leaveSpare afterwards.
func (r *room) issue(s *seat) {
	s.packets = packetPace.allowance()
	l, g := r.lobby, s.guest
	l.mu.Lock()
	defer l.mu.Unlock()
	spare := g.seat
	if s.taken.IsZero() {
		s.taken = time.Now()
	} else if spare != nil && spare.taken.After(s.taken) {
		spare = s
	}
	if spare != nil {
		g.spare = append(g.spare, spare)
	}
	if spare != s {
		g.seat, g.ended, g.satHere, g.movedTo = s, "", true, ""
	}
	l.publish(r)
}

// leaveSpare frees all of a guest's seats but the one. The caller holds no room's lock.
func (l *Lobby) leaveSpare(g *guest) {
	l.mu.Lock()
	spare := g.spare
	g.spare = nil
	l.mu.Unlock()
	for _, s := range spare {
		_ = s.leave() // If its room has just moved, settle frees it there.
	}
}

// vacated is how the keeper says that a person's seat is free, whatever the cause.
func (r *room) vacated(player sametick.Player) {
	all, isGone := r.everyone(), func(s *seat) bool { return s.player == player }
	i := slices.IndexFunc(all, isGone)
	if i < 0 {
		return
	}
	l := r.lobby
	l.mu.Lock()
	defer l.mu.Unlock()
	l.revoke(all[i])
	r.seats, r.spectators = slices.DeleteFunc(r.seats, isGone), slices.DeleteFunc(r.spectators, isGone)
	l.publish(r)
}

// revoke forgets a seat. The caller holds mu.
func (l *Lobby) revoke(s *seat) {
	if s.guest.seat == s {
		l.guests.void(s.guest)
		s.guest.seat = nil
	}
}

// do is like room.do, for a seat that is still held: once it is not, its player
// may be someone else.
func (s *seat) do(f func(now time.Duration) error) error {
	return s.room.do(func(now time.Duration) error {
		if !slices.Contains(s.room.seats, s) && !slices.Contains(s.room.spectators, s) {
			return errNoSeat
		}
		return f(now)
	})
}

// leave frees the seat, if there is one and it is still held. A room that is stuck
// learns of that when it can, and the guest is free meanwhile. It fails only if the room has just moved, seat and all.
func (s *seat) leave() (moved error) {
	if s == nil {
		return nil
	}
	answer := s.room.await(func() error {
		return s.do(func(now time.Duration) error {
			s.room.keeper.Leave(now, s.player)
			return nil
		})
	})
	if len(answer) > 0 {
		if away, ok := errors.AsType[*elsewhereError](<-answer); ok {
			moved = away
		}
	}
	l := s.room.lobby
	l.mu.Lock()
	defer l.mu.Unlock()
	l.revoke(s)
	return moved
}

func (l *Lobby) seatOf(g *guest) *seat {
	l.mu.Lock()
	defer l.mu.Unlock()
	return g.seat
}
