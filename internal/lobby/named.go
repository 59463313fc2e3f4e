package lobby

import (
	"net/http"
	"strings"
	"time"

	"github.com/sametick/sametick/internal/transport"
)

// named makes an endpoint for holders of names. Each makes one request at a time.
func (l *Lobby) named(answer func(*http.Request, *guest) (any, error)) endpoint {
	return func(r *http.Request) (any, error) {
		g, err := l.beginRequest(r)
		if err != nil {
			return nil, err
		}
		defer l.endRequest(g)
		inTurn := func(r *http.Request) (any, error) {
			g.moving.Lock()
			defer g.moving.Unlock()
			if !l.holdsName(g) {
				return nil, errUnknownToken // The request before this one gave it up.
			}
			return answer(r, g)
		}
		if l.node == nil {
			return inTurn(r)
		}
		return l.route(r, g, inTurn)
	}
}

func (l *Lobby) beginRequest(r *http.Request) (*guest, error) {
	digest, sure, err := l.asker(r)
	if err != nil {
		return nil, err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	g, err := l.guests.find(digest)
	if err == nil {
		g.requests++
		g.network = transport.NetworkOf(r.RemoteAddr)
	} else if !sure && r.Pattern == returnPattern { // Anyone else can take a new name here, but this one would give up a seat.
		err = errNoDirectory
	}
	return g, err
}

// asker returns the digest of a request's token, having made its guest known here if the cluster knows it.
func (l *Lobby) asker(r *http.Request) (digest string, sure bool, err error) {
	if passed := passedOf(r); passed != nil {
		_, err := l.adopt(passed.Guest)
		return passed.Guest.Digest, true, err
	}
	token, _ := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
	if token == "" {
		return "", true, nil
	}
	digest = digestOf(token)
	sure, err = l.recognise(digest)
	return digest, sure, err
}

func (l *Lobby) endRequest(g *guest) {
	l.mu.Lock()
	defer l.mu.Unlock()
	g.requests--
	g.lastSeen = time.Now()
}

func (l *Lobby) holdsName(g *guest) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.guests.present(g)
}

// seating makes an endpoint that moves a guest to the seat that find returns.
// The old seat is given up last, so that a refusal costs nothing.
func (l *Lobby) seating(find func(*http.Request, *guest) (*seat, error)) endpoint {
	return l.named(func(r *http.Request, g *guest) (any, error) {
		if err := g.joins.spend(); err != nil {
			return nil, err
		}
		if err := g.account.mayEnter(r.PathValue("id")); err != nil {
			return nil, err
		}
		s, err := find(r, g)
		if err != nil {
			return nil, err
		}
		l.leaveSpare(g)
		return l.ticketFor(s), nil
	})
}
