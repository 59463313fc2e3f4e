package lobby

import (
	"crypto/rand"
	"net/http"
	"time"

	"github.com/sametick/sametick/internal/api"
)

var errBadTicket = refuse(http.StatusNotFound, "no_seat",
	"that ticket has been used, has expired, or is not for a seat in that room on this server: ask for another")

// A ticket lets one connection take its guest's seat in one room. A guest has at most one at a time.
type ticket struct {
	api.Door
	secret     string
	guest      *guest
	room, path string
	until      time.Time
	early      bool // it was given before the room had moved here
}

// seat returns nil unless the ticket's guest has a seat in its room. The caller holds Lobby.mu.
func (t *ticket) seat() *seat {
	if s := t.guest.seat; s != nil && s.room.id == t.room {
		return s
	}
	return nil
}

func (l *Lobby) ticketFor(s *seat) api.Ticket {
	ticket := api.Ticket{Room: l.summaryOf(s.room), Door: l.doorTo(s), Spectating: s.spectates, Servers: l.servers()}
	if ticket.Room.Hosted {
		ticket.Hosting = &api.Hosting{Peer: api.Peer(s.player), Opens: s.alone, ICE: l.ice, Name: s.guest.name}
	}
	return ticket
}

func (l *Lobby) doorTo(s *seat) api.Door {
	t := &ticket{guest: s.guest, room: s.room.id, path: PlayPath}
	if s.room.request.Hosted {
		t.path = meshPath
	}
	return l.hand(t)
}

// hand completes a ticket, and gives it to its guest in place of any other.
func (l *Lobby) hand(t *ticket) api.Door {
	t.secret, t.until = rand.Text(), time.Now().Add(api.TicketLife)
	t.Path, t.Certificates = t.path+"?room="+t.room+"&ticket="+t.secret, []string{}
	if l.node != nil {
		t.Server = l.address
	}
	if t.WebTransport = l.certificates != nil && t.path == PlayPath; t.WebTransport {
		t.Certificates = append(t.Certificates, l.certificates()...)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.guests.void(t.guest); l.guests.present(t.guest) {
		t.guest.ticket, l.guests.tickets[t.secret] = t, t
	}
	return t.Door
}

// void ends a guest's ticket, if it has one.
func (r *register) void(g *guest) {
	if g.ticket != nil {
		delete(r.tickets, g.ticket.secret)
		g.ticket = nil
	}
}

// admit returns the ticket of a request to connect, and its seat unless that is yet to come. It counts a socket
// for its guest. The ticket stays good until it is redeemed, so that a page can open both transports with it and use one.
func (l *Lobby) admit(r *http.Request) (*ticket, *seat, error) {
	query := r.URL.Query()
	l.mu.Lock()
	defer l.mu.Unlock()
	t := l.guests.tickets[query.Get("ticket")]
	if t == nil || t.room != query.Get("room") || time.Now().After(t.until) || t.seat() == nil && !t.early {
		return nil, nil, errBadTicket
	}
	if t.path != r.URL.Path {
		return nil, nil, refuse(http.StatusBadRequest, "bad_request", "that ticket is for %s: connect to the path that came with it", t.path)
	}
	return t, t.seat(), l.beginSocket(t.guest)
}

// redeem spends a ticket and returns its seat, or nil if it has none or is spent.
func (l *Lobby) redeem(t *ticket) *seat {
	l.mu.Lock()
	defer l.mu.Unlock()
	if t.guest.ticket != t {
		return nil
	}
	l.guests.void(t.guest)
	return t.seat()
}
