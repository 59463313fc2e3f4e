package lobby

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/internal/lobbytest"
	"github.com/sametick/sametick/remote"
)

// settleTime is how long a server has to be in touch before it is sure of what the others lack.
const settleTime = 3 * time.Second

// A fleet is a cluster on a network in memory, with a stand-in for Redis.
type fleet struct {
	t       *testing.T
	game    lobbytest.ScoredGame
	store   lobbytest.Store
	network *lobbytest.Network

	mu      sync.Mutex
	members []*machine
}

// A machine is one server of a fleet. Everyone reaches it by its link.
type machine struct {
	*venue
	fleet *fleet
	link  *lobbytest.Link
	line  *lobbytest.Line

	handshake time.Duration // how long connecting to a seat takes
}

// fleetStory runs a test in virtual time, with three servers that have settled.
func fleetStory(t *testing.T, tell func(t *testing.T, f *fleet, a, b, c *machine)) {
	t.Helper()
	emptyFleetStory(t, func(t *testing.T, f *fleet) {
		a, b, c := f.start(), f.start(), f.start()
		pass(settleTime)
		tell(t, f, a, b, c)
	})
}

func emptyFleetStory(t *testing.T, tell func(t *testing.T, f *fleet)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		f := &fleet{t: t, game: lobbytest.Scored()}
		f.network = lobbytest.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			m := f.at("http://" + r.Host)
			if r.URL.Path == PlayPath {
				time.Sleep(m.handshake)
			}
			m.ServeHTTP(w, r)
		}))
		tell(t, f)
	})
}

func (f *fleet) start(changes ...func(*Config)) *machine {
	f.t.Helper()
	m := &machine{venue: &venue{t: f.t, network: f.network, dots: f.game.Game}, fleet: f, link: f.network.Link(), line: f.store.Line()}
	config := Config{
		Games: []*sametick.Game{f.game.Game}, Cluster: m.line, PublicURL: m.link.URL, Build: "first",
		Logger: slog.New(slog.NewTextHandler(&m.logged, nil)),
	}
	for _, change := range changes {
		change(&config)
	}
	var err error
	if m.Lobby, err = New(config); err != nil {
		f.t.Fatal(err)
	}
	f.t.Cleanup(m.Close)
	f.mu.Lock()
	f.members = append(f.members, m)
	f.mu.Unlock()
	pass(0)
	return m
}

func (f *fleet) all() []*machine {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.Clone(f.members)
}

func (f *fleet) at(url string) *machine {
	all := f.all()
	return all[slices.IndexFunc(all, func(m *machine) bool { return strings.TrimSuffix(m.link.URL, ":80") == strings.TrimSuffix(url, ":80") })]
}

// holder returns the one server that has a room.
func (f *fleet) holder(id string) *machine {
	f.t.Helper()
	holders := slices.DeleteFunc(f.all(), func(m *machine) bool {
		_, err := m.room(id)
		return err != nil
	})
	if len(holders) != 1 {
		f.t.Fatalf("%d servers have the room", len(holders))
	}
	return holders[0]
}

// besides returns the servers that are running, but for one.
func (f *fleet) besides(one *machine) []*machine {
	return slices.DeleteFunc(f.all(), func(m *machine) bool { return m == one || m.ctx.Err() != nil })
}

// setStore changes every server's line at once.
func (f *fleet) setStore(state lobbytest.LineState) {
	for _, m := range f.all() {
		m.line.Set(state)
	}
}

func (m *machine) enter(name string) *lobbytest.Player {
	m.t.Helper()
	return lobbytest.Enter(m.t, m.link.URL, name)
}

// plays has a player walk about, and watch everybody's scores.
func (f *fleet) plays(p *lobbytest.Player) *lobbytest.Player {
	f.t.Helper()
	p.KeepsScore(f.game)
	p.Plays(f.game.Game, remote.WebSocket)
	return p
}

// match has two players play in a new room, which they each asked a different server for.
func (f *fleet) match(tag string, options remote.RoomOptions) (id string, first, second *lobbytest.Player) {
	f.t.Helper()
	running := f.besides(nil)
	first, second = running[0].enter("Ada"+tag), running[len(running)-1].enter("Bob"+tag)
	id = first.Opens(options)
	second.Joins(id)
	return id, f.plays(first), f.plays(second)
}

// kill stops a server with no word to anyone.
func (m *machine) kill() {
	m.line.Set(lobbytest.Hanging)
	m.link.Down()
	m.link.Reset()
	go m.Close()
}

// drains does what SIGTERM does, and returns how long the rooms took to go.
func (m *machine) drains(limit time.Duration) (time.Duration, error) {
	ctx, cancel := context.WithTimeout(m.t.Context(), limit)
	defer cancel()
	start := time.Now()
	err := m.Drain(ctx)
	took := time.Since(start)
	m.Close()
	m.link.Down()
	return took, err
}

// lists returns who is in each room of a server's list.
func (m *machine) lists() string {
	m.t.Helper()
	var players []string
	for _, room := range granted[[]api.Room](m.t, m.ask("GET /api/rooms", "", "")) {
		players = append(players, strings.Join(room.Players, ","))
	}
	slices.Sort(players)
	return fmt.Sprint(players)
}

func (f *fleet) assertAllList(want string) {
	f.t.Helper()
	pass(time.Second / 4)
	for i, m := range f.besides(nil) {
		if got := m.lists(); got != want {
			f.t.Errorf("server %d lists %s, want %s", i+1, got, want)
		}
	}
}
