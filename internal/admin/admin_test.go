package admin

import (
	"encoding/json"
	"errors"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/internal/lobby"
	"github.com/sametick/sametick/internal/lobbytest"
	"github.com/sametick/sametick/remote"
)

var byLink = remote.RoomOptions{Game: "dots"}

// A desk is a lobby with its admin handler.
type desk struct {
	*lobby.Lobby
	t       testing.TB
	dots    *sametick.Game
	handler http.Handler
	network *lobbytest.Network
}

func newDesk(t testing.TB, config lobby.Config) *desk {
	t.Helper()
	d := &desk{t: t, dots: lobbytest.Game()}
	config.Games, config.Logger = []*sametick.Game{d.dots}, slog.New(slog.DiscardHandler)
	var err error
	if d.Lobby, err = lobby.New(config); err != nil {
		t.Fatal(err)
	}
	d.handler = Handler(Config{Lobby: d.Lobby, Hosts: []string{"Ops.example.org"}})
	t.Cleanup(d.Close)
	return d
}

// story runs a test in virtual time, on a network in memory.
func story(t *testing.T, tell func(t *testing.T, d *desk)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		d := newDesk(t, lobby.Config{})
		d.network = lobbytest.Serve(t, d.Lobby)
		t.Cleanup(d.Close)
		tell(t, d)
	})
}

func pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

// playing has someone play in a room, or in a new one if id is empty.
func (d *desk) playing(t *testing.T, name, id string) (*lobbytest.Player, string) {
	t.Helper()
	p := d.network.Enter(t, name)
	if id == "" {
		id = p.Opens(byLink)
	} else {
		p.Joins(id)
	}
	p.Plays(d.dots, remote.WebSocket)
	return p, id
}

// ask makes a request such as "GET /rooms".
func (d *desk) ask(request, body string, header ...string) *httptest.ResponseRecorder {
	method, path, _ := strings.Cut(request, " ")
	r := httptest.NewRequestWithContext(d.t.Context(), method, "http://127.0.0.1:9090"+path, strings.NewReader(body))
	for i := 0; i < len(header); i += 2 {
		if r.Header.Set(header[i], header[i+1]); header[i] == "Host" {
			r.Host = header[i+1]
		}
	}
	w := httptest.NewRecorder()
	d.handler.ServeHTTP(w, r)
	return w
}

func (d *desk) expect(w *httptest.ResponseRecorder, status int, mention string) {
	d.t.Helper()
	if w.Code != status || !strings.Contains(w.Body.String(), mention) {
		d.t.Errorf("got %d %.300s, want %d mentioning %q", w.Code, w.Body, status, mention)
	}
}

func (d *desk) rooms() (rooms []lobby.RoomReport) {
	d.t.Helper()
	if err := json.Unmarshal(d.ask("GET /rooms", "").Body.Bytes(), &rooms); err != nil || rooms == nil {
		d.t.Fatalf("the rooms are %v: %v", rooms, err)
	}
	return rooms
}

func TestRoomsAreListedWithWhoIsInThem(t *testing.T) {
	story(t, func(t *testing.T, d *desk) {
		if rooms := d.rooms(); len(rooms) != 0 {
			t.Fatalf("a new lobby lists %v", rooms)
		}
		_, id := d.playing(t, "Ada", "")
		d.network.Enter(t, "Bob").Joins(id)
		if _, err := d.network.Enter(t, "Sam").Spectate(t.Context(), id); err != nil {
			t.Fatal(err)
		}
		d.network.Enter(t, "Cy").Opens(remote.RoomOptions{Game: "dots", Public: true, Bots: 2})
		pass(time.Second)
		rooms := d.rooms()
		if len(rooms) != 2 || rooms[0].ID != id || rooms[0].Public || !rooms[1].Public || rooms[1].Bots != 2 || rooms[0].Spectators[0].Name != "Sam" {
			t.Fatalf("the list is %+v", rooms)
		}
		ada, bob := rooms[0].Players[0], rooms[0].Players[1]
		if ada.Name != "Ada" || ada.Transport != "websocket" || ada.Network != "127.1.0.1/32" || bob.Name != "Bob" || bob.Transport != "" {
			t.Errorf("the players are %+v and %+v", ada, bob)
		}
	})
}

