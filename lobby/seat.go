package lobby

import (
	"crypto/rand"
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/server"
)

// A seat ties a guest to a player in a room. Its ticket is the secret that
// connects to it, for as long as it is held.
type seat struct {
	room   *room
	guest  *guest
	player sametick.Player
	ticket string
}

// join returns the seat that g has in the room, or a new one.
func (r *room) join(g *guest) (s *seat, err error) {
	err = r.do(func(now time.Duration) error {
		if i := slices.IndexFunc(r.seats, func(s *seat) bool { return s.guest == g }); i >= 0 {
			s = r.seats[i]
			return nil
		}
		s, err = r.reserve(now, g)
		return err
	})
	return s, err
}

func (r *room) reserve(now time.Duration, g *guest) (*seat, error) {
	player, err := r.server.Join(now, g.name)
	if errors.Is(err, server.ErrFull) {
		return nil, refuse(http.StatusConflict, "room_full",
			"that room is full (%d of %[1]d seats): pick another or make one", r.request.Seats)
	}
	if err != nil {
		return nil, err
	}
	s := &seat{room: r, guest: g, player: player, ticket: rand.Text()}
	r.seats = append(r.seats, s)

	l := r.lobby
	l.mu.Lock()
	defer l.mu.Unlock()
	g.seat, l.tickets[s.ticket] = s, s
	l.publish(r)
	return s, nil
}

// vacated is how the server says that a person's seat is free, whatever the cause.
func (r *room) vacated(player sametick.Player) {
	i := slices.IndexFunc(r.seats, func(s *seat) bool { return s.player == player })
	if i < 0 {
		return
	}
	l := r.lobby
	l.mu.Lock()
	defer l.mu.Unlock()
	l.revoke(r.seats[i])
	r.seats = slices.Delete(r.seats, i, i+1)
	l.publish(r)
}

// revoke forgets a seat. The caller holds mu.
func (l *Lobby) revoke(s *seat) {
	delete(l.tickets, s.ticket)
	if s.guest.seat == s {
		s.guest.seat = nil
	}
}

// do is like room.do, for a seat that is still held: once it is not, its player
// may be someone else.
func (s *seat) do(f func(now time.Duration) error) error {
	return s.room.do(func(now time.Duration) error {
		if !slices.Contains(s.room.seats, s) {
			return errNoSeat
		}
		return f(now)
	})
}

// leave frees the seat, if there is one and it is still held.
func (s *seat) leave() {
	if s == nil {
		return
	}
	_ = s.do(func(now time.Duration) error {
		s.room.server.Leave(now, s.player)
		return nil
	})
}

func (l *Lobby) seatOf(g *guest) *seat {
	l.mu.Lock()
	defer l.mu.Unlock()
	return g.seat
}

func (l *Lobby) ticketFor(s *seat) api.Ticket {
	certificates := []string{}
	if l.certificates != nil {
		certificates = append(certificates, l.certificates()...)
	}
	return api.Ticket{Room: l.summaryOf(s.room), Path: "/api/play?ticket=" + s.ticket, Certificates: certificates}
}
