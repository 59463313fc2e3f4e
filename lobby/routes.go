package lobby

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/internal/catalog"
	"github.com/sametick/sametick/transport"
)

// The paths at which a seat is connected to: in a room that runs here, and in one that a player hosts.
const (
	playPath = "/api/play"
	meshPath = "/api/mesh"
)

// An endpoint returns the body of its answer, or nil for none.
type endpoint func(r *http.Request) (any, error)

func (l *Lobby) newRoutes() http.Handler {
	mux := http.NewServeMux()
	for pattern, e := range map[string]endpoint{
		"GET /api/games":                l.getGames,
		"GET /api/login":                l.getLogin,
		"POST /api/names":               l.postName,
		"GET /api/me":                   l.named(l.getMe),
		"DELETE /api/me":                l.named(l.deleteMe),
		"GET /api/rooms":                l.getRooms,
		"GET /api/rooms/{id}":           l.getRoom,
		"POST /api/rooms":               l.seating(l.postRoom),
		"POST /api/rooms/{id}/join":     l.seating(l.postJoin),
		"POST /api/rooms/{id}/spectate": l.seating(l.postSpectate),
		"POST /api/quick":               l.seating(l.postQuick),
		"POST /api/leave":               l.named(l.postLeave),
		"POST /api/kick":                l.named(l.postKick),
		"/":                             func(*http.Request) (any, error) { return nil, errNoRoute },
	} {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) { l.answer(w, r, e) })
	}
	mux.HandleFunc("GET /api/watch", l.watch)
	mux.HandleFunc("GET "+meshPath, l.connectMember)
	mux.HandleFunc(playPath, l.play) // GET for WebSocket, CONNECT for WebTransport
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

// named makes an endpoint for holders of names. Each makes one request at a time.
func (l *Lobby) named(answer func(*http.Request, *guest) (any, error)) endpoint {
	return func(r *http.Request) (any, error) {
		g, err := l.beginRequest(r)
		if err != nil {
			return nil, err
		}
		defer l.endRequest(g)
		g.moving.Lock()
		defer g.moving.Unlock()
		if !l.holdsName(g) {
			return nil, errUnknownToken // The request before this one gave it up.
		}
		return answer(r, g)
	}
}

func (l *Lobby) beginRequest(r *http.Request) (*guest, error) {
	token, _ := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
	l.mu.Lock()
	defer l.mu.Unlock()
	g, err := l.guests.find(token)
	if err == nil {
		g.requests++
		g.network = transport.NetworkOf(r.RemoteAddr)
	}
	return g, err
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
		old := l.seatOf(g)
		s, err := find(r, g)
		if err != nil {
			return nil, err
		}
		if s != old {
			old.leave()
		}
		return l.ticketFor(s), nil
	})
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
	l.seatOf(g).leave()
	l.mu.Lock()
	defer l.mu.Unlock()
	l.guests.remove(g)
	return nil, nil
}

func (l *Lobby) getRooms(r *http.Request) (any, error) {
	if err := l.addresses.spend(r, listPace); err != nil {
		return nil, err
	}
	return l.list().rooms, nil
}

func (l *Lobby) getRoom(r *http.Request) (any, error) {
	room, err := l.room(r.PathValue("id"))
	if err != nil {
		return nil, err
	}
	return l.summaryOf(room), nil
}

func (l *Lobby) postRoom(r *http.Request, g *guest) (*seat, error) {
	request, err := decode[api.RoomRequest](r)
	if err != nil {
		return nil, err
	}
	return l.open(r, g, request)
}

func (l *Lobby) postJoin(r *http.Request, g *guest) (*seat, error) {
	room, err := l.room(r.PathValue("id"))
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
	l.seatOf(g).leave()
	return nil, nil
}
