// Package admin serves what a server's operator needs: Prometheus metrics, profiles, and calls that
// list rooms, kick a player and close a room, as docs/operating.md describes them. It asks for no
// login, so serve it on a port of its own that players cannot reach.
//
// It registers nothing itself, but Prometheus' client imports expvar, which adds /debug/vars to
// [http.DefaultServeMux]. A program that imports this package should not serve that mux to the public.
package admin

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/internal/lobby"
	"github.com/sametick/sametick/internal/transport"
)

// maxBody is several times the longest name and reason, however JSON spells them.
const maxBody = 4 << 10

const index = `GET  /metrics
GET  /rooms
POST /rooms/ID/kick   {"name": "…", "reason": "…"}
POST /rooms/ID/close  {"reason": "…"}
GET  /debug/pprof/
`

// Config says what a [Handler] is for.
type Config struct {
	// Lobby is the one whose rooms are reported and acted on.
	Lobby *lobby.Lobby
	// Listener, if set, has the connections that it refuses counted.
	Listener *transport.Listener
	// Hosts are the names in public DNS by which the handler is reached. Addresses and local names need no mention.
	Hosts []string
}

// Handler answers for as long as it is served, even while the lobby drains or once it has closed.
func Handler(config Config) http.Handler {
	l, mux := config.Lobby, http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) { writeText(w, index) })
	mux.Handle("GET /metrics", metrics(config))
	mux.HandleFunc("GET /rooms", func(w http.ResponseWriter, _ *http.Request) { writeJSON(w, http.StatusOK, l.Rooms()) })
	mux.Handle("POST /rooms/{id}/kick", order(func(room string, body kick) error {
		if body.Name == "" {
			return errors.New(`nobody is named: send {"name": "…"} with a name that /rooms lists`)
		}
		return l.Kick(room, body.Name, body.Reason)
	}))
	mux.Handle("POST /rooms/{id}/close", order(func(room string, body closure) error { return l.CloseRoom(room, body.Reason) }))
	mux.HandleFunc("GET /debug/pprof/{$}", listProfiles)
	mux.HandleFunc("GET /debug/pprof/{name}", profile)
	mux.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) {
		refuse(w, http.StatusNotFound, "not_found", "the admin port has no such request: GET / lists those that it has")
	})
	return guard(config.Hosts, mux)
}

type kick struct {
	Name   string `json:"name"`
	Reason string `json:"reason"`
}

type closure struct {
	Reason string `json:"reason"`
}

// A refusal is an error of the lobby's that knows how it is to be answered.
type refusal interface {
	error
	Refused() (int, api.Refusal)
}

// order makes the handler of a call that acts on a room. An empty body stands for an empty object.
func order[Body any](act func(room string, body Body) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var body Body
		decoder := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxBody))
		decoder.DisallowUnknownFields()
		err := decoder.Decode(&body)
		if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
			refuse(w, http.StatusRequestEntityTooLarge, "too_large", "the request is longer than %d bytes: shorten it", maxBody)
			return
		}
		if err == nil || errors.Is(err, io.EOF) {
			err = act(r.PathValue("id"), body)
		} else {
			err = fmt.Errorf("the request is not the JSON object that this path takes: %w", err)
		}
		if refused, ok := errors.AsType[refusal](err); ok {
			status, answer := refused.Refused()
			writeJSON(w, status, answer)
		} else if err != nil {
			refuse(w, http.StatusBadRequest, "bad_request", "%v", err)
		} else {
			w.WriteHeader(http.StatusNoContent)
		}
	}
}

func refuse(w http.ResponseWriter, status int, code, format string, args ...any) {
	writeJSON(w, status, api.Refusal{Code: code, Message: fmt.Sprintf(format, args...)})
}

// writeJSON indents, since the reader is most often a person at a terminal.
func writeJSON(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(body) // It fails only if the asker has gone.
}

func writeText(w http.ResponseWriter, text string) {
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	fmt.Fprint(w, text)
}
