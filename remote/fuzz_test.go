package remote_test

import (
	"context"
	"io"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/internal/fuzz"
	"github.com/sametick/sametick/internal/lobbytest"
	"github.com/sametick/sametick/remote"
)

const impostorHost = "lobby.test"

var statuses = []int{
	http.StatusOK, http.StatusNoContent, http.StatusNotFound, http.StatusTooManyRequests, http.StatusTemporaryRedirect, http.StatusSwitchingProtocols,
}

// An impostor takes the place of the network, and answers each request with the next step
// of a script: the op picks the status, and the data is a header's value, a new line and the body.
type impostor struct {
	t     *testing.T
	steps []fuzz.Step
	named bool // an answer may have named other servers
}

func (i *impostor) RoundTrip(r *http.Request) (*http.Response, error) {
	if r.URL.Host != impostorHost && !i.named {
		i.t.Errorf("the guest was led to %s", r.URL)
	}
	if len(i.steps) == 0 {
		return nil, io.EOF
	}
	s := i.steps[0]
	i.steps = i.steps[1:]
	value, body, _ := strings.Cut(string(s.Data), "\n")
	i.named = i.named || strings.Contains(strings.ToLower(body), "erver") || strings.Contains(body, `\u`)
	return &http.Response{
		StatusCode: statuses[int(s.Op)%len(statuses)], Header: http.Header{"Retry-After": {value}, "Location": {value}},
		Body: io.NopCloser(strings.NewReader(body)), Request: r,
	}, nil
}

// FuzzAnswers has a guest meet any answers. It must stay with its server unless that names another, give up in time, and have errors that are safe to print.
func FuzzAnswers(f *testing.F) {
	const room = `{"id":"r","game":"dots","name":"Den","seats":8,"players":["Ada"],"settings":{"speed":"3"}}`
	named := fuzz.Step{Data: []byte("\n" + `{"token":"t","name":"Ada"}`)}
	f.Add(fuzz.Script(named, fuzz.Step{Data: []byte("\n[" + room + "]")},
		fuzz.Step{Data: []byte("\n" + `{"room":` + room + `,"path":"/api/play?ticket=x","certificates":["aGFzaA=="]}`)}, fuzz.Step{Op: 2}, fuzz.Step{Op: 1}))
	f.Add(fuzz.Script(fuzz.Step{Op: 3, Data: []byte("1\n" + `{"code":"slow_down","error":"wait a moment"}`)}, named, fuzz.Step{Op: 4, Data: []byte("/api/rooms/")}))
	f.Fuzz(func(t *testing.T, script []byte) {
		fuzz.Within(t, 4<<20+512*len(script), func() {
			synctest.Test(t, func(t *testing.T) {
				http.DefaultClient.Transport = &impostor{t: t, steps: fuzz.Steps(script)}
				defer func() { http.DefaultClient.Transport = nil }()
				visit(t)
			})
		})
	})
}

func visit(t *testing.T) {
	last := time.Now()
	check := func(err error) {
		if took := time.Since(last); took > 10*time.Second && !http.DefaultClient.Transport.(*impostor).named || err != nil && (err.Error() == "" || strings.ContainsAny(err.Error(), "\x1b\r\n\u009b")) {
			t.Fatalf("after %v, the error is %q", took, err)
		}
		last = time.Now()
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	guest, err := remote.Enter(ctx, "http://"+impostorHost, "Ada")
	if check(err); err != nil {
		return
	}
	_, err = guest.Rooms(ctx)
	check(err)
	_, err = guest.QuickPlay(ctx, "dots")
	check(err)
	c, _ := client.New(client.Config{Game: lobbytest.Game()})
	// WebTransport would open a socket of its own, to an address that the input has a part in.
	check(guest.Play(ctx, c, remote.PlayOptions{Transport: remote.WebSocket}))
	check(guest.Close(ctx))
}
