package server

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/protocol"
	"github.com/sametick/sametick/internal/swarm"
	"github.com/sametick/sametick/internal/testgame"
)

// A path is one way of a connection that delays, loses and reorders packets, and allocates nothing.
type path struct {
	room    *steadyRoom
	ordered bool
	slots   [64]pipe // a ring, by the tick of arrival
	last    int      // when the last packet arrives
	lost    int
}

func (p *path) Send(packet []byte) bool {
	r := p.room
	at, lost := r.tick+r.delay+r.random.IntN(3), r.random.Float64() < r.loss
	if lost {
		p.lost++
		at += 2 * r.delay
	}
	if p.ordered {
		at = max(at, p.last)
	} else if lost {
		return true
	}
	p.last = at
	p.slots[at%len(p.slots)].add(packet)
	return true
}

func (p *path) Ordered() bool { return p.ordered }

func (p *path) Close() {}

func (r *steadyRoom) newPath(ordered bool) *path {
	p := &path{room: r, ordered: ordered}
	for i := range p.slots {
		p.slots[i] = pipe{make([]byte, 0, 8*MaxPacket), make([]int, 0, 256)}
	}
	return p
}

// A steadyRoom is a server and its players, who keep changing their input.
type steadyRoom struct {
	*Server
	players []steadyPlayer
	random  *rand.Rand
	tick    int
	delay   int // in ticks, each way
	loss    float64
	input   protocol.InputNumbers
	events  int // that any view has had
}

type steadyPlayer struct {
	*client.Client
	up, down *path
}

func openSteadyRoom(t *testing.T, config Config, ordered bool) *steadyRoom {
	t.Helper()
	s, err := New(0, config)
	if err != nil {
		t.Fatal(err)
	}
	r := &steadyRoom{Server: s, random: rand.New(rand.NewPCG(1, 2)), delay: 4}
	for range 3 {
		seat, _ := s.Join(0, "Ada")
		c, _ := client.New(client.Config{Game: config.Game})
		p := steadyPlayer{c, r.newPath(ordered), r.newPath(ordered)}
		if err := s.Connect(0, seat, p.down); err != nil {
			t.Fatal(err)
		}
		c.Connect(0, p.up)
		r.players = append(r.players, p)
	}
	return r
}

// run lets ticks pass. Players sway along y, so that what starts apart in x never meets.
func (r *steadyRoom) run(ticks int, meddle func(*sametick.World)) {
	for range ticks {
		r.tick++
		now := r.game.Duration(int64(r.tick))
		for _, p := range r.players {
			p.up.slots[r.tick%len(p.up.slots)].drain(func(packet []byte) { r.Receive(now, p.down, packet) })
		}
		if meddle != nil && r.tick%20 == 0 {
			meddle(r.World())
		}
		r.Advance(now)
		for i, p := range r.players {
			p.down.slots[r.tick%len(p.down.slots)].drain(func(packet []byte) { p.Receive(now, packet) })
			r.input = append(r.input[:0], 0, geom.Sin(float64(r.tick/5+i)), float64(r.tick/7))
			_ = p.SetInput(&r.input)
			p.Frame(now)
			r.events += len(p.Events())
		}
	}
}

// A steadyCase is a game in which things move and nothing else happens.
type steadyCase struct {
	policies string
	config   Config
	prepare  func(*sametick.World) // once the players are there
	meddle   func(*sametick.World) // now and then, behind their backs
	corrects bool
	flying   int
}

