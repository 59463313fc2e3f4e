package server

import (
	"cmp"
	"slices"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/internal/testgame"
)

const tick = time.Second / 60

// A room is a server and its guests, joined by pipes that a test can reach into.
type room struct {
	*Server
	t       *testing.T
	rules   *testgame.Game
	now     time.Duration
	guests  []*guest
	vacated []sametick.Player
}

type guest struct {
	*client.Client
	seat     sametick.Player
	up, down *closable
	deaf     bool // it sends but does not read
}

type closable struct {
	pipe
	closed bool
}

func (c *closable) Close() { c.closed = true }

func openRoom(t *testing.T, config Config) *room {
	t.Helper()
	r := &room{t: t, rules: testgame.New()}
	config.Game, config.OnVacate = cmp.Or(config.Game, r.rules.Game), func(p sametick.Player) { r.vacated = append(r.vacated, p) }
	var err error
	if r.Server, err = New(0, config); err != nil {
		t.Fatal(err)
	}
	return r
}

func (r *room) reserve(name string) sametick.Player {
	r.t.Helper()
	seat, err := r.Join(r.now, name)
	if err != nil {
		r.t.Fatal(err)
	}
	return seat
}

func (r *room) dial(seat sametick.Player, game *sametick.Game) *guest {
	r.t.Helper()
	c, err := client.New(client.Config{Game: game})
	g := &guest{Client: c, seat: seat, up: &closable{}, down: &closable{}}
	if err == nil {
		err = r.Connect(r.now, seat, g.down)
	}
	if err != nil {
		r.t.Fatal(err)
	}
	c.Connect(r.now, g.up)
	r.guests = append(r.guests, g)
	return g
}

// enter returns a guest who is playing.
func (r *room) enter(name string) *guest {
	r.t.Helper()
	g := r.dial(r.reserve(name), r.rules.Game)
	r.run(10 * tick)
	if g.Status() != client.Playing {
		r.t.Fatalf("%s has status %v: %v", name, g.Status(), g.Err())
	}
	return g
}

// vanish stops running a guest, without telling the server.
func (r *room) vanish(g *guest) {
	r.guests = slices.DeleteFunc(r.guests, func(other *guest) bool { return other == g })
}

func (r *room) run(d time.Duration) {
	for range d / tick {
		r.now += tick
		for _, g := range r.guests {
			g.up.drain(func(packet []byte) { r.Receive(r.now, g.down, packet) })
		}
		r.Advance(r.now)
		for _, g := range r.guests {
			g.down.drain(func(packet []byte) {
				if !g.deaf {
					g.Receive(r.now, packet)
				}
			})
			g.Frame(r.now)
		}
	}
}

func names[S Seat | client.Seat](seats []S) []string {
	var names []string
	for _, seat := range seats {
		names = append(names, Seat(seat).Name)
	}
	return names
}
