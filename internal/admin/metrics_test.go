package admin

import (
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/prometheus/client_golang/prometheus/testutil/promlint"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/lobby"
	"github.com/sametick/sametick/internal/lobbytest"
	"github.com/sametick/sametick/internal/transport"
	"github.com/sametick/sametick/remote"
)

// read sums the series of a sametick_ metric that have the given values among their labels.
func (d *desk) read(name string, values ...string) (sum float64) {
	d.t.Helper()
	found := false
	for line := range strings.Lines(d.ask("GET /metrics", "").Body.String()) {
		rest, named := strings.CutPrefix(line, "sametick_"+name)
		if named && strings.ContainsAny(rest[:1], " {") && !slices.ContainsFunc(values, func(v string) bool { return !strings.Contains(rest, `"`+v+`"`) }) {
			value, _ := strconv.ParseFloat(strings.TrimSpace(rest[strings.LastIndex(rest, " "):]), 64)
			sum, found = sum+value, true
		}
	}
	if !found {
		d.t.Errorf("there is no series of %s with %q", name, values)
	}
	return sum
}

func (d *desk) within(least, most float64, name string, values ...string) {
	d.t.Helper()
	if got := d.read(name, values...); got < least || got > most {
		d.t.Errorf("%s%q is %v, want %v to %v", name, values, got, least, most)
	}
}

func (d *desk) is(want float64, name string, values ...string) {
	d.t.Helper()
	d.within(want, want, name, values...)
}