func TestKickedPlayerSeesTheReasonAndStaysOut(t *testing.T) {
	story(t, func(t *testing.T, d *desk) {
		ada, id := d.playing(t, "Ada", "")
		bob, _ := d.playing(t, "Bob", id)
		d.expect(d.ask("POST /rooms/"+id+"/kick", `{"name": "ADA", "reason": "mind your <b>language</b>"}`), http.StatusNoContent, "")
		if err := ada.Ending(); !strings.Contains(lobbytest.Code(err), "mind your <b>language</b>") {
			t.Errorf("Ada was told %v", err)
		}
		for _, again := range []*lobbytest.Player{ada, lobbytest.Enter(t, ada.Link.URL, "Not Ada")} {
			if _, err := again.Join(t.Context(), id); lobbytest.Code(err) != "kicked" {
				t.Errorf("joining again gave %v", err)
			}
		}
		before := bob.Sees().Snapshots
		if pass(time.Second); bob.Sees().Snapshots == before || len(d.rooms()[0].Players) != 1 {
			t.Errorf("Bob sees %+v, and the list is %+v", bob.Sees(), d.rooms())
		}

		// An address that another in the room has is not barred.
		lobbytest.Enter(t, bob.Link.URL, "Cy").Joins(id)
		d.expect(d.ask("POST /rooms/"+id+"/kick", `{"name": "Cy"}`), http.StatusNoContent, "")
		lobbytest.Enter(t, bob.Link.URL, "Di").Joins(id)
	})
}

func TestSubjectIsListedAndBarred(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		subject := "user-1"
		d := newDesk(t, lobby.Config{Authenticate: func(*http.Request) (lobby.Account, error) { return lobby.Account{Subject: subject}, nil }})
		network := lobbytest.Serve(t, d.Lobby)
		id := network.Enter(t, "Ada").Opens(byLink)
		subject = "user-2"
		network.Enter(t, "Bob").Joins(id)
		if players := d.rooms()[0].Players; players[0].Subject != "user-1" || players[1].Subject != "user-2" {
			t.Errorf("the players are %+v", players)
		}
		d.expect(d.ask("POST /rooms/"+id+"/kick", `{"name": "Bob"}`), http.StatusNoContent, "")
		if _, err := network.Enter(t, "Not Bob").Join(t.Context(), id); lobbytest.Code(err) != "kicked" {
			t.Errorf("with another name and address, the same account got %v", err)
		}
	})
}

func TestClosedRoomTellsEveryoneWhy(t *testing.T) {
	longest := strings.Repeat("🛠", 120)
	for body, want := range map[string]string{"": "operator closed the room", `{"reason": "` + longest + `"}`: longest} {
		story(t, func(t *testing.T, d *desk) {
			ada, id := d.playing(t, "Ada", "")
			bob, _ := d.playing(t, "Bob", id)
			_, other := d.playing(t, "Cy", "")
			d.expect(d.ask("POST /rooms/"+id+"/close", body), http.StatusNoContent, "")
			for _, p := range []*lobbytest.Player{ada, bob} {
				if err := p.Ending(); !strings.Contains(lobbytest.Code(err), want) {
					t.Errorf("a player was told %v, want %q", err, want)
				}
			}
			if rooms := d.rooms(); len(rooms) != 1 || rooms[0].ID != other {
				t.Errorf("the list is %+v", rooms)
			}
		})
	}
}

func TestHostedRoomCanBeClosedButNobodyKickedFromIt(t *testing.T) {
	story(t, func(t *testing.T, d *desk) {
		ticket := d.hosted()
		d.expect(d.ask("POST /rooms/"+ticket.Room.ID+"/kick", `{"name": "Host"}`), http.StatusBadRequest, "close the room instead")
		if rooms := d.rooms(); len(rooms) != 1 || !rooms[0].Hosted {
			t.Fatalf("the list is %+v", rooms)
		}
		d.expect(d.ask("POST /rooms/"+ticket.Room.ID+"/close", ""), http.StatusNoContent, "")
		if rooms := d.rooms(); len(rooms) != 0 {
			t.Errorf("the list is %+v", rooms)
		}
	})
}

