package lobby_test

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/internal/fuzz"
	"github.com/sametick/sametick/internal/lobby"
	"github.com/sametick/sametick/internal/lobbytest"
	"github.com/sametick/sametick/internal/transport"
)

// A target is a lobby in memory, on virtual time.
type target struct {
	*lobby.Lobby
	t *testing.T
}

// failing turns an error in the lobby's log, such as a panic that a room has survived, into the test's.
type failing struct{ t *testing.T }

func (f failing) Write(line []byte) (int, error) {
	f.t.Errorf("the lobby logged %s", line)
	return len(line), nil
}

func aim(t *testing.T, script []byte, play func(target)) {
	fuzz.Within(t, 64<<20+256*len(script), func() {
		synctest.Test(t, func(t *testing.T) {
			log := slog.New(slog.NewTextHandler(failing{t}, &slog.HandlerOptions{Level: slog.LevelError}))
			l, err := lobby.New(lobby.Config{Games: []*sametick.Game{lobbytest.Game()}, Logger: log})
			if err != nil {
				t.Fatal(err)
			}
			defer l.Close()
			play(target{l, t})
		})
	})
}

func (v target) post(path, token, body string, answer any) {
	r, w := httptest.NewRequestWithContext(v.t.Context(), http.MethodPost, "/api/"+path, strings.NewReader(body)), httptest.NewRecorder()
	r.Header.Set("Authorization", "Bearer "+token)
	if v.ServeHTTP(w, r); w.Code != http.StatusOK || json.Unmarshal(w.Body.Bytes(), answer) != nil {
		v.t.Fatalf("%s gave %d %s", path, w.Code, w.Body)
	}
}

func (v target) enter(name string) string {
	var me api.Identity
	v.post("names", "", fmt.Sprintf(`{"name":%q}`, name), &me)
	return me.Token
}

func (v target) seat(token, path, body string) (ticket api.Ticket) {
	v.post(path, token, body, &ticket)
	return ticket
}

// FuzzRequests sends any requests in the name of a guest who has not been given Ada's link. A step is
// a request as it travels, less its version, its length and its token. ROOM stands for the guest's own room.
func FuzzRequests(f *testing.F) {
	for _, script := range [][]string{
		{"GET /api/games", "POST /api/names\n\n" + `{"name":" Zoë "}`, "GET /api/me", "DELETE /api/me", "GET /api/me"},
		{"POST /api/rooms\n\n" + `{"game":"dots","name":"Den","seats":4,"bots":1,"public":true,"settings":{"speed":"5","floor":"ice","tick":"30"}}`, "GET /api/rooms"},
		{"POST /api/rooms\n\n" + `{"game":"dots","hosted":true}`, "GET /api/rooms/ROOM", "POST /api/rooms/ROOM/join", "POST /api/kick\n\n" + `{"name":"Ada"}`, "POST /api/leave"},
		{"POST /api/quick\nOrigin: http://lobby.test\nSec-Fetch-Site: same-origin\n\n" + `{"game":"dots"}`},
		{"GET /api/watch?token=x", "GET /api/play?ticket=x\nUpgrade: websocket", "GET /api/mesh?ticket="},
	} {
		var steps []fuzz.Step
		for _, request := range script {
			steps = append(steps, fuzz.Step{Op: 1, Data: []byte(request)})
		}
		f.Add(fuzz.Script(steps...))
	}
	f.Fuzz(func(t *testing.T, script []byte) {
		aim(t, script, func(v target) {
			ada, token := v.enter("Ada"), v.enter("Mallory")
			held, own := v.seat(ada, "rooms", `{"game":"dots"}`), "none"
			steps := fuzz.Steps(script)
			for _, s := range steps[:min(len(steps), 8)] {
				answer := v.send(strings.ReplaceAll(string(s.Data), "ROOM", own), token)
				if bytes.Contains(answer, []byte(ada)) || bytes.Contains(answer, []byte(held.Room.ID)) {
					v.t.Fatalf("%q was told a secret of Ada's: %s", s.Data, answer)
				}
				var ticket api.Ticket
				if json.Unmarshal(answer, &ticket) == nil {
					own = cmp.Or(ticket.Room.ID, own)
				}
				time.Sleep(time.Duration(s.Op%4) * 20 * time.Millisecond)
			}
			if again := v.seat(ada, "return", ""); again.Room.ID != held.Room.ID || len(again.Room.Players) != 1 {
				v.t.Fatalf("Ada had %+v, and has %+v", held, again)
			}
		})
	})
}

