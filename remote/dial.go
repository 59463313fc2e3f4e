package remote

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"slices"
	"time"

	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/server"
	"github.com/sametick/sametick/transport"
)

// A Transport is a way of connecting to a seat.
type Transport string

// The transports.
const (
	Automatic    Transport = "" // WebTransport if it answers within a second, and otherwise WebSocket
	WebSocket    Transport = "websocket"
	WebTransport Transport = "webtransport"
)

const (
	// dialLimit is long enough for a handshake that loses several packets in a row.
	dialLimit = 8 * time.Second

	// headStart is how long Automatic waits for WebTransport. Dropped UDP gives no
	// error, only silence.
	headStart = time.Second

	// redialPause spaces out attempts to return to a seat.
	redialPause = 250 * time.Millisecond
)

// ErrSeatLost is wrapped by the error of [Guest.Play] when a dropped guest could
// not return to its seat.
var ErrSeatLost = errors.New("the seat was lost")

func (g *Guest) dial(ctx context.Context, kind Transport) (*transport.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, dialLimit)
	defer cancel()
	switch kind {
	case WebSocket:
		return transport.DialWebSocket(ctx, g.address(g.ticket.Path))
	case WebTransport:
		return transport.DialWebTransport(ctx, g.sessionAddress(), g.ticket.Certificates)
	case Automatic:
		if len(g.ticket.Certificates) > 0 {
			early, cancel := context.WithTimeout(ctx, headStart)
			defer cancel()
			if conn, err := g.dial(early, WebTransport); err == nil {
				return conn, nil
			}
		}
		return g.dial(ctx, WebSocket)
	}
	return nil, fmt.Errorf("there is no transport %q: use %s or %s", kind, WebSocket, WebTransport)
}

// sessionAddress names the UDP twin of the server's port, which is not HTTPS's usual one if the server's is HTTP's.
func (g *Guest) sessionAddress() string {
	host := g.server.Host
	if g.server.Port() == "" && g.server.Scheme == "http" {
		host = net.JoinHostPort(g.server.Hostname(), "80")
	}
	return "https://" + host + g.ticket.Path
}

// passing lists the refusals that say nothing of the seat.
var passing = []string{"slow_down", "too_many_connections", "server_full"}

// redial tries to return to the seat for as long as the server would hold it.
func (g *Guest) redial(ctx context.Context, kind Transport) (*transport.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, server.SeatHold)
	defer cancel()
	err := errSilent
	for pause(ctx, redialPause) {
		var conn *transport.Conn
		if err = g.renewTicket(ctx); err == nil {
			conn, err = g.dial(ctx, kind)
		}
		if err == nil {
			return conn, nil
		}
		if refusal, ok := errors.AsType[*RefusedError](err); ok && !slices.Contains(passing, refusal.Code) {
			break
		}
	}
	return nil, fmt.Errorf("%w: %w", ErrSeatLost, err)
}

var errSeatGone = &RefusedError{Code: "no_seat", Message: "the room has closed, or no longer holds it: join again"}

// renewTicket gets the certificates that the server has now. It asks first
// whether the seat is still held, since joining would otherwise take a new one.
func (g *Guest) renewTicket(ctx context.Context) error {
	var me api.Identity
	if err := g.call(ctx, http.MethodGet, "me", nil, &me); err != nil {
		return err
	}
	if me.Room != g.ticket.Room.ID {
		return refused(errSeatGone.Code, cmp.Or(me.Ended, errSeatGone.Message))
	}
	held, back := g.ticket.Path, g.Join
	if g.ticket.Spectating {
		back = g.Spectate
	}
	if _, err := back(ctx, me.Room); err != nil {
		return err
	}
	if g.ticket.Path != held {
		return errSeatGone
	}
	return nil
}
