package lobby

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/internal/catalog"
)

// The paths at which a seat is connected to: in a room that runs here, and in one that a player hosts.
const (
	PlayPath = "/api/play"
	meshPath = "/api/mesh"
)

const returnPattern = "POST /api/return"

// An endpoint returns the body of its answer, or nil for none.
type endpoint func(r *http.Request) (any, error)

func (l *Lobby) newRoutes() http.Handler {
	mux := http.NewServeMux()
	l.endpoints = map[string]endpoint{
		"GET /api/games":                l.getGames,
		"GET /api/login":                l.getLogin,
		"POST /api/names":               l.postName,
		"GET /api/me":                   l.atSeat(l.getMe),
		"DELETE /api/me":                l.atSeat(l.deleteMe),
		"GET /api/rooms":                l.getRooms,
		"GET /api/rooms/{id}":           l.getRoom,
		"POST /api/rooms":               l.seating(l.postRoom),
		"POST /api/rooms/{id}/join":     l.seating(l.postJoin),
		"POST /api/rooms/{id}/spectate": l.seating(l.postSpectate),
		"POST /api/quick":               l.seating(l.postQuick),
		returnPattern:                   l.named(l.postReturn),
		"POST /api/leave":               l.atSeat(l.postLeave),
		"POST /api/kick":                l.atSeat(l.postKick),
		"/":                             func(*http.Request) (any, error) { return nil, errNoRoute },
	}
	for pattern, e := range l.endpoints {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) { l.answer(w, r, e) })
	}
	mux.HandleFunc("GET /api/watch", l.watch)
	mux.HandleFunc("GET "+meshPath, l.connectMember)
	mux.HandleFunc(PlayPath, l.play) // GET for WebSocket, CONNECT for WebTransport
	return mux
}

func (l *Lobby) answer(w http.ResponseWriter, r *http.Request, e endpoint) {
	r.Body = http.MaxBytesReader(w, r.Body, maxBody)
	switch body, err := e(r); {
	case err != nil:
		l.writeError(w, err)
	case body == nil:
		w.WriteHeader(http.StatusNoContent)
	default:
		writeJSON(w, http.StatusOK, body)
	}
}

func decode[T any](r *http.Request) (T, error) {
	var request T
	decoder := json.NewDecoder(r.Body)
	decoder.DisallowUnknownFields()
	err := decoder.Decode(&request)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return request, errTooLarge
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return request, fmt.Errorf("%s cannot be a JSON %s: send a value of type %v", wrong.Field, wrong.Value, wrong.Type)
	}
	if errors.Is(err, io.EOF) {
		return request, errors.New("the request has no body: send a JSON object")
	}
	if err != nil {
		return request, fmt.Errorf("the request is not the JSON object that this path takes: %w", err)
	}
	return request, nil
}

func (l *Lobby) getGames(*http.Request) (any, error) {
	games := make([]api.Game, len(l.games))
	for i, game := range l.games {
		games[i] = catalog.Describe(game)
	}
	return games, nil
}

func (l *Lobby) getMe(_ *http.Request, g *guest) (any, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return g.identity(), nil
}

func (l *Lobby) deleteMe(_ *http.Request, g *guest) (any, error) {
	if err := l.seatOf(g).leave(); err != nil {
		return nil, err
	}
	l.mu.Lock()
	l.guests.remove(g)
	l.mu.Unlock()
	l.retire(l.cardOf(g))
	return nil, nil
}

func (l *Lobby) getRooms(r *http.Request) (any, error) {
	if err := l.addresses.spend(r, listPace); err != nil {
		return nil, err
	}
	return l.list().rooms, nil
}

func (l *Lobby) getRoom(r *http.Request) (any, error) {
	if room, err := l.room(r.PathValue("id")); err == nil {
		return l.summaryOf(room), nil
	}
	entry, err := l.roomElsewhere(r)
	return entry.Room, err
}

func (l *Lobby) postRoom(r *http.Request, g *guest) (*seat, error) {
	request, err := decode[api.RoomRequest](r)
	if err != nil {
		return nil, err
	}
	return l.open(r, g, request)
}

func (l *Lobby) postJoin(r *http.Request, g *guest) (*seat, error) {
	room, err := l.findRoom(r)
	if err != nil {
		return nil, err
	}
	return room.join(g)
}

func (l *Lobby) postQuick(r *http.Request, g *guest) (*seat, error) {
	request, err := decode[api.QuickRequest](r)
	if err != nil {
		return nil, err
	}
	return l.quickPlay(r, g, request.Game)
}

func (l *Lobby) postLeave(_ *http.Request, g *guest) (any, error) {
	return nil, l.seatOf(g).leave()
}

// postReturn gives another ticket for the seat that a guest holds, and never a new seat.
func (l *Lobby) postReturn(r *http.Request, g *guest) (any, error) {
	if err := g.joins.spend(); err != nil {
		return nil, err
	}
	if err := l.findSeat(r, g); err != nil {
		return nil, err
	}
	if s := l.seatOf(g); s != nil {
		if err := s.room.awaitMove(); err != nil && !errors.Is(err, errNoRoom) {
			return nil, err
		}
	}
	if s := l.seatOf(g); s != nil {
		return l.ticketFor(s), nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	return nil, refuse(errNoSeat.status, errNoSeat.Code, "%s", cmp.Or(g.ended, errNoSeat.Message))
}
