package remote

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/internal/server"
	"github.com/sametick/sametick/internal/transport"
	"github.com/sametick/sametick/internal/wait"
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

// A door is one chance to connect to the seat.
type door struct {
	api.Door
	server *url.URL
	given  time.Time
}

// doorFrom checks a door that a server gave.
func (g *Guest) doorFrom(given api.Door) (*door, error) {
	d := &door{Door: given, server: g.first, given: time.Now()}
	if !strings.HasPrefix(d.Path, "/") { // Any other would run on from the host's name.
		return nil, errForeign(g.first, http.StatusOK)
	}
	if d.Server != "" {
		var err error
		if d.server, err = g.named(d.Server); err != nil {
			return nil, err
		}
	}
	return d, nil
}

// connect uses up the guest's door, and asks for another if it has none that is fresh.
func (g *Guest) connect(ctx context.Context, kind Transport) (*transport.Conn, error) {
	if g.door == nil || time.Since(g.door.given) > api.TicketLife/2 {
		if _, err := g.sit(ctx, "return", nil); err != nil {
			return nil, err
		}
	}
	d := g.door
	g.door = nil
	return d.dial(ctx, kind)
}

func (d *door) dial(ctx context.Context, kind Transport) (*transport.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, dialLimit)
	defer cancel()
	switch kind {
	case WebSocket:
		return transport.DialWebSocket(ctx, d.server.String()+d.Path)
	case WebTransport:
		return transport.DialWebTransport(ctx, d.sessionAddress(), d.Certificates)
	case Automatic:
		if d.WebTransport {
			early, cancel := context.WithTimeout(ctx, headStart)
			defer cancel()
			if conn, err := d.dial(early, WebTransport); err == nil {
				return conn, nil
			}
		}
		return d.dial(ctx, WebSocket)
	}
	return nil, fmt.Errorf("there is no transport %q: use %s or %s", kind, WebSocket, WebTransport)
}

// sessionAddress names the UDP twin of the server's port, which is not HTTPS's usual one if the server's is HTTP's.
func (d *door) sessionAddress() string {
	twin := *d.server
	if twin.Port() == "" && twin.Scheme == "http" {
		twin.Host = net.JoinHostPort(twin.Hostname(), "80")
	}
	twin.Scheme = "https"
	return twin.String() + d.Path
}

// passing lists the refusals that say nothing of the seat.
var passing = []string{"slow_down", "too_many_connections", "server_full", "room_busy", "no_directory"}

// redial tries to return to the seat for as long as the server would hold it.
func (g *Guest) redial(ctx context.Context, kind Transport) (*transport.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, server.SeatHold)
	defer cancel()
	err := errSilent
	for wait.For(ctx, redialPause) {
		var conn *transport.Conn
		if conn, err = g.connect(ctx, kind); err == nil {
			return conn, nil
		}
		if refusal, ok := errors.AsType[*RefusedError](err); ok && !slices.Contains(passing, refusal.Code) {
			break
		}
	}
	return nil, fmt.Errorf("%w: %w", ErrSeatLost, err)
}
