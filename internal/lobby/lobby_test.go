package lobby

import (
	"bytes"
	"context"
	"encoding/json"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"
	"go.uber.org/goleak"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/internal/lobbytest"
	"github.com/sametick/sametick/remote"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var (
	publicRoom = remote.RoomOptions{Game: "dots", Public: true}
	code       = lobbytest.Code
)

// A venue is a lobby on a network in memory.
type venue struct {
	*Lobby
	t       *testing.T
	network *lobbytest.Network
	dots    *sametick.Game
	logged  lockedBuffer
}

type lockedBuffer struct {
	mu     sync.Mutex
	buffer bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.Write(p)
}

func (b *lockedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.String()
}

func newVenue(t *testing.T) *venue {
	t.Helper()
	v := &venue{t: t, dots: lobbytest.Game()}
	var err error
	v.Lobby, err = New(Config{
		Games: []*sametick.Game{v.dots}, Logger: slog.New(slog.NewTextHandler(&v.logged, nil)),
		Page: http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { writeJSON(w, http.StatusOK, "the page") }),
	})
	if err != nil {
		t.Fatal(err)
	}
	v.network = lobbytest.Serve(t, v.Lobby)
	t.Cleanup(v.Close)
	return v
}

// story runs a test in virtual time. It may add rules to v.dots before it opens a room.
func story(t *testing.T, tell func(t *testing.T, v *venue)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) { tell(t, newVenue(t)) })
}

// pass lets time go by and everything settle.
func pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func (v *venue) enter(name string) *lobbytest.Player {
	v.t.Helper()
	return v.network.Enter(v.t, name)
}

// adaHosts has Ada open a public room and play in it.
func (v *venue) adaHosts() (*lobbytest.Player, string) {
	v.t.Helper()
	p := v.enter("Ada")
	id := p.Opens(publicRoom)
	p.Plays(v.dots, remote.WebSocket)
	return p, id
}

// An answer is what a request made without a client library got.
type answer struct {
	*httptest.ResponseRecorder
	api.Refusal
}

// ask makes a request such as "POST /api/names". All come from one address.
func (v *venue) ask(request, token, body string, header ...string) answer {
	method, path, _ := strings.Cut(request, " ")
	r := httptest.NewRequestWithContext(v.t.Context(), method, path, strings.NewReader(body))
	r.Header.Set("Authorization", "Bearer "+token)
	for i := 0; i < len(header); i += 2 {
		r.Header.Set(header[i], header[i+1])
	}
	a := answer{ResponseRecorder: httptest.NewRecorder()}
	v.ServeHTTP(a.ResponseRecorder, r)
	if a.ResponseRecorder.Code >= http.StatusBadRequest {
		_ = json.Unmarshal(a.Body.Bytes(), &a.Refusal) // The test sees an empty code.
	}
	return a
}

func (a answer) refusedAs(t *testing.T, status int, code, mention string) {
	t.Helper()
	if a.ResponseRecorder.Code != status || a.Refusal.Code != code || !strings.Contains(a.Message, mention) {
		t.Errorf("got %d %s, want %d %s mentioning %q", a.ResponseRecorder.Code, a.Body, status, code, mention)
	}
}

func granted[T any](t *testing.T, a answer) (body T) {
	t.Helper()
	if err := json.Unmarshal(a.Body.Bytes(), &body); err != nil || a.ResponseRecorder.Code != http.StatusOK {
		t.Fatalf("got %d %s, want an answer", a.ResponseRecorder.Code, a.Body)
	}
	return body
}

func (v *venue) askName(name string) answer {
	body, _ := json.Marshal(api.NameRequest{Name: name})
	return v.ask("POST /api/names", "", string(body))
}

func (v *venue) token(name string) string {
	v.t.Helper()
	return granted[api.Identity](v.t, v.askName(name)).Token
}

func (v *venue) ticket(token, id string) api.Ticket {
	v.t.Helper()
	return granted[api.Ticket](v.t, v.ask("POST /api/rooms/"+id+"/join", token, ""))
}

func (v *venue) returns(token string) api.Ticket {
	v.t.Helper()
	return granted[api.Ticket](v.t, v.ask(returnPattern, token, ""))
}

