package lobby

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"time"

	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/internal/directory"
)

const (
	// forwardLimit is how long a request waits for another server, whose room may be stuck.
	forwardLimit = roomPatience + time.Second

	// maxHops lets a request catch up with a room that has just moved, and ends any loop.
	maxHops = 3
)

// An elsewhereError says that a request is for another server to answer.
type elsewhereError struct {
	server   string
	optional bool // that server is only the better choice
}

func (*elsewhereError) Error() string { return "that room has moved to another server" }

// A passedRequest is a guest's request on its way from one server to another. It does not hold the token.
type passedRequest struct {
	Pattern string `json:"pattern"`
	Room    string `json:"room,omitempty"` // in its path
	Body    []byte `json:"body,omitempty"`
	From    string `json:"from"` // the guest's address
	Guest   card   `json:"guest"`
	Hops    int    `json:"hops"`
}

// These are keys of a request's context.
type (
	passedKey struct{} // has the passedRequest that it stands for
	placedKey struct{} // is there if the server for a new room has been chosen, and is this one
)

func passedOf(r *http.Request) *passedRequest {
	passed, _ := r.Context().Value(passedKey{}).(*passedRequest)
	return passed
}

// route answers a guest's request here, or else passes it to the server that should.
func (l *Lobby) route(r *http.Request, g *guest, here endpoint) (any, error) {
	body, err := io.ReadAll(r.Body)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, errTooLarge
	} else if err != nil {
		return nil, err
	}
	for ctx := r.Context(); ; ctx = context.WithValue(ctx, placedKey{}, true) {
		attempt := r.WithContext(ctx)
		attempt.Body = io.NopCloser(bytes.NewReader(body))
		answer, err := here(attempt)
		if ticket, seated := answer.(api.Ticket); seated {
			l.settle(g, ticket.Room.ID)
		}
		to, away := errors.AsType[*elsewhereError](err)
		if !away {
			return answer, err
		}
		answer, err = l.forward(r, g, body, to.server)
		if refusal, _ := errors.AsType[*refusalError](err); refusal == nil || !to.optional || refusal.status != http.StatusServiceUnavailable {
			return answer, err
		}
	}
}

func (l *Lobby) forward(r *http.Request, g *guest, body []byte, server string) (any, error) {
	request := &passedRequest{Pattern: r.Pattern, Room: r.PathValue("id"), Body: body, From: r.RemoteAddr, Guest: l.cardOf(g), Hops: 1}
	if before := passedOf(r); before != nil {
		request.Hops += before.Hops
	}
	if request.Hops > maxHops {
		return nil, errNoDirectory
	}
	l.node.Tell() // That server must not pass it back for a room that is no longer here.
	ctx, cancel := context.WithTimeout(l.ctx, forwardLimit)
	defer cancel()
	answer, err := l.call(ctx, server, call{Request: request})
	refusal, refused := errors.AsType[*refusalError](err)
	switch {
	case refused && refusal.Code != errStopping.Code: // That code would be taken to be about this server.
		return nil, err
	case err != nil:
		return nil, errNoDirectory
	case answer == nil:
		return nil, nil
	}
	return answer, nil
}

func (l *Lobby) answerPassed(passed *passedRequest) (any, error) {
	answer := l.endpoints[passed.Pattern]
	if answer == nil {
		return nil, errNoRoute
	}
	ctx := context.WithValue(context.WithValue(l.ctx, passedKey{}, passed), placedKey{}, true)
	r, err := http.NewRequestWithContext(ctx, http.MethodPost, "/", bytes.NewReader(passed.Body))
	if err != nil {
		return nil, err
	}
	r.Pattern, r.RemoteAddr = passed.Pattern, passed.From
	r.SetPathValue("id", passed.Room)
	if err := l.addresses.spend(r, requestPace); err != nil { // Or else each other server would lend an address its allowance.
		return nil, err
	}
	return answer(r)
}

// findRoom returns the room in a request's path, or else says where it is.
func (l *Lobby) findRoom(r *http.Request) (*room, error) {
	here, err := l.room(r.PathValue("id"))
	if err == nil {
		return here, nil
	}
	entry, err := l.roomElsewhere(r)
	if err != nil {
		return nil, err
	}
	return nil, &elsewhereError{server: entry.Server}
}

func (l *Lobby) roomElsewhere(r *http.Request) (directory.Room, error) {
	id := r.PathValue("id")
	if l.node == nil || len(id) != roomIDLength {
		return directory.Room{}, errNoRoom
	}
	entry, err := l.node.FindRoom(r.Context(), id)
	switch {
	case errors.Is(err, directory.ErrUnknown):
		return entry, errNoRoom
	case err != nil:
		return entry, errNoDirectory
	}
	return entry, nil
}
