package lobby

import (
	"crypto/rand"
	"net/http"
	"time"

	"github.com/sametick/sametick/internal/api"
)

var errBadTicket = refuse(http.StatusNotFound, "no_seat",
	"that ticket has been used, has expired, or is not for a seat in that room on this server: ask for another")

// A ticket is the secret that lets one connection take a seat. A seat has at most one at a time.
type ticket struct {
	secret string
	until  time.Time
}

func (l *Lobby) ticketFor(s *seat) api.Ticket {
	ticket := api.Ticket{Room: l.summaryOf(s.room), Door: l.doorTo(s), Spectating: s.spectates, Servers: l.servers()}
	if ticket.Room.Hosted {
		ticket.Hosting = &api.Hosting{Peer: api.Peer(s.player), Opens: s.alone, ICE: l.ice, Name: s.guest.name}
	}
	return ticket
}

// doorTo gives a seat a new ticket, in place of any that it had.
func (l *Lobby) doorTo(s *seat) api.Door {
	secret := rand.Text()
	door := api.Door{Path: s.path() + "?room=" + s.room.id + "&ticket=" + secret, Certificates: []string{}}
	if l.node != nil {
		door.Server = l.address
	}
	if door.WebTransport = l.certificates != nil && !s.room.request.Hosted; door.WebTransport {
		door.Certificates = append(door.Certificates, l.certificates()...)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if !s.revoked {
		delete(l.tickets, s.ticket.secret)
		s.ticket, l.tickets[secret] = ticket{secret, time.Now().Add(api.TicketLife)}, s
	}
	return door
}

// path returns the one path at which the seat's tickets are taken.
func (s *seat) path() string {
	if s.room.request.Hosted {
		return meshPath
	}
	return playPath
}

// admit returns the seat that a request to connect has the ticket of, and counts a socket for its guest.
// The ticket stays good until it is redeemed, so that a page can open both transports with it and use one.
func (l *Lobby) admit(r *http.Request) (s *seat, redeem func() bool, err error) {
	query := r.URL.Query()
	secret := query.Get("ticket")
	l.mu.Lock()
	defer l.mu.Unlock()
	s = l.tickets[secret]
	if s == nil || s.room.id != query.Get("room") || time.Now().After(s.ticket.until) {
		return nil, nil, errBadTicket
	}
	if s.path() != r.URL.Path {
		return nil, nil, refuse(http.StatusBadRequest, "bad_request", "that ticket is for %s: connect to the path that came with it", s.path())
	}
	return s, func() bool {
		l.mu.Lock()
		defer l.mu.Unlock()
		_, unused := l.tickets[secret]
		delete(l.tickets, secret)
		return unused
	}, l.beginSocket(s.guest)
}
