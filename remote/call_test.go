package remote_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sametick/sametick/internal/lobbytest"
	"github.com/sametick/sametick/remote"
)

func TestAGuestIsNotMisledByItsServer(t *testing.T) {
	const foreign = "did not answer as a Sametick server does"
	for trick, c := range map[string]struct {
		status             int
		header, body, want string
	}{
		"a redirect":                      {http.StatusTemporaryRedirect, "Location: /api/elsewhere", "", foreign},
		"a path that names a host":        {http.StatusOK, "", `{"path":"@elsewhere.test/"}`, foreign},
		"a server that is no web address": {http.StatusOK, "", `{"path":"/","server":"file:///etc"}`, "not a server's address"},
		"words that a terminal obeys":     {http.StatusNotFound, "", `{"code":"no_room","error":"no\u001b[2J\nroom"}`, "no [2J room"},
		"a refusal with no words":         {http.StatusNotFound, "", `{"code":"no_room"}`, "no_room"},
		"a wait of ages":                  {http.StatusTooManyRequests, "Retry-After: 99999999999", `{"code":"slow_down","error":"wait"}`, "wait"},
		"a wait after a seat is given":    {http.StatusOK, "Retry-After: 1", `{"path":"/api/play"}`, ""},
	} {
		synctest.Test(t, func(t *testing.T) {
			var requests atomic.Int64
			ada := lobbytest.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if r.URL.Path == "/api/names" {
					fmt.Fprint(w, `{"token":"t"}`)
					return
				}
				requests.Add(1)
				if name, value, ok := strings.Cut(c.header, ": "); ok {
					w.Header().Set(name, value)
				}
				w.WriteHeader(c.status)
				fmt.Fprint(w, c.body)
			})).Enter(t, "Ada")
			start := time.Now()
			_, err := ada.Create(t.Context(), dotsRoom)
			if (err == nil) != (c.want == "") || !strings.Contains(fmt.Sprint(err), c.want) || requests.Load() != 1 || time.Since(start) > 0 {
				t.Errorf("%s gave %q, after %d requests and %v", trick, err, requests.Load(), time.Since(start))
			}
		})
	}
}

func TestAGuestKeepsTryingForItsSeatWhileItsAddressIsCrowded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var crowded atomic.Bool
		rooms := newLobby(t, nil)
		ada := lobbytest.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if crowded.Load() {
				http.Error(w, `{"code":"too_many_connections","error":"close some"}`, http.StatusTooManyRequests)
				return
			}
			rooms.ServeHTTP(w, r)
		})).Enter(t, "Ada")
		ada.Opens(dotsRoom)
		ada.Plays(lobbytest.Game(), remote.WebSocket)
		crowded.Store(true)
		ada.Link.Reset()
		time.Sleep(3 * time.Second)
		before := ada.Sees()
		crowded.Store(false)
		if time.Sleep(time.Second); ada.Sees().Snapshots == before.Snapshots {
			t.Error("Ada did not come back")
		}
	})
}

func TestAGuestWhoseSeatWasTakenMeanwhileIsToldWhy(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		rooms := newLobby(t, nil)
		ada := lobbytest.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/api/return" {
				http.Error(w, `{"code":"no_seat","error":"you were put out"}`, http.StatusNotFound)
				return
			}
			rooms.ServeHTTP(w, r)
		})).Enter(t, "Ada")
		ada.Opens(dotsRoom)
		ada.Plays(lobbytest.Game(), remote.WebSocket)
		ada.Link.Reset()
		if err := ada.Ending(); lobbytest.Code(err) != "no_seat" || !strings.Contains(err.Error(), "you were put out") {
			t.Errorf("play ended with %v", err)
		}
	})
}
