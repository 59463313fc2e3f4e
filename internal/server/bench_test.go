package server

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/games/arena"
	"github.com/sametick/sametick/internal/crew"
	"github.com/sametick/sametick/internal/swarm"
)

// A lane is one way of a connection, in whole ticks. Each has chance of its own, since several may send at once.
type lane struct {
	tick    *int
	rough   bool // 150 ms there and back, give or take a tick each way, with 5% lost; otherwise like a WebSocket nearby
	random  *rand.Rand
	arrival [8]pipe // a ring, by tick
	bytes   int
}

func (l *lane) Send(packet []byte) bool {
	at := *l.tick + 1
	if l.bytes += len(packet); l.rough {
		at += 2 + l.random.IntN(4)
	}
	if !l.rough || l.random.Float64() >= 0.05 {
		l.arrival[at%len(l.arrival)].add(packet)
	}
	return true
}

func (l *lane) Ordered() bool { return !l.rough }

func (l *lane) Close() {}

func (l *lane) due() *pipe { return &l.arrival[*l.tick%len(l.arrival)] }

// A tape holds what a room's clients sent in each tick, so that the server can be run again with none of them.
type tape struct {
	config  Config
	players int
	rough   bool
	explain bool // every client asks for explanations
	ticks   []heard
	warm    int // ticks before those that are measured
	bytes   int // that the server sent after those
}

type heard struct {
	packets pipe
	senders []int
}

// seat opens the tape's room, and gives each of its players a connection.
func (t *tape) seat(b *testing.B, connect func(player int) Conn) *Server {
	b.Helper()
	s, err := New(0, t.config)
	if err != nil {
		b.Fatal(err)
	}
	for i := range t.players {
		seat, _ := s.Join(0, "Ada")
		if err := s.Connect(0, seat, connect(i)); err != nil {
			b.Fatal(err)
		}
	}
	return s
}

// record fills the tape from bots that are ordinary clients.
func (t *tape) record(b *testing.B, seconds int) {
	b.Helper()
	tick, frameTicks := 0, 1+t.players/100 // Hundreds of clients draw fewer frames, or this would take minutes.
	clients, up, down := make([]*client.Client, t.players), make([]*lane, t.players), make([]*lane, t.players)
	s := t.seat(b, func(i int) Conn {
		clients[i], _ = client.New(client.Config{Game: t.config.Game, Bot: true, Seed: uint64(i)})
		up[i] = &lane{tick: &tick, rough: t.rough, random: rand.New(rand.NewPCG(uint64(i), 1))}
		down[i] = &lane{tick: &tick, rough: t.rough, random: rand.New(rand.NewPCG(uint64(i), 2))}
		clients[i].Explain(t.explain)
		clients[i].Connect(0, up[i])
		return down[i]
	})
	t.warm = 2 * s.game.TickRate
	t.ticks = make([]heard, t.warm+seconds*s.game.TickRate)
	for tick = 1; tick <= len(t.ticks); tick++ {
		now, h := s.timeOf(int64(tick)), &t.ticks[tick-1]
		for i := range up {
			up[i].due().drain(func(packet []byte) {
				h.packets.add(packet)
				h.senders = append(h.senders, i)
				s.Receive(now, down[i], packet)
			})
		}
		s.Advance(now)
		for i, c := range clients {
			down[i].due().drain(func(packet []byte) { c.Receive(now, packet) })
			if (tick+i)%frameTicks == 0 {
				c.Frame(now)
			}
			if tick == t.warm {
				down[i].bytes = 0
			}
		}
	}
	for i, c := range clients {
		if t.bytes += down[i].bytes; c.Status() != client.Playing || c.Stats().Malformed != 0 || s.Stats().Malformed != 0 {
			b.Fatalf("player %d did not play on: %+v, %+v", i, c.Stats(), s.Stats())
		}
	}
}

// A sink is a connection that copies what it is sent, and counts it.
type sink struct {
	ordered bool
	last    []byte
	bytes   int
}