func steadyCases() []steadyCase {
	yard, rink, glade := testgame.New(), testgame.NewRink(), testgame.NewGlade()
	var forever sametick.Timer
	cases := []steadyCase{{
		policies: "Predicted and Interpolated", config: Config{Game: yard.Game}, corrects: true,
		prepare: func(w *sametick.World) {
			for i := range 30 {
				yard.Crates.Spawn(w, testgame.Crate{}, sametick.Nobody).Push(geom.Vec3{X: float64(i) / 4, Z: 1}, 1)
			}
		},
		meddle: func(w *sametick.World) { yard.Runners.First(w).Pos.Y += 0.1 },
	}, {
		policies: "Extrapolated and Ballistic", config: Config{Game: rink.Game}, flying: 1,
		prepare: func(w *sametick.World) {
			forever.Start(w, time.Hour)
			rink.Darts.Spawn(w, testgame.Dart{Pos: geom.Vec2{X: -10}, Vel: geom.Vec2{X: -1}, Fuse: forever}, 1)
		},
		meddle: func(w *sametick.World) { rink.Pucks.First(w).Spin = w.Random() },
	}, {
		policies: "Owned and a projectile", config: Config{Game: glade.Game}, flying: 1,
		prepare: func(w *sametick.World) {
			forever.Start(w, time.Hour)
			glade.Arrows.Spawn(w, testgame.Arrow{Pos: geom.Vec2{X: -10}, Vel: geom.Vec2{X: -1}, Fuse: forever}, 1)
		},
	}, {
		policies: "a crowd that fills a packet", config: Config{Game: swarm.Game(), Settings: map[string]string{"mobs": "450"}},
	}, {
		// Nothing is ever out of sight, since for a client to see an entity anew is like a spawn.
		policies: "a radius, a budget and a bot",
		config:   Config{Game: swarm.Game(), Bots: 1, Settings: map[string]string{"mobs": "60", "radius": "800", "budget": "3000"}},
	}}
	for _, sync := range []string{"inputs", "predicted"} {
		circuit := testgame.NewCircuit()
		cases = append(cases, steadyCase{
			policies: "seats by " + sync, config: Config{Game: circuit.Game, Settings: map[string]string{"sync": sync}}, corrects: true,
			prepare: func(w *sametick.World) {
				for _, p := range w.Players() {
					circuit.Vehicle.Board(w, circuit.Carts.Of(w, sametick.Nobody), p)
				}
			},
			meddle: func(w *sametick.World) { circuit.Carts.First(w).Pos.X -= 0.1 },
		})
	}
	return cases
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	for _, ordered := range []bool{false, true} {
		for _, c := range steadyCases() {
			t.Run(fmt.Sprintf("%s, ordered %v", c.policies, ordered), func(t *testing.T) {
				// The count takes in what the runtime now and then allocates for itself. A match
				// is the same every time, so what the engine allocates shows in every try.
				var made float64
				for range 3 {
					if made = c.allocations(t, ordered); made == 0 {
						return
					}
				}
				t.Errorf("600 ticks made %v allocations: find them with -memprofile and -memprofilerate=1", made)
			})
		}
	}
}

// allocations plays a match, and returns how many there were in its last 600 ticks.
func (c steadyCase) allocations(t *testing.T, ordered bool) float64 {
	t.Helper()
	r := openSteadyRoom(t, c.config, ordered)
	r.run(60, nil)
	if c.prepare != nil {
		c.prepare(r.World())
	}
	// Buffers grow to the most that they have had to hold, so the network is at its worst first.
	r.delay, r.loss = 8, 0.25
	r.run(600, c.meddle)
	r.delay, r.loss = 4, 0.05

	var before activity
	// With one run, nothing is rounded away. Another comes before it, and is not counted.
	made := testing.AllocsPerRun(1, func() {
		before = r.activity()
		r.run(600, c.meddle)
	})
	after := r.activity()
	if after.frames-before.frames != 600*int64(len(r.players)) || after.updates == before.updates || after.lost == before.lost ||
		c.corrects && after.corrections == before.corrections || after.flying != c.flying*len(r.players) {
		t.Errorf("too little went on between %+v and %+v", before, after)
	}
	if stats := r.Stats(); after.events != before.events || stats.Malformed+stats.Implausible+stats.Desyncs+stats.Disconnects != 0 {
		t.Errorf("the room was not steady: %d events, and %+v", after.events-before.events, stats)
	}
	return made
}

// activity sums up what the players have been through.
type activity struct {
	frames, updates, corrections int64
	lost, events, flying         int
}

func (r *steadyRoom) activity() activity {
	a := activity{events: r.events}
	for _, p := range r.players {
		stats := p.Stats()
		a.frames, a.updates, a.corrections = a.frames+stats.Frames, a.updates+stats.EntityUpdates, a.corrections+stats.Corrections
		a.lost += p.up.lost + p.down.lost
		for e := range core.WorldOf(p.World()).Ballistic {
			if !e.Absent {
				a.flying++
			}
		}
	}
	return a
}
