package lobbytest

import (
	"context"
	"errors"
	"sync"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/remote"
)

// A Player is a guest whose client plays in the background.
type Player struct {
	*remote.Guest
	Link *Link // nil on a real network

	t    *testing.T
	ends chan error

	mu     sync.Mutex
	view   View
	acts   []func(*client.Client)
	scorer func(c *client.Client, before map[sametick.Player]int) map[sametick.Player]int
}

// A View is what a player's client showed at its last frame.
type View struct {
	Status    client.Status
	Player    sametick.Player
	Seats     []client.Seat
	Snapshots int64
	Gap       time.Duration // the longest between two
	Drops     int
	Moves     int
	Scores    map[sametick.Player]int
	Chat      []client.Chat // all that has come
}

// Enter takes a name from a machine of its own.
func (n *Network) Enter(t *testing.T, name string) *Player {
	t.Helper()
	link := n.Link()
	p := Enter(t, link.URL, name)
	p.Link = link
	return p
}

// Enter takes a name on the server at url.
func Enter(t *testing.T, url, name string) *Player {
	t.Helper()
	return SignIn(t, url, name, "")
}

// SignIn is like Enter for a server that takes no guests.
func SignIn(t *testing.T, url, name, credential string) *Player {
	t.Helper()
	guest, err := remote.SignIn(t.Context(), url, name, credential)
	if err != nil {
		t.Fatalf("%s could not enter: %v", name, err)
	}
	return &Player{Guest: guest, t: t, ends: make(chan error, 1)}
}

// Opens creates a room and returns its id.
func (p *Player) Opens(options remote.RoomOptions) string {
	p.t.Helper()
	room, err := p.Create(p.t.Context(), options)
	if err != nil {
		p.t.Fatalf("could not open a room: %v", err)
	}
	return room.ID
}

// Joins takes a seat in a room.
func (p *Player) Joins(id string) {
	p.t.Helper()
	if _, err := p.Join(p.t.Context(), id); err != nil {
		p.t.Fatalf("could not join: %v", err)
	}
}

// Plays starts a client in the player's seat, and returns once it shows the game.
func (p *Player) Plays(game *sametick.Game, transport remote.Transport) {
	p.t.Helper()
	c, err := client.New(client.Config{Game: game})
	if err != nil {
		p.t.Fatal(err)
	}
	playing := make(chan struct{})
	arrive := sync.OnceFunc(func() { close(playing) })
	options := remote.PlayOptions{
		Transport: transport,
		OnFrame: func() {
			p.mu.Lock()
			defer p.mu.Unlock()
			for _, act := range p.acts {
				act(c)
			}
			p.acts = nil
			v := &p.view
			v.Status, v.Player, v.Seats, v.Chat = c.Status(), c.Player(), c.Seats(), append(v.Chat, c.TakeChat()...)
			if v.Snapshots, v.Gap = c.Stats().Snapshots, c.Stats().LongestGap; p.scorer != nil {
				v.Scores = p.scorer(c, v.Scores)
			}
			if c.Status() == client.Playing {
				arrive()
			}
		},
		OnDrop: func(error) {
			p.mu.Lock()
			defer p.mu.Unlock()
			p.view.Drops++
		},
		OnMove: func() {
			p.mu.Lock()
			defer p.mu.Unlock()
			p.view.Moves++
		},
	}
	var running sync.WaitGroup
	ctx, stop := context.WithCancel(p.t.Context())
	running.Go(func() { p.ends <- p.Play(ctx, c, options) })
	p.t.Cleanup(func() {
		stop()
		running.Wait()
	})
	select {
	case <-playing:
	case err := <-p.ends:
		p.t.Fatalf("play ended before it began: %v", err)
	}
}

// Says sends lines of chat at the next frame, and returns why the client refused any.
func (p *Player) Says(lines ...string) error {
	refusal := make(chan error, 1)
	p.mu.Lock()
	p.acts = append(p.acts, func(c *client.Client) {
		var err error
		for _, line := range lines {
			err = errors.Join(err, c.Say(line))
		}
		refusal <- err
	})
	p.mu.Unlock()
	return <-refusal
}

// Sees returns what the player saw last.
func (p *Player) Sees() View {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.view
}

// Ending waits for play to end, and returns why it did.
func (p *Player) Ending() error { return <-p.ends }

// Code returns the code of the refusal that err is, or else err's text.
func Code(err error) string {
	if refused, ok := errors.AsType[*remote.RefusedError](err); ok {
		return refused.Code
	}
	if err != nil {
		return err.Error()
	}
	return ""
}