// send returns the answer to a request, or nil if net/http would have refused it.
func (v target) send(request, token string) []byte {
	head, body, _ := strings.Cut(request, "\n\n")
	line, headers, _ := strings.Cut(head, "\n")
	r, err := http.ReadRequest(bufio.NewReader(strings.NewReader(line + " HTTP/1.1\nHost: lobby.test\n" + headers + "\n\n")))
	if err != nil {
		return nil
	}
	r.Body, r.RemoteAddr = io.NopCloser(strings.NewReader(body)), "192.0.2.2:1"
	r.Header.Add("Authorization", "Bearer "+token)
	w := httptest.NewRecorder()
	v.ServeHTTP(w, r.WithContext(v.t.Context()))
	var refusal api.Refusal
	switch answer := w.Body.Bytes(); {
	case w.Code == http.StatusInternalServerError:
		v.t.Fatalf("%q failed: %s", request, answer)
	case w.Header().Get("Content-Type") != "application/json": // It is a redirect, or a socket's refusal.
	case !json.Valid(answer) || w.Code != http.StatusOK && (json.Unmarshal(answer, &refusal) != nil || refusal.Code == "" || refusal.Message == ""):
		v.t.Fatalf("%q gave %d %s", request, w.Code, answer)
	}
	return w.Body.Bytes()
}

// FuzzSockets sends any messages to a hosted room, a room that runs here and the list of rooms. Bob must hear only what could be Mallory's.
func FuzzSockets(f *testing.F) {
	const text, binary, mesh, play, watch = 0, 1, 0, 2, 4
	f.Add(fuzz.Script(
		fuzz.Step{Op: mesh + text, Data: []byte(`{"type":"follow","host":2}`)},
		fuzz.Step{Op: mesh + text, Data: []byte(`{"type":"signal","to":1,"from":7,"data":"an <offer>"}`)},
		fuzz.Step{Op: mesh + binary, Data: []byte("\x00\x00\x00\x01a packet")},
	))
	f.Add(fuzz.Script(fuzz.Step{Op: play + binary, Data: []byte("\x01\x00\x00\x00\x05")}, fuzz.Step{Op: watch + text, Data: []byte("hello")}))
	f.Fuzz(func(t *testing.T, script []byte) {
		aim(t, script, func(v target) {
			server := lobbytest.Serve(v.t, v).Link().URL
			dial := func(path string) *websocket.Conn {
				socket, _, err := websocket.Dial(v.t.Context(), server+path, nil) //nolint:bodyclose // Dial closes it.
				if err != nil {
					v.t.Fatal(err)
				}
				v.t.Cleanup(func() { _ = socket.CloseNow() })
				return socket
			}
			hosted := v.seat(v.enter("Bob"), "rooms", `{"game":"dots","hosted":true}`)
			bob, ended := dial(hosted.Path), make(chan struct{})
			go func() {
				defer close(ended)
				v.overhear(bob)
			}()
			paths := []string{
				v.seat(v.enter("Mallory"), "rooms/"+hosted.Room.ID+"/join", "").Path, v.seat(v.enter("Eve"), "rooms", `{"game":"dots"}`).Path, "/api/watch",
			}
			sockets := make([]*websocket.Conn, len(paths))
			for _, s := range fuzz.Steps(script) {
				i := int(s.Op/2) % len(paths)
				if sockets[i] == nil {
					sockets[i] = dial(paths[i])
					go readAll(sockets[i])
				}
				// A socket that the lobby has ended takes nothing more.
				_ = sockets[i].Write(v.t.Context(), websocket.MessageText+websocket.MessageType(s.Op%2), s.Data)
				synctest.Wait()
			}
			select {
			case <-ended:
				v.t.Error("Bob's socket has ended")
			default:
			}
		})
	})
}

func readAll(socket *websocket.Conn) {
	for err := error(nil); err == nil; {
		_, _, err = socket.Read(context.Background())
	}
}

func (v target) overhear(socket *websocket.Conn) {
	const mallory = 2
	socket.SetReadLimit(-1)
	for {
		kind, data, err := socket.Read(context.Background())
		var m api.MeshMessage
		switch packet, hers := bytes.CutPrefix(data, []byte{0, 0, 0, mallory}); {
		case err != nil:
			return
		case kind == websocket.MessageBinary && hers && len(packet) > 0 && len(packet) <= transport.MaxPacket:
		case kind == websocket.MessageText && json.Unmarshal(data, &m) == nil && (m.Type == "members" || m.Type == "signal" && m.From == mallory):
		default:
			v.t.Errorf("Bob was sent %q", data)
		}
	}
}
