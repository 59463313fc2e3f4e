package server

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/games/arena"
	"github.com/sametick/sametick/games/swarm"
	"github.com/sametick/sametick/internal/crew"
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

// A timedRoom is a server with bots that are ordinary clients. Only the server's time is counted.
type timedRoom struct {
	*Server
	tick       int
	frameTicks int // hundreds of clients draw fewer frames, or a run would take minutes
	clients    []*client.Client
	up, down   []*lane
}

func openTimedRoom(b *testing.B, config Config, players int, rough bool) *timedRoom {
	b.Helper()
	s, err := New(0, config)
	if err != nil {
		b.Fatal(err)
	}
	r := &timedRoom{Server: s, frameTicks: 1 + players/100}
	for i := range uint64(players) {
		seat, _ := s.Join(0, "Ada")
		c, _ := client.New(client.Config{Game: config.Game, Bot: true, Seed: i})
		up := &lane{tick: &r.tick, rough: rough, random: rand.New(rand.NewPCG(i, 1))}
		down := &lane{tick: &r.tick, rough: rough, random: rand.New(rand.NewPCG(i, 2))}
		if err := s.Connect(0, seat, down); err != nil {
			b.Fatal(err)
		}
		c.Connect(0, up)
		r.clients, r.up, r.down = append(r.clients, c), append(r.up, up), append(r.down, down)
	}
	for range 2 * s.game.TickRate {
		r.step()
	}
	return r
}

// step runs a tick, and returns how long the server took over it and the packets in and out.
func (r *timedRoom) step() time.Duration {
	r.tick++
	now, began := r.timeOf(int64(r.tick)), time.Now()
	for i, up := range r.up {
		up.due().drain(func(packet []byte) { r.Receive(now, r.down[i], packet) })
	}
	r.Advance(now)
	took := time.Since(began)
	for i, c := range r.clients {
		r.down[i].due().drain(func(packet []byte) { c.Receive(now, packet) })
		if (r.tick+i)%r.frameTicks == 0 {
			c.Frame(now)
		}
	}
	return took
}

func (r *timedRoom) sent() (bytes int) {
	for _, down := range r.down {
		bytes += down.bytes
	}
	return bytes
}

// measure reports the mean of all ticks, the median of those with a snapshot, and the heap that the server holds.
func (r *timedRoom) measure(b *testing.B) {
	var all time.Duration
	var full []time.Duration
	first, sent := r.tick, r.sent()
	for b.Loop() {
		for range r.game.TicksPerSnapshot() {
			took := r.step()
			if all += took; int64(r.tick)%r.game.TicksPerSnapshot() == 0 {
				full = append(full, took)
			}
		}
	}
	if stats := r.Stats(); stats.Disconnects+stats.Malformed != 0 || slices.ContainsFunc(r.clients, func(c *client.Client) bool {
		return c.Status() != client.Playing || c.Stats().Malformed != 0
	}) {
		b.Fatalf("not everyone played on: %+v", stats)
	}
	slices.Sort(full)
	ticks := r.tick - first
	b.ReportMetric(0, "ns/op") // That would count the clients.
	b.ReportMetric(all.Seconds()*1000/float64(ticks), "ms/tick")
	b.ReportMetric(full[len(full)/2].Seconds()*1000, "ms/snapshot-tick")
	b.ReportMetric(float64((r.sent()-sent)*r.game.TickRate/ticks/len(r.clients)), "B/client-s")
	held := heap()
	r.Server = nil
	b.ReportMetric((held-heap())/1e6, "MB")
	runtime.KeepAlive(r)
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
		name    string
		config  Config
		players int
		cores   bool
	}{
		{"arena-16", Config{Game: arena.Game()}, 16, false},
		{"swarm-32-mobs-1000", mobs("1000", "0"), 32, false},
		{"swarm-500-mobs-1000-radius-50", mobs("1000", "50"), 500, false},
		{"swarm-500-mobs-10000-radius-50", mobs("10000", "50"), 500, false},
		{"swarm-500-mobs-10000-radius-50-all-cores", mobs("10000", "50"), 500, true},
	} {
		for _, network := range []string{"ordered", "rough"} {
			b.Run(c.name+"/"+network, func(b *testing.B) {
				if c.cores {
					workers := crew.New()
					defer workers.Close()
					c.config.Workers = workers
				}
				openTimedRoom(b, c.config, c.players, network == "rough").measure(b)
			})
		}
	}
}
