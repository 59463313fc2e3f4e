package fuzz

import (
	"bytes"
	"math"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/protocol"
	"github.com/sametick/sametick/internal/server"
	"github.com/sametick/sametick/internal/testgame"
)

const tick = time.Second / 60

// rooms has every sync policy and hit rule. A script's first byte picks one.
var rooms = []server.Config{
	{Game: yard(), FirstTick: 1<<protocol.CounterBits - recordedTicks/2},
	{Game: testgame.NewRink().Game},
	{Game: glade(), FirstTick: 100}, // Its bots poke until tick 120, and then shoot.
	{Game: circuit(), Settings: map[string]string{"sync": "inputs"}},
	{Game: circuit(), Settings: map[string]string{"sync": "predicted"}},
}

func yard() *sametick.Game {
	g := testgame.New()
	g.OnStart(func(w *sametick.World) {
		for i := range 3 {
			g.Crates.Spawn(w, testgame.Crate{Pos: geom.Vec3{Z: float64(-5 - i)}}, sametick.Nobody).Push(geom.Vec3{X: float64(i)}, 1)
		}
	})
	return g.Game
}

// glade starts its archers close enough to poke each other, and to be hit, within a short recording.
func glade() *sametick.Game {
	g := testgame.NewGlade()
	g.OnJoin(func(w *sametick.World, p sametick.Player) { g.Archers.Of(w, p).Pos.X = float64(p%8) * 2.5 })
	return g.Game
}

func circuit() *sametick.Game {
	g := testgame.NewCircuit()
	g.OnJoin(func(w *sametick.World, p sametick.Player) {
		if g.Left = nil; p == 1 && g.Carts.First(w) != nil {
			g.Vehicle.Board(w, g.Carts.First(w), p)
		}
	})
	return g.Game
}

func pick(input []byte) (server.Config, []Step) {
	if len(input) == 0 {
		return rooms[0], nil
	}
	return rooms[int(input[0])%len(rooms)], Steps(input[1:])
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A tray is a connection that holds packets until they are taken.
type tray struct {
	packets [][]byte
	closed  bool
}

func (c *tray) Send(packet []byte) bool {
	c.packets = append(c.packets, bytes.Clone(packet))
	return true
}

func (*tray) Ordered() bool { return false }

func (c *tray) Close() { c.closed = true }

func (c *tray) take() (packets [][]byte) {
	packets, c.packets = c.packets, nil
	return packets
}

// A room is a server and some honest bots.
type room struct {
	*server.Server
	config  server.Config
	now     time.Duration
	players []*player
}

type player struct {
	*client.Client
	up, down tray
}

// open returns a room in which a witness holds the first seat.
func open(config server.Config) *room {
	r := &room{Server: must(server.New(0, config)), config: config}
	r.connect(must(r.Join(0, "Witness")))
	return r
}

// newBot returns one that explains, so that questions and answers are among what is recorded and mutated.
func newBot(config server.Config) *client.Client {
	c := must(client.New(client.Config{Game: config.Game, Bot: true}))
	c.Explain(true)
	return c
}

func (r *room) connect(seat sametick.Player) *player {
	p := &player{Client: newBot(r.config)}
	if err := r.Connect(r.now, seat, &p.down); err != nil {
		panic(err)
	}
	p.Connect(r.now, &p.up)
	r.players = append(r.players, p)
	return p
}

// step lets time pass, and shows tap each packet of the last player's, if it is set.
func (r *room) step(d time.Duration, tap func(up bool, packet []byte)) {
	r.now += d
	carry := func(p *player, up bool, from *tray, receive func(packet []byte)) {
		for _, packet := range from.take() {
			if tap != nil && p == r.players[len(r.players)-1] {
				tap(up, packet)
			}
			receive(packet)
		}
	}
	for _, p := range r.players {
		carry(p, true, &p.up, func(packet []byte) { r.Receive(r.now, &p.down, packet) })
	}
	r.Advance(r.now)
	for _, p := range r.players {
		carry(p, false, &p.down, func(packet []byte) { p.Receive(r.now, packet) })
		p.Frame(r.now)
	}
}

// numbers returns all that a world shows, and fails the test unless each is finite.
func numbers(t *testing.T, all []float64, world *sametick.World) []float64 {
	if world == nil {
		return all
	}
	for _, table := range core.WorldOf(world).Tables {
		for _, e := range table {
			for i := 0; !e.Absent && i < len(e.Kind.Schema.Fields); i++ {
				f := &e.Kind.Schema.Fields[i]
				value := f.Value(e.Data)
				if all = append(all, value); math.IsNaN(value) || math.IsInf(value, 0) {
					t.Fatalf("%s %d has %s = %v", e.Kind.Name, e.ID, f.Name, value)
				}
			}
		}
	}
	return all
}

// expectUnharmed checks that an honest player could read all that it was sent.
func (p *player) expectUnharmed(t *testing.T) {
	t.Helper()
	if stats := p.Stats(); stats.Malformed > 0 || p.Status() == client.Ended || p.down.closed {
		t.Fatalf("an honest player has status %d (%v), and could not read %d packets or messages", p.Status(), p.Err(), stats.Malformed)
	}
	numbers(t, nil, p.World())
}
