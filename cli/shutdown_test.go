//go:build !js

package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/internal/lobbytest"
	"github.com/sametick/sametick/remote"
)

func TestShutdownEndsWithinTwoSecondsWhateverIsStuck(t *testing.T) {
	const never = time.Hour
	for name, c := range map[string]struct {
		rooms, ports time.Duration // how long each takes to close
		want         error
	}{
		"nothing":                        {0, 0, nil},
		"a peer that answers no goodbye": {time.Second, 0, nil},
		"a game":                         {never, 0, errAbandoned},
		"a request that waits on a game": {never, never, errAbandoned},
	} {
		synctest.Test(t, func(t *testing.T) {
			start, portsClosed := time.Now(), make(chan time.Duration, 1)
			err := shutDown(func() { time.Sleep(c.rooms) }, func() {
				portsClosed <- time.Since(start)
				time.Sleep(c.ports)
			})
			if took := time.Since(start); !errors.Is(err, c.want) || took >= 2*time.Second {
				t.Errorf("with %s stuck it gave %v after %v", name, err, took)
			}
			if at := <-portsClosed; at < min(c.rooms, time.Second) {
				t.Errorf("with %s stuck the ports closed after %v, before players could be told", name, at)
			}
			time.Sleep(never)
		})
	}
}

func post[T any](t *testing.T, url, token, body string) T {
	t.Helper()
	return answerTo[T](t, http.MethodPost, url, token, body)
}

func answerTo[T any](t *testing.T, method, url, token, body string) (answer T) {
	t.Helper()
	request, _ := http.NewRequestWithContext(t.Context(), method, url, strings.NewReader(body))
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if err := json.NewDecoder(response.Body).Decode(&answer); err != nil || response.StatusCode != http.StatusOK {
		t.Fatalf("%s gave %s, %v", url, response.Status, err)
	}
	return answer
}

// stallAt opens a connection for each way in which a peer can stop halfway, and never closes its end before the test does.
func stallAt(t *testing.T, url string) {
	t.Helper()
	upgrade := func(path string) string {
		return "GET " + path + " HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n" +
			"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
	}
	seat := func(name, room string) string {
		token := post[api.Identity](t, url+"/api/names", "", fmt.Sprintf(`{"name":%q}`, name)).Token
		return post[api.Ticket](t, url+"/api/rooms", token, room).Path
	}
	const halfAFrame, aPacket = "\x82\x85\x00\x00", "\x82\x81\x00\x00\x00\x00x"
	for _, said := range []string{
		"", "GET / HT", "POST /api/names HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\n{",
		upgrade("/api/watch"), upgrade(seat("Mute", `{"game":"dots"}`)), upgrade(seat("Deaf", `{"game":"dots"}`)) + aPacket + halfAFrame,
		upgrade(seat("Host", `{"game":"dots","hosted":true}`)) + halfAFrame,
	} {
		conn, err := net.Dial("tcp", strings.TrimPrefix(url, "http://"))
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = conn.Close() })
		fmt.Fprint(conn, said)
		if !strings.Contains(said, "Upgrade") {
			continue
		}
		status := make([]byte, len("HTTP/1.1 101"))
		if _, err := conn.Read(status); string(status) != "HTTP/1.1 101" {
			t.Fatalf("%q got %q, %v", said, status, err)
		}
	}
}

func TestInterruptTellsPlayersOnBothTransportsAndLeavesNoGoroutine(t *testing.T) {
	before := goleak.IgnoreCurrent()
	url, interrupt := startServer(t)
	stallAt(t, url)
	players := map[remote.Transport]*lobbytest.Player{remote.WebSocket: nil, remote.WebTransport: nil}
	for transport := range players {
		p := lobbytest.Enter(t, url, string(transport))
		p.Opens(remote.RoomOptions{Game: "dots", Bots: 1})
		p.Plays(lobbytest.Game(), transport)
		players[transport] = p
	}
	// A loaded machine may run out of time. Whatever is truly stuck shows below.
	if o := interrupt(); o.status != 0 && !strings.Contains(o.stderr, errAbandoned.Error()) {
		t.Errorf("the server ended with %+v", o)
	}
	for transport, p := range players {
		if err := p.Ending(); fmt.Sprint(err) != "the server is shutting down" {
			t.Errorf("over %s the player was told %v", transport, err)
		}
	}
	// The first call to signal.Notify starts a goroutine for good.
	goleak.VerifyNone(t, before, goleak.IgnoreAnyFunction("os/signal.loop"))
}
