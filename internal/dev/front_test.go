package dev

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/coder/websocket"
)

func serveFront(t *testing.T) (*front, string) {
	t.Helper()
	f, err := newFront()
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(f)
	t.Cleanup(server.Close)
	return f, server.URL
}

func TestARequestDuringARestartGoesToTheNextChild(t *testing.T) {
	next := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { fmt.Fprintf(w, "<head>%s</head>", r.Host) }))
	defer next.Close()
	f, _ := serveFront(t)
	f.hold()
	answered, response := make(chan struct{}), httptest.NewRecorder()
	go func() {
		defer close(answered)
		f.ServeHTTP(response, httptest.NewRequestWithContext(t.Context(), http.MethodGet, "http://laptop.local:8080/", nil))
	}()
	target, _ := url.Parse(next.URL)
	f.route(target, "V2")
	<-answered
	if page := response.Body.String(); !strings.HasPrefix(page, "<head>laptop.local:8080<link") || !strings.Contains(page, "reload.js?version=V2") {
		t.Errorf("got %s", page)
	}
}

func TestAnotherSitesPageIsNotToldOfTheSource(t *testing.T) {
	f, address := serveFront(t)
	f.setFailure("game.go:1: secret")
	for origin, want := range map[string]bool{address: true, "https://other.example": false} {
		socket, _, err := websocket.Dial(t.Context(), address+"/dev/status", &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {origin}}}) //nolint:bodyclose // Dial closes it.
		var told []byte
		if err == nil {
			_, told, _ = socket.Read(t.Context())
			_ = socket.CloseNow()
		}
		if strings.Contains(string(told), "secret") != want {
			t.Errorf("%s was told %q, %v", origin, told, err)
		}
	}
}