// call makes a request of the lobby itself, for what package remote does not do.
func (d *desk) call(path, token, body string, answer any) {
	d.t.Helper()
	r := httptest.NewRequestWithContext(d.t.Context(), http.MethodPost, path, strings.NewReader(body))
	r.Header.Set("Authorization", "Bearer "+token)
	w := httptest.NewRecorder()
	d.ServeHTTP(w, r)
	if err := json.Unmarshal(w.Body.Bytes(), answer); err != nil || w.Code != http.StatusOK {
		d.t.Fatalf("%s gave %d %s", path, w.Code, w.Body)
	}
}

func (d *desk) seated(name, path, body string) (ticket api.Ticket) {
	d.t.Helper()
	var me api.Identity
	d.call("/api/names", "", `{"name": "`+name+`"}`, &me)
	d.call(path, me.Token, body, &ticket)
	return ticket
}

func (d *desk) hosted() api.Ticket {
	return d.seated("Host", "/api/rooms", `{"game": "dots", "hosted": true}`)
}

func TestMistakenCallsSayWhatToDoAndChangeNothing(t *testing.T) {
	story(t, func(t *testing.T, d *desk) {
		_, id := d.playing(t, "Ada", "")
		kick, closing := "POST /rooms/"+id+"/kick", "POST /rooms/"+id+"/close"
		for _, c := range []struct {
			request, body string
			status        int
			mention       string
		}{
			{kick, "", 400, "nobody is named"},
			{kick, `{"name": "Bob"}`, 404, "no_player"},
			{kick, `{"player": "Ada"}`, 400, "unknown field"},
			{closing, `{"name": "Ada"}`, 400, "unknown field"},
			{closing, `reason=x`, 400, "not the JSON object"},
			{closing, `{"reason": "a\nb"}`, 400, "plain text on one line"},
			{closing, `{"reason": "` + strings.Repeat("a", 121) + `"}`, 400, "the limit is 120"},
			{closing, strings.Repeat(" ", maxBody+1), 413, "too_large"},
			{"POST /rooms/nowhere/close", "", 404, "no_room"},
			{"GET /rooms/" + id + "/close", "", 404, "GET / lists"},
			{"GET /", "", 200, "/rooms/ID/kick"},
		} {
			d.expect(d.ask(c.request, c.body), c.status, c.mention)
		}
		if rooms := d.rooms(); len(rooms) != 1 {
			t.Errorf("the list is %+v", rooms)
		}
	})
}

func TestPagesInAnOperatorsBrowserAreKeptOut(t *testing.T) {
	story(t, func(t *testing.T, d *desk) {
		_, id := d.playing(t, "Ada", "")
		for _, request := range []string{"POST /rooms/" + id + "/close", "GET /rooms", "GET /debug/pprof/profile"} {
			d.expect(d.ask(request, "", "Origin", "https://other.example"), http.StatusForbidden, "cross_origin")
			d.expect(d.ask(request, "", "Origin", "null"), http.StatusForbidden, "cross_origin")
			d.expect(d.ask(request, "", "Sec-Fetch-Site", "same-site"), http.StatusForbidden, "cross_origin")
			d.expect(d.ask(request, "", "Host", "other.example:9090", "Sec-Fetch-Site", "same-origin"), http.StatusForbidden, "--host")
			d.expect(d.ask(request, "", "Host", "localhost.other.example."), http.StatusForbidden, "--host")
		}
		for _, host := range []string{"localhost:9090", "[::1]:9090", "10.0.0.7", "game-1:9090", "a.b.svc", "vm.c.internal", "ops.example.org.:9090"} {
			d.expect(d.ask("GET /rooms", "", "Host", host, "Sec-Fetch-Site", "none"), http.StatusOK, id)
		}
	})
}

func TestOnlyThisPackageBringsInWhatUsesTheDefaultMux(t *testing.T) {
	out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", "../../lobby", "../../page", "../../remote").Output()
	if exit, failed := errors.AsType[*exec.ExitError](err); failed {
		t.Fatalf("%s", exit.Stderr)
	}
	if list := string(out); !strings.Contains(list, "\nnet/http\n") || strings.Contains(list, "\nexpvar\n") || strings.Contains(list, "\nnet/http/pprof\n") {
		t.Errorf("a lobby imports %s", list)
	}
	for _, path := range []string{"/debug/pprof/", "/metrics", "/rooms"} {
		if _, pattern := http.DefaultServeMux.Handler(httptest.NewRequestWithContext(t.Context(), http.MethodGet, path, nil)); pattern != "" {
			t.Errorf("the default mux has %s", pattern)
		}
	}
}