func (s *sink) Send(packet []byte) bool {
	s.last, s.bytes = append(s.last[:0], packet...), s.bytes+len(packet)
	return true
}

func (s *sink) Ordered() bool { return s.ordered }

func (*sink) Close() {}

// replay runs a new server through the tape, and returns how long each measured tick took with its packets in and out.
func (t *tape) replay(b *testing.B) (s *Server, took []time.Duration) {
	b.Helper()
	sinks := make([]*sink, t.players)
	s = t.seat(b, func(i int) Conn {
		sinks[i] = &sink{ordered: !t.rough}
		return sinks[i]
	})
	sent := func() (bytes int) {
		for _, each := range sinks {
			bytes, each.bytes = bytes+each.bytes, 0
		}
		return bytes
	}
	for i := range t.ticks {
		if i == t.warm {
			sent()
		}
		now, senders, began := s.timeOf(int64(i+1)), t.ticks[i].senders, time.Now()
		t.ticks[i].packets.each(func(packet []byte) {
			s.Receive(now, sinks[senders[0]], packet)
			senders = senders[1:]
		})
		s.Advance(now)
		took = append(took, time.Since(began))
	}
	if bytes := sent(); bytes != t.bytes {
		b.Fatalf("the server sent %d bytes to the clients, and %d without them", t.bytes, bytes)
	}
	return s, took[t.warm:]
}

// measure reports the mean of all ticks, the median of those with a snapshot, and the heap that the server holds.
func (t *tape) measure(b *testing.B) {
	var s *Server
	var all time.Duration
	var took, full []time.Duration
	for b.Loop() {
		s, took = t.replay(b)
		for i, each := range took {
			if all += each; int64(i+1)%s.game.TicksPerSnapshot() == 0 {
				full = append(full, each)
			}
		}
	}
	slices.Sort(full)
	b.ReportMetric(0, "ns/op") // That would count the warming up.
	b.ReportMetric(all.Seconds()*1000/float64(b.N*len(took)), "ms/tick")
	b.ReportMetric(full[len(full)/2].Seconds()*1000, "ms/snapshot-tick")
	b.ReportMetric(float64(t.bytes*s.game.TickRate/len(took)/t.players), "B/client-s")
	held := heap()
	runtime.KeepAlive(s)
	s = nil // The loop above keeps its variables alive.
	b.ReportMetric((held-heap())/1e6, "MB")
}

func heap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

func BenchmarkTick(b *testing.B) {
	mobs := func(count, radius string) Config {
		return Config{Game: swarm.Game(), Settings: map[string]string{"mobs": count, "radius": radius}}
	}
	for _, c := range []struct {
		name             string
		config           Config
		players, seconds int
	}{
		{"arena-16", Config{Game: arena.Game()}, 16, 30},
		{"swarm-32-mobs-1000", mobs("1000", "0"), 32, 4},
		{"swarm-500-mobs-1000-radius-50", mobs("1000", "50"), 500, 2},
		{"swarm-500-mobs-10000-radius-50", mobs("10000", "50"), 500, 2},
	} {
		for _, network := range []string{"ordered", "rough"} {
			b.Run(c.name+"/"+network, func(b *testing.B) {
				t := &tape{config: c.config, players: c.players, rough: network == "rough"}
				t.record(b, c.seconds)
				b.Run("one-core", t.measure)
				workers := crew.New()
				defer workers.Close()
				t.config.Workers = workers
				b.Run("all-cores", t.measure)
			})
		}
	}
}

// BenchmarkExplaining is the first of BenchmarkTick, with nobody and then everybody asking for explanations.
func BenchmarkExplaining(b *testing.B) {
	for _, name := range []string{"off", "on"} {
		t := &tape{config: Config{Game: arena.Game()}, players: 16, explain: name == "on"}
		t.record(b, 30)
		b.Run(name, t.measure)
	}
}
