package lobby

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/sametick/sametick/internal/directory"
)

const (
	// noticeLimit is how long a request waits for another server to hear what it has done to a guest there.
	noticeLimit = 500 * time.Millisecond

	stoppedReason = "the server that ran your room has stopped, so that match is over"
)

// seatKey is where a cluster keeps the id of the server at which a guest last took a seat.
func seatKey(digest string) string { return "seat:" + digest }

// findSeat returns nil if this server is the one to answer for a guest's seat, whether or not it has one.
// Otherwise it says which is, or gives errNoDirectory if it cannot tell.
func (l *Lobby) findSeat(r *http.Request, g *guest) error {
	l.mu.Lock()
	seated, satHere, digest := g.seat != nil, g.satHere, g.digest
	l.mu.Unlock()
	if l.node == nil || seated {
		return nil
	}
	server, err := l.node.Get(seatKey(digest))
	switch {
	case (err != nil || server == "" && !l.node.Settled()) && !satHere:
		return errNoDirectory
	case server == "" || server == l.node.ID():
		return nil
	}
	switch err := l.node.FindServer(r.Context(), server); {
	case err == nil:
		return &elsewhereError{server: server}
	case !errors.Is(err, directory.ErrUnknown):
		return errNoDirectory
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	g.ended = stoppedReason
	return nil
}

// atSeat makes an endpoint that the server with a guest's seat answers, as far as that can be found.
func (l *Lobby) atSeat(answer func(*http.Request, *guest) (any, error)) endpoint {
	return l.named(func(r *http.Request, g *guest) (any, error) {
		if err := l.findSeat(r, g); err != nil && !errors.Is(err, errNoDirectory) {
			return nil, err
		}
		return answer(r, g)
	})
}

// settle tells the cluster that a guest has a seat here, and frees any that it has elsewhere.
func (l *Lobby) settle(g *guest) {
	l.node.Tell()
	digest := l.cardOf(g).Digest
	had, err := l.node.Claim(directory.Claim{Key: seatKey(digest), Value: l.node.ID(), Over: directory.Anything, Life: keyLife})
	if err == nil {
		l.notify(had[0], call{Release: digest})
	}
}

// notify makes a call that needs no answer, unless it would be to this server or to none.
// If it is lost, a seat is held until its connection has ended, as after any drop.
func (l *Lobby) notify(server string, c call) {
	if server != "" && server != l.node.ID() {
		ctx, cancel := context.WithCancel(l.ctx) // It has no deadline, since it is better heard late than never.
		defer cancel()
		defer time.AfterFunc(noticeLimit, cancel).Stop()
		_, _ = l.call(ctx, server, c)
	}
}

// release frees the seat of a guest who has taken one on another server, unless it has come back since.
func (l *Lobby) release(digest string) {
	g := l.guestBy(digest)
	if g == nil {
		return
	}
	g.moving.Lock()
	defer g.moving.Unlock()
	if server, _ := l.node.Get(seatKey(digest)); server != l.node.ID() {
		_ = l.seatOf(g).leave()
		l.mu.Lock()
		defer l.mu.Unlock()
		g.satHere = false
	}
}