func TestMetricsPassTheLinterAndAreThoseOfTheManual(t *testing.T) {
	listener, err := transport.Listen(t.Context(), "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	d := newDesk(t, lobby.Config{})
	d.handler = Handler(Config{Lobby: d.Lobby, Listener: listener})
	text := d.ask("GET /metrics", "").Body.String()
	if problems, err := promlint.New(strings.NewReader(text)).Lint(); err != nil || len(problems) > 0 {
		t.Errorf("the linter found %v, %v", problems, err)
	}
	manual, err := os.ReadFile("../../docs/operating.md")
	if err != nil || !strings.Contains(text, "\ngo_goroutines ") {
		t.Fatalf("%v, with %s", err, text)
	}
	d.is(0, "connection_refusals_total", "server_full")
	for _, match := range regexp.MustCompile(`# TYPE (sametick_\w+)`).FindAllStringSubmatch(text, -1) {
		if !strings.Contains(string(manual), "`"+match[1]+"`") {
			t.Errorf("docs/operating.md lacks %s", match[1])
		}
	}
}

func TestGaugesFollowRoomsAndCountersOutliveThem(t *testing.T) {
	story(t, func(t *testing.T, d *desk) {
		ada := d.network.Enter(t, "Ada")
		id := ada.Opens(remote.RoomOptions{Game: "dots", Bots: 3})
		ada.Plays(d.dots, remote.WebSocket)
		bob, _ := d.playing(t, "Bob", id)
		if _, err := d.network.Enter(t, "Sam").Spectate(t.Context(), id); err != nil {
			t.Fatal(err)
		}
		gauges := map[string]float64{"rooms": 1, "players": 2, "spectators": 1, "bots": 3}
		for name, want := range gauges {
			d.is(want, name, "dots")
		}
		bob.Link.Reset()
		pass(2500 * time.Millisecond)
		d.is(1, "disconnects_total", "dots")
		d.is(1, "ready")

		sampled := d.read("bytes_total", "sent")
		go func() { _ = d.Drain(t.Context()) }()
		pass(0)
		d.is(0, "ready")
		d.expect(d.ask("POST /rooms/"+id+"/close", ""), http.StatusNoContent, "")
		pass(time.Second)
		for name := range gauges {
			d.is(0, name, "dots")
		}
		d.is(1, "disconnects_total", "dots")
		if total := d.read("bytes_total", "sent"); total <= sampled {
			t.Errorf("%v bytes were sent in all, after %v at the last sample", total, sampled)
		}
	})
}

func TestTickTimeAndDelayShowASlowGame(t *testing.T) {
	story(t, func(t *testing.T, d *desk) {
		var cost atomic.Int64
		cost.Store(int64(3 * time.Millisecond))
		d.dots.OnTick(func(*sametick.World) { time.Sleep(time.Duration(cost.Load())) })
		d.network.Enter(t, "Ada").Opens(byLink)
		pass(2 * time.Second)
		ticks := d.read("tick_seconds_count", "dots")
		d.within(114, 126, "tick_seconds_count")
		d.within(ticks*0.00299, ticks*0.00301, "tick_seconds_sum")
		d.is(0, "tick_seconds_bucket", "0.002")
		d.is(ticks, "tick_seconds_bucket", "0.004")
		d.within(0, 0.02, "tick_delay_seconds_sum")

		cost.Store(int64(25 * time.Millisecond))
		pass(3 * time.Second)
		d.within(0.5, 3, "tick_delay_seconds_sum")
		cost.Store(0)
		pass(time.Second)
	})
}

func TestRefusalsAndPanicsAreCountedByCause(t *testing.T) {
	story(t, func(t *testing.T, d *desk) {
		d.dots.OnLeave(func(*sametick.World, sametick.Player) { panic("the floor gave way") })
		ada, id := d.playing(t, "Ada", "")
		for range 2 {
			_, _ = remote.Enter(t.Context(), ada.Link.URL, "ada")
		}
		_, _ = ada.Join(t.Context(), "nowhere")
		d.is(2, "refusals_total", "name_taken")
		d.is(1, "refusals_total", "no_room")
		d.is(0, "refusals_total", "server_full")

		socket := d.socket(t, d.seated("Bob", "/api/rooms/"+id+"/join", "").Path)
		for socket.Write(t.Context(), websocket.MessageBinary, []byte{0xff}) == nil {
			pass(0)
		}
		pass(2 * time.Second)
		d.is(3000, "room_refusals_total", "dots", "malformed")
		d.is(1, "room_refusals_total", "dots", "flood")

		_ = ada.Leave(t.Context())
		d.is(1, "panics_total", "dots")
	})
}

// socket connects, and reads until the other end closes.
func (d *desk) socket(t *testing.T, path string) *websocket.Conn {
	t.Helper()
	socket, _, err := websocket.Dial(t.Context(), d.network.Link().URL+path, nil) //nolint:bodyclose // The library has.
	if err != nil {
		t.Fatal(err)
	}
	go func() {
		for err == nil {
			_, _, err = socket.Read(t.Context())
		}
		_ = socket.CloseNow()
	}()
	return socket
}

func TestAHostedRoomsRelayIsCounted(t *testing.T) {
	story(t, func(t *testing.T, d *desk) {
		ticket := d.hosted()
		host := d.socket(t, ticket.Path)
		d.socket(t, d.seated("Bob", "/api/rooms/"+ticket.Room.ID+"/join", "").Path)
		pass(time.Second)
		before := d.read("bytes_total", "relay", "sent")
		_ = host.Write(t.Context(), websocket.MessageBinary, []byte{0, 0, 0, 2, 7, 7, 7})
		pass(time.Second)
		d.is(7, "bytes_total", "relay", "received")
		d.is(before+7, "bytes_total", "relay", "sent")
		if host := d.rooms()[0].Players[0]; host.Transport != "relay" {
			t.Errorf("the host is listed as %+v", host)
		}
	})
}

func TestStuckRoomHoldsUpNoScrapeAndIsListedAsStuck(t *testing.T) {
	t.Parallel()
	d := newDesk(t, lobby.Config{})
	var armed atomic.Bool
	stuck, freed := make(chan struct{}), make(chan struct{})
	defer close(freed)
	d.dots.OnTick(func(*sametick.World) {
		if armed.Swap(false) {
			close(stuck)
			<-freed
		}
	})
	public := httptest.NewServer(d.Lobby)
	defer public.Close()
	id := lobbytest.Enter(t, public.URL, "Ada").Opens(byLink)
	armed.Store(true)
	<-stuck
	d.is(1, "players", "dots")
	if rooms := d.rooms(); len(rooms) != 1 || !rooms[0].Stuck || rooms[0].Players[0].Name != "Ada" {
		t.Errorf("the list is %+v", rooms)
	}
	d.expect(d.ask("POST /rooms/"+id+"/close", ""), http.StatusServiceUnavailable, "room_busy")
}
