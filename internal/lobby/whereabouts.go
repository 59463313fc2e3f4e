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

func seatClaim(digest, server, over string) directory.Claim {
	return directory.Claim{Key: seatKey(digest), Value: server, Over: over, Life: keyLife}
}

// claimSeats tells the cluster that some guests' seats are here. It returns the server at which each had another, or "".
func (l *Lobby) claimSeats(guests ...*guest) (had []string, err error) {
	claims := make([]directory.Claim, len(guests))
	for i, g := range guests {
		claims[i] = seatClaim(l.cardOf(g).Digest, l.node.ID(), directory.Anything)
	}
	if had, err = l.node.Claim(claims...); err != nil {
		return nil, err
	}
	claims = nil
	l.mu.Lock()
	for i, g := range guests {
		if g.movedTo != "" { // Its room has left meanwhile, and may have said so first.
			if claims = append(claims, seatClaim(g.digest, g.movedTo, l.node.ID())); had[i] == g.movedTo {
				had[i] = ""
			}
		}
	}
	l.mu.Unlock()
	_, err = l.node.Claim(claims...)
	return had, err
}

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

// A newSeat tells a server that a guest has no more use for a seat in any other room.
type newSeat struct {
	Digest string `json:"digest"`
	Room   string `json:"room"`
}

// settle tells the cluster that a guest has a seat here, and frees any that it has elsewhere.
func (l *Lobby) settle(g *guest, room string) {
	l.node.Tell()
	if had, err := l.claimSeats(g); err == nil {
		l.notify(had[0], call{Release: &newSeat{l.cardOf(g).Digest, room}})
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

// release frees the seat of a guest who has taken one on another server, unless it has come back since, or that seat has moved here.
func (l *Lobby) release(taken *newSeat) {
	g := l.guestBy(taken.Digest)
	if g == nil {
		return
	}
	var movedTo string
	g.moving.Lock()
	s := l.seatOf(g)
	if server, _ := l.node.Get(seatKey(taken.Digest)); server != l.node.ID() && (s == nil || s.room.id != taken.Room) {
		_ = s.leave()
		l.mu.Lock()
		movedTo, g.movedTo, g.satHere = g.movedTo, "", false
		l.mu.Unlock()
	}
	g.moving.Unlock()
	l.notify(movedTo, call{Release: taken})
}
