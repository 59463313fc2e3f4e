package lobby

import (
	"slices"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/lobbytest"
	"github.com/sametick/sametick/internal/metric"
	"github.com/sametick/sametick/internal/server"
)

func TestEachOfARoomsCountsIsAddedOnceToItsOwnSeries(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		m := &v.metrics
		for range 2 {
			room := m.newMeter("dots")
			room.addStats(server.Stats{Malformed: 1, Refused: 1, Implausible: 1, LateInputs: 1, Desyncs: 1, Disconnects: 1})
			room.addStats(server.Stats{Malformed: 1, Refused: 2, Implausible: 3, LateInputs: 4, Desyncs: 5, Disconnects: 6})
		}
		for i, series := range []*metric.Counter{
			m.roomRefusals.With("dots", "malformed"), m.roomRefusals.With("dots", "over_limit"), m.roomRefusals.With("dots", "implausible"),
			m.lateInputs.With("dots"), m.desyncs.With("dots"), m.disconnects.With("dots"),
		} {
			if want := uint64(2 * (i + 1)); series.Total() != want {
				t.Errorf("series %d is at %d, want %d", i, series.Total(), want)
			}
		}
	})
}

// metering returns what a meter does for a packet, for a room's waking, and for a second of 16 players.
func metering(t testing.TB) map[string]func() {
	game := lobbytest.Game()
	l, err := New(Config{Games: []*sametick.Game{game}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(l.Close)
	room, err := server.New(0, server.Config{Game: game})
	if err != nil {
		t.Fatal(err)
	}
	m, packet := l.metrics.newMeter("dots"), make([]byte, 100)
	for range 16 {
		o := &outlet{traffic: traffic{lane: &m.webSocket}}
		m.outlets = append(m.outlets, o)
	}
	all := slices.Clone(m.outlets)
	return map[string]func(){
		"packet": func() { all[0].sent.count(packet) },
		"waking": func() {
			m.ticks.Observe(time.Since(l.epoch)%time.Millisecond, 2)
			m.delays.Observe(time.Millisecond, 1)
		},
		"sample": func() {
			m.outlets = append(m.outlets[:0], all...) // The room does not know them, so a sample lets them go.
			for _, o := range all {
				o.sent, o.received = tally{30, 3000}, tally{20, 400}
				o.lane.roundTrips.Observe(40*time.Millisecond, 1)
			}
			m.sample(room)
		},
	}
}

func TestMeteringAllocatesNothing(t *testing.T) {
	for name, work := range metering(t) {
		if allocations := testing.AllocsPerRun(100, work); allocations != 0 {
			t.Errorf("a %s allocates %v times", name, allocations)
		}
	}
}

func BenchmarkMeter(b *testing.B) {
	for name, work := range metering(b) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				work()
			}
		})
	}
}
