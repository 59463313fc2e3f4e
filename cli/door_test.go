//go:build !js

package cli

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/internal/transport"
)

// fetch returns an answer's status and text. Headers come in pairs.
func fetch(t *testing.T, client *http.Client, method, url, body string, headers ...string) string {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, url, strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host") // The name is only in the header: the request goes to the test's own server.
	response, err := client.Do(request)
	if err != nil {
		return err.Error()
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return fmt.Sprint(response.StatusCode, " ", strings.TrimSpace(string(text)))
}

func TestHealthAnswersFromTheStartAndReadinessOnceThePageIsBuilt(t *testing.T) {
	address, built := freeAddress(t), make(chan struct{})
	ctx, stop := context.WithCancel(t.Context())
	opened, stdout := io.Pipe()
	e, building := testEnv(ctx, stdout, io.Discard), make(chan struct{})
	build := e.buildPage
	e.buildPage = func(ctx context.Context, games []*sametick.Game, step func(string)) (http.Handler, error) {
		close(building)
		<-built
		return build(ctx, games, step)
	}
	ended := inBackground(func() { e.run("play", []string{"--addr", address}) })
	defer func() { stop(); <-ended }()
	select {
	case <-building:
	case <-ended:
		t.Fatal("serve did not start")
	}
	checks := func(want string) {
		t.Helper()
		get := func(path string) string {
			return fetch(t, http.DefaultClient, "GET", "http://"+address+path, "", "Host", "probe.example")
		}
		if got := get("/healthz") + ", " + get("/readyz"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	var early sync.WaitGroup
	early.Go(func() {
		if got := fetch(t, http.DefaultClient, "GET", "http://"+address, ""); got != "200 the page" {
			t.Errorf("an early visitor got %q", got)
		}
	})
	checks("200 ok, 503 starting")
	close(built)
	_, _ = bufio.NewReader(opened).ReadString('\n')
	early.Wait()
	checks("200 ok, 200 ok")
}

func TestTheDoorTakesOffThePrefixAndFollowsTheLobbysReadiness(t *testing.T) {
	d := newDoor()
	d.open(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, r.URL.Path) }), func() bool { return false }, "/play")
	for path, want := range map[string]string{
		"/play/api/games": "200 /api/games", "/api/games": "200 /api/games", "/players": "200 /players", "/play/": "200 /",
		"/play?room=x": "302 /play/?room=x", "/healthz": "200 ok", "/readyz": "503 stopping", "/play/readyz": "503 stopping",
	} {
		response := httptest.NewRecorder()
		d.ServeHTTP(response, httptest.NewRequestWithContext(t.Context(), http.MethodGet, path, nil))
		if got := fmt.Sprint(response.Code, " ", cmp.Or(response.Header().Get("Location"), strings.TrimSpace(response.Body.String()))); got != want {
			t.Errorf("%s got %q, want %q", path, got, want)
		}
	}
}

// freeAddress returns one whose TCP and UDP ports were both free a moment ago, for a server that must know it beforehand.
func freeAddress(t *testing.T) string {
	t.Helper()
	listener, err := transport.Listen(t.Context(), "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().String()
}

// A visitor uses the lobby's API by hand, from an address of its own.
type visitor struct {
	t       *testing.T
	client  *http.Client
	url     string
	headers []string
	secrets []string // its token, and each of its tickets
}

var secretInAnswer = regexp.MustCompile(`(?:"token":"|ticket=)([\w.-]+)`)

func (v *visitor) post(path, body string) string {
	v.t.Helper()
	answer := fetch(v.t, v.client, "POST", v.url+"/api/"+path, body, v.headers...)
	if match := secretInAnswer.FindStringSubmatch(answer); match != nil {
		if v.secrets = append(v.secrets, match[1]); path == "names" {
			v.headers = append(v.headers, "Authorization", "Bearer "+match[1])
		}
	}
	return answer
}

// play opens the sockets that carry its secrets in their URLs, and some that are refused.
func (v *visitor) play() (room string) {
	v.t.Helper()
	var ticket api.Ticket
	answer := v.post("rooms", `{"game":"dots"}`)
	if err := json.Unmarshal([]byte(strings.TrimPrefix(answer, "200 ")), &ticket); err != nil {
		v.t.Fatal(answer)
	}
	for _, path := range []string{"/api/watch?token=" + v.secrets[0], ticket.Path} {
		conn, err := transport.DialWebSocket(v.t.Context(), v.url+path)
		if err != nil {
			v.t.Fatal(err)
		}
		if path == ticket.Path {
			conn.Send([]byte("not a packet"))
		}
		conn.Close()
		<-conn.Done()
		fetch(v.t, v.client, "GET", v.url+path, "")
		fetch(v.t, v.client, "GET", v.url+path+"x", "", "Referer", v.url+path)
	}
	return ticket.Room.ID
}

func (v *visitor) assertUntold(log string) {
	v.t.Helper()
	if len(v.secrets) < 2 || slices.ContainsFunc(v.secrets, func(secret string) bool { return strings.Contains(log, secret) }) {
		v.t.Errorf("none of %q should be in:\n%s", v.secrets, log)
	}
}
