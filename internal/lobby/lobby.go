// Package lobby lets people find each other: it gives out names, lists and opens
// rooms, seats players, and runs each room on a goroutine of its own, or else joins
// up the browsers that run it. It serves the paths under /api/ that docs/lobby.md
// describes.
package lobby

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/internal/catalog"
	"github.com/sametick/sametick/internal/directory"
	"github.com/sametick/sametick/internal/ice"
)

// Config describes a [Lobby].
type Config struct {
	// Games are the games for which rooms can be opened.
	Games []*sametick.Game
	// Certificates returns the hashes by which WebTransport clients recognise the server, as transport.Listener's
	// method does. If it returns none, they trust the system's authorities. If it is nil, they use WebSocket.
	Certificates func() []string
	// Cluster, if set, makes one lobby of all the servers that have it. It needs PublicURL. Give the page
	// as Page, which is then allowed to connect to the others.
	Cluster Cluster
	// PublicURL is where a cluster sends players to reach this very server, such as "https://a.play.example.org".
	PublicURL string
	// Build names the games' rules. A room moves only to a server with the same name and the same
	// schema. If it is empty, it is a hash of the running program.
	Build string
	// MaxRooms is how many rooms may be open at once. Zero means the limit of 1,000.
	MaxRooms int
	// Authenticate, if set, decides who may have a name, and so a seat. It is called with each request for
	// one, which has the player's credential as its bearer token, and may block. The text of its error is
	// shown to the player: see [ErrNoLogin]. Package login has one that checks JWTs.
	Authenticate func(*http.Request) (Account, error)
	// LoginURL is where the page sends a player whom Authenticate turns away, to sign in.
	LoginURL string
	// ICE holds the STUN and TURN servers that help the players of a hosted room to
	// reach each other, such as "stun:HOST:PORT" or "turn:USER:PASSWORD@HOST:PORT".
	// Every such player is sent them, passwords included.
	ICE []string
	// Page, if set, answers the paths outside /api/, as often as an address may ask for files.
	Page http.Handler
	// Record, if set, has each room that this server runs recorded. It is given a new name for the room's
	// replay, which is safe as a file's, and returns where to write. It may block, and so may the writer.
	Record func(name string) (io.WriteCloser, error)
	// Logger is told of faults in games' code, and of recordings. If it is nil, slog's default is used.
	Logger *slog.Logger
}

// A Lobby is an [http.Handler] for the paths under /api/.
type Lobby struct {
	games        []*sametick.Game
	certificates func() []string
	address      string // the public URL, or ""
	capacity     int    // in rooms
	logins       logins
	ice          []api.ICEServer
	log          *slog.Logger
	routes, page http.Handler
	endpoints    map[string]endpoint // by pattern
	node         *directory.Node     // nil unless it is in a cluster
	self         directory.Server    // what it tells the others there
	relay        relayLimits
	record       func(name string) (io.WriteCloser, error)
	unfinished   atomic.Int64 // recordings of rooms that have closed
	addresses    addressBook
	metrics      metrics
	epoch        time.Time // of the rooms' clock

	draining atomic.Bool
	ctx      context.Context // done once Close is called
	cancel   context.CancelFunc
	running  sync.WaitGroup // rooms and sockets

	// quick makes people who ask for quick play at the same moment meet in one room.
	quick sync.Mutex

	// Locks are taken in the order guest.moving, quick, room.mu, mu. Game code runs
	// under a room's lock and never under mu, so a slow room holds up no other.
	mu       sync.Mutex
	guests   register
	rooms    map[string]*room
	opened   int      // how many rooms there have ever been
	listing  *listing // nil until it is first asked for
	watchers int
}

// New returns a lobby with no rooms, or the mistakes in its config.
func New(config Config) (*Lobby, error) {
	if err := catalog.Check(config.Games); err != nil {
		return nil, err
	}
	servers, err := ice.Parse(config.ICE)
	if err != nil {
		return nil, err
	}
	address, err := parseAddress(config.PublicURL)
	if err != nil {
		return nil, err
	}
	if err := checkLoginURL(config); err != nil {
		return nil, err
	}
	if config.MaxRooms < 0 || config.MaxRooms > MaxRooms {
		return nil, fmt.Errorf("a server cannot be held to %d rooms: use 1 to %d", config.MaxRooms, MaxRooms)
	}
	l := &Lobby{
		address:      address,
		capacity:     cmp.Or(config.MaxRooms, MaxRooms),
		logins:       logins{authenticate: config.Authenticate, url: config.LoginURL},
		ice:          servers,
		page:         config.Page,
		record:       config.Record,
		relay:        relayLimits{serverRelay.allowance(), serverSignals.allowance()},
		epoch:        time.Now().Add(-beatInterval), // No beat is then before it.
		games:        slices.Clone(config.Games),
		certificates: config.Certificates,
		log:          cmp.Or(config.Logger, slog.Default()),
		guests:       newRegister(),
		rooms:        map[string]*room{},
	}
	l.ctx, l.cancel = context.WithCancel(context.Background())
	l.routes = l.newRoutes()
	l.addMetrics()
	if err := l.joinCluster(config); err != nil {
		l.cancel()
		return nil, err
	}
	return l, nil
}

// Close tells every player that the server is stopping, and returns once all
// rooms, connections and recordings have ended, which a room that is stuck in its game's code
// never does. Later requests are refused.
func (l *Lobby) Close() {
	l.mu.Lock()
	l.cancel()
	l.mu.Unlock()
	l.running.Wait()
}

// begin counts a room or socket for Close to wait for. The caller holds mu.
func (l *Lobby) begin() error {
	if l.ctx.Err() != nil {
		return errStopping
	}
	l.running.Add(1)
	return nil
}

func (l *Lobby) game(name string) (*sametick.Game, error) {
	game, err := catalog.Find(l.games, name)
	if err != nil {
		return nil, refuse(http.StatusBadRequest, "unknown_game", "%v", err)
	}
	return game, nil
}