func (v *venue) seatWith(token string) *seat { return v.seatOf(v.guestBy(digestOf(token))) }

func (v *venue) playersOf(id string) string {
	v.t.Helper()
	return strings.Join(granted[api.Room](v.t, v.ask("GET /api/rooms/"+id, "", "")).Players, ",")
}

// socket opens a bare WebSocket, or returns the status that refused it.
func (v *venue) socket(link *lobbytest.Link, path string) (*websocket.Conn, int) {
	v.t.Helper()
	socket, response, err := websocket.Dial(v.t.Context(), link.URL+path, nil) //nolint:bodyclose // Dial closes it.
	if response == nil {
		v.t.Fatal(err)
	}
	if err == nil {
		v.t.Cleanup(func() { _ = socket.CloseNow() })
	}
	return socket, response.StatusCode
}

// drain reads a socket until it ends, and returns how long that took.
func drain(socket *websocket.Conn) time.Duration {
	start := time.Now()
	for {
		if _, _, err := socket.Read(context.Background()); err != nil {
			return time.Since(start)
		}
	}
}

// assertPlaysOn checks that a player who was never dropped gets a second of snapshots.
func assertPlaysOn(t *testing.T, p *lobbytest.Player) {
	t.Helper()
	before := p.Sees()
	pass(time.Second)
	if after := p.Sees(); after.Snapshots-before.Snapshots < 28 || after.Drops > 0 {
		t.Errorf("a bystander got %d snapshots in a second, with %d drops", after.Snapshots-before.Snapshots, after.Drops)
	}
}

func (v *venue) assertNothingIsHeld() {
	v.t.Helper()
	v.mu.Lock()
	defer v.mu.Unlock()
	v.guests.sweep()
	if len(v.rooms)+len(v.guests.tickets)+len(v.guests.byName)+len(v.guests.byToken)+v.watchers > 0 {
		v.t.Errorf("still held: rooms %v, tickets %v, names %v, %d watchers", v.rooms, v.guests.tickets, v.guests.byName, v.watchers)
	}
}

func TestNewReportsEveryMistakeInTheGames(t *testing.T) {
	broken := sametick.NewGame("broken")
	broken.Seats(0)
	_, err := New(Config{Games: []*sametick.Game{lobbytest.Game(), broken, lobbytest.Game()}})
	for _, want := range []string{`game "broken": cannot have 0 seats`, `two games are named "dots"`} {
		if !strings.Contains(code(err), want) {
			t.Errorf("got %v, want it to say %s", err, want)
		}
	}
	if _, err := New(Config{}); !strings.Contains(code(err), "no games") {
		t.Errorf("a lobby of no games gave %v", err)
	}
}

func TestGamesAreListedWithTheirSettings(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		want := `[{"name":"dots","title":"Dots","blurb":"Walk along a line.","seats":8,"bots":true,"settings":[` +
			`{"name":"speed","label":"Speed","default":"3","min":1,"max":10},` +
			`{"name":"floor","label":"Floor","default":"wood","min":0,"max":1,"options":["wood","ice"]},` +
			`{"name":"tick","label":"Ticks a second","default":"60","min":1,"max":240,"advanced":true},` +
			`{"name":"send","label":"Snapshots a second","default":"30","min":1,"max":240,"advanced":true}]}]` + "\n"
		if got := v.ask("GET /api/games", "", "").Body.String(); got != want {
			t.Errorf("got %swant %s", got, want)
		}
	})
}

func TestClosingTellsPlayersWhyAndRefusesLatecomers(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		ada, id := v.adaHosts()
		watcher, _ := v.socket(v.network.Link(), "/api/watch")
		silent, _ := v.socket(v.network.Link(), v.ticket(v.token("Bob"), id).Path)
		start := time.Now()
		v.Close()
		if err := ada.Ending(); !strings.Contains(code(err), "shutting down") {
			t.Errorf("Ada was told %v", err)
		}
		drain(watcher)
		drain(silent)
		if waited := time.Since(start); waited > 2*time.Second {
			t.Errorf("closing took %v", waited)
		}
		v.askName("Cy").refusedAs(t, http.StatusServiceUnavailable, "stopping", "shutting down")
	})
}
