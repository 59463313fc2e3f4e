package lobby

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"

	"github.com/sametick/sametick/internal/api"
)

// A refusalError is an error to be shown to whoever asked.
type refusalError struct {
	api.Refusal
	status     int
	retryAfter int // seconds, or 0 if waiting will not help
}

func (r *refusalError) Error() string { return r.Message }

// Refused gives package admin the status and the body to answer with.
func (r *refusalError) Refused() (int, api.Refusal) { return r.status, r.Refusal }

func refuse(status int, code, format string, args ...any) *refusalError {
	return &refusalError{Refusal: api.Refusal{Code: code, Message: fmt.Sprintf(format, args...)}, status: status}
}

func serverFull(what string, most int) error {
	return refuse(http.StatusServiceUnavailable, "server_full",
		"this server is at its limit of %d %s: try again later", most, what)
}

var (
	errUnknownToken = refuse(http.StatusUnauthorized, "unknown_token",
		"you have no name here, or it has lapsed: choose a name")
	errCrossOrigin = refuse(http.StatusForbidden, "cross_origin",
		"a page of another site may not use this lobby: open this server's own page. If this is it, have its proxy pass on the Host header with the port, or set --public-url")
	errNoRoom = refuse(http.StatusNotFound, "no_room",
		"that room has closed, or never existed: pick another or make one")
	errNoSeat = refuse(http.StatusNotFound, "no_seat",
		"you were cut off, and your seat is no longer held")
	errNoRoute = refuse(http.StatusNotFound, "not_found",
		"the lobby has no such request: check the method and the path")
	errTooLarge = refuse(http.StatusRequestEntityTooLarge, "too_large",
		"the request is longer than %d bytes: shorten it", maxBody)
	errTooManySockets = refuse(http.StatusTooManyRequests, "too_many_connections",
		"one name may have %d connections: close one", maxSockets)
	errFailed = refuse(http.StatusInternalServerError, "failed",
		"the game failed: the server's log says why")
	errStopping = refuse(http.StatusServiceUnavailable, "stopping",
		"the server is shutting down")
)

func refusalOf(err error) *refusalError {
	if refusal, ok := errors.AsType[*refusalError](err); ok {
		return refusal
	}
	return refuse(http.StatusBadRequest, "bad_request", "%v", err)
}

func (l *Lobby) writeError(w http.ResponseWriter, err error) {
	refusal := refusalOf(err)
	l.metrics.refusals.With(refusal.Code).Add(1)
	if refusal.retryAfter > 0 {
		w.Header().Set("Retry-After", strconv.Itoa(refusal.retryAfter))
	}
	writeJSON(w, refusal.status, refusal.Refusal)
}

func writeJSON(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // It fails only if the asker has gone.
}
