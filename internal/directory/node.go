// Package directory keeps the servers of a cluster in touch through a [Store]. Each tells the others what rooms
// it has, and keeps a copy of what they say. They can also call each other. No server is in charge.
package directory

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sametick/sametick/internal/wait"
)

const (
	// A server is heard from every beatInterval, and within newsDelay of a change. After silenceLimit it is taken
	// to have stopped, which the others notice at their own next beat.
	beatInterval = time.Second
	newsDelay    = 200 * time.Millisecond
	silenceLimit = 3 * time.Second

	// storeLimit is how long the store may take over one operation before it counts as down.
	storeLimit = 1500 * time.Millisecond
	// retryInterval spaces out tries at a store that is down.
	retryInterval = 500 * time.Millisecond

	// everyone is the channel that all servers hear. Each also has one of its own, named by its id.
	everyone = "all"
)

var errNoEcho = errors.New("the store has stopped passing messages on")

// Config describes a [Node]. Its functions are called with no lock of the node's held.
type Config struct {
	Store  Store
	Self   Server // its ID is made for it
	Logger *slog.Logger
	// OnUp is called each time that the store has been reached, which may have lost all its keys.
	OnUp func()
	// OnChange is called when what [Node.Rooms] returns may have changed.
	OnChange func()
	// OnRival is called when another server says that it has one of this server's rooms.
	OnRival func(Room)
	// Answer replies to another server's call. Both are JSON.
	Answer func(call []byte) []byte
	// OnWord is called with what any server gives to [Node.Spread]. It must not wait.
	OnWord func(word string)
}

// A Node is one server's part in a cluster.
type Node struct {
	config  Config
	id      string
	born    time.Time
	session atomic.Pointer[session] // nil, or ended, while the store is down
	running sync.WaitGroup

	// telling has an item while a beat is being sent, which keeps them in the order of their numbers.
	telling chan struct{}

	mu      sync.Mutex
	own     holdings
	untold  untold
	others  map[string]*holdings
	calls   map[uint64]chan<- []byte // that wait for a reply
	called  uint64
	changed chan struct{} // closed when others next changes
}

// A session is one spell of being in touch with the store.
type session struct {
	ctx   context.Context
	end   context.CancelCauseFunc
	began time.Time
	told  time.Time // when this server last sent a beat; guarded by Node.mu
	// unechoed is how long none of those has come back. It adds up ticks, so that a stall of this process is not in it.
	unechoed atomic.Int64
}

// A message is a beat, a word to all, a call, or the reply to one.
type message struct {
	From  string          `json:"from"`
	Beat  *beat           `json:"beat,omitempty"`
	Word  string          `json:"word,omitempty"`
	Call  uint64          `json:"call,omitempty"`
	Until time.Duration   `json:"until,omitempty"` // the age of the server called at which its caller gives up
	Reply uint64          `json:"reply,omitempty"`
	Body  json.RawMessage `json:"body,omitempty"`
}

// New returns a node, which is out of touch until it is run.
func New(config Config) *Node {
	config.Self.ID = rand.Text()[:12]
	return &Node{
		config: config, id: config.Self.ID, born: time.Now(), own: holdings{Server: config.Self, rooms: map[string]Room{}}, untold: newUntold(),
		others: map[string]*holdings{}, calls: map[uint64]chan<- []byte{}, changed: make(chan struct{}), telling: make(chan struct{}, 1),
	}
}

// ID names this server among the others. It is new each time that a server starts.
func (n *Node) ID() string { return n.id }

// Up reports whether the store is in reach.
func (n *Node) Up() bool { return n.live() != nil }

// live returns the session, or nil while the store is down.
func (n *Node) live() *session {
	if s := n.session.Load(); s != nil && s.ctx.Err() == nil {
		return s
	}
	return nil
}

// Run keeps in touch until ctx is done, and then tells the others that this server has gone.
func (n *Node) Run(ctx context.Context) {
	for warned := false; ; {
		reached, err := n.attend(ctx)
		if ctx.Err() != nil {
			return
		}
		if reached || !warned {
			n.config.Logger.Warn("the directory cannot be reached, so this server goes on alone", "error", err)
		}
		warned = true
		if !wait.For(ctx, retryInterval) {
			return
		}
	}
}

// attend runs one session, and returns why it ended.
func (n *Node) attend(running context.Context) (reached bool, err error) {
	s := new(session)
	s.ctx, s.end = context.WithCancelCause(context.WithoutCancel(running))
	defer n.forgetOthers()
	defer n.running.Wait()
	defer s.end(nil)
	listening := make(chan struct{})
	n.running.Go(func() {
		s.end(n.config.Store.Listen(s.ctx, []string{everyone, n.id}, func() {
			s.began = time.Now()
			n.greet()
			n.session.Store(s)
			close(listening)
		}, func(data []byte) { n.hear(s, data) }))
	})
	select {
	case <-listening:
	case <-running.Done():
		return false, nil
	case <-s.ctx.Done():
		return false, context.Cause(s.ctx)
	case <-time.After(silenceLimit):
		return false, errNoEcho
	}
	n.config.Logger.Info("joined the directory", "server", n.id, "url", n.config.Self.URL, "build", n.config.Self.Build)
	n.running.Go(n.config.OnUp)
	n.keepBeating(running, s)
	return true, context.Cause(s.ctx)
}

func (n *Node) keepBeating(running context.Context, s *session) {
	ticks := time.NewTicker(newsDelay)
	defer ticks.Stop()
	for {
		n.Tell()
		select {
		case <-s.ctx.Done():
			return
		case <-running.Done():
			n.sayFarewell()
			return
		case <-ticks.C:
			if time.Duration(s.unechoed.Add(int64(newsDelay))) > silenceLimit {
				s.end(errNoEcho)
			}
		}
	}
}

func (n *Node) hear(s *session, data []byte) {
	var m message
	switch err := json.Unmarshal(data, &m); {
	case err != nil:
		n.config.Logger.Warn("the directory passed on a message that no server of this version sends", "error", err)
	case m.Beat != nil:
		n.hearBeat(s, m.From, m.Beat)
	case m.Word != "":
		n.config.OnWord(m.Word)
	case m.Call != 0:
		n.running.Go(func() { n.answer(m) })
	case m.Reply != 0:
		n.takeReply(m)
	}
}

var errNobody = errors.New("that server is not listening")

func (n *Node) publish(channel string, m message) error {
	m.From = n.id
	data, err := json.Marshal(m)
	if err != nil {
		return err
	}
	heard := false
	err = n.use(func(ctx context.Context) (err error) {
		heard, err = n.config.Store.Publish(ctx, channel, data)
		return err
	})
	if err == nil && !heard {
		return errNobody
	}
	return err
}
