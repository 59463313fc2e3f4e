package lobby

import (
	"time"

	"github.com/sametick/sametick/internal/metric"
)

var (
	// The bounds of buckets. A tick is due every 16.7 ms at the usual rate.
	tickBounds      = times(time.Microsecond, 25, 50, 100, 250, 500, 1000, 2000, 4000, 8000, 16_000, 33_000, 100_000, 1_000_000)
	roundTripBounds = times(time.Millisecond, 5, 10, 20, 30, 50, 75, 100, 150, 200, 300, 500, 1000)
)

func times(unit time.Duration, counts ...int) (all []time.Duration) {
	for _, count := range counts {
		all = append(all, time.Duration(count)*unit)
	}
	return all
}

// metrics are a lobby's figures, as docs/operating.md lists them. They belong to no room, so none falls when one closes.
type metrics struct {
	metric.Set
	ticks, delays, roundTrips                *metric.Vector[metric.Histogram]
	bytes, packets, arrived, lost            *metric.Vector[metric.Counter]
	lateInputs, desyncs, disconnects, panics *metric.Vector[metric.Counter]
	refusals, roomRefusals, moves            *metric.Vector[metric.Counter]
}

// Metrics returns the lobby's figures, for package admin to serve.
func (l *Lobby) Metrics() *metric.Set { return &l.metrics.Set }

func (l *Lobby) addMetrics() {
	m := &l.metrics
	m.Gauge("sametick_rooms", "Open rooms.", l.byGame(func(*room) int { return 1 }), "game")
	m.Gauge("sametick_players", "People who hold a seat, connected or not.", l.byGame(func(r *room) int { return len(r.summary.Players) }), "game")
	m.Gauge("sametick_spectators", "People who watch a room.", l.byGame(func(r *room) int { return len(r.summary.Spectators) }), "game")
	m.Gauge("sametick_bots", "Bots that this server runs.", l.byGame(func(r *room) int { return min(r.bots(), r.summary.Bots) }), "game")
	m.Gauge("sametick_ready", "1 until the server drains or stops.", func(report func(float64, ...string)) {
		if l.Ready() {
			report(1)
		} else {
			report(0)
		}
	})
	m.ticks = m.Histograms("sametick_tick_seconds", "Time that a room's tick takes, with its bots, snapshots and writes.", tickBounds, "game")
	m.delays = m.Histograms("sametick_tick_delay_seconds", "How late a room wakes to run its ticks.", tickBounds, "game")
	m.roundTrips = m.Histograms("sametick_round_trip_seconds", "Each connection's round trip, read once a second.", roundTripBounds, "transport")
	m.bytes = m.Counters("sametick_bytes_total", "Bytes of game packets, without the transport's framing.", "game", "transport", "direction")
	m.packets = m.Counters("sametick_packets_total", "Game packets.", "game", "transport", "direction")
	m.arrived = m.Counters("sametick_packets_arrived_total", "Packets sent that are known to have arrived.", "transport")
	m.lost = m.Counters("sametick_packets_lost_total", "Packets sent that are known to be lost.", "transport")
	m.lateInputs = m.Counters("sametick_late_inputs_total", "Changes of input that came after their tick.", "game")
	m.desyncs = m.Counters("sametick_desyncs_total", "Repairs of a client's InputDriven entities.", "game")
	m.disconnects = m.Counters("sametick_disconnects_total", "Connections lost without a word of parting.", "game")
	m.panics = m.Counters("sametick_panics_total", "Panics in a game's code, each of which closed a room.", "game")
	m.refusals = m.Counters("sametick_refusals_total", "Requests that the lobby refused, by the refusal's code.", "reason")
	m.roomRefusals = m.Counters("sametick_room_refusals_total", "What rooms refused of what clients sent.", "game", "reason")

	// A series that is there at zero has its first rise seen by rate(). These are the ones worth an alert.
	for _, code := range []string{"server_full", "slow_down", "room_busy", "failed"} {
		m.refusals.With(code)
	}
	for _, game := range l.games {
		m.newMeter(game.Name())
	}
}

// byGame makes a gauge that sums over rooms. It goes by their summaries, which a stuck room does not hold up.
func (l *Lobby) byGame(count func(*room) int) func(func(float64, ...string)) {
	return func(report func(float64, ...string)) {
		sums := map[string]int{}
		l.mu.Lock()
		for _, r := range l.rooms {
			sums[r.request.Game] += count(r)
		}
		l.mu.Unlock()
		for _, game := range l.games {
			report(float64(sums[game.Name()]), game.Name())
		}
	}
}

// Occupancy counts this server's rooms, and the people who hold their seats. It waits for no room.
func (l *Lobby) Occupancy() (rooms, players int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, r := range l.rooms {
		players += len(r.summary.Players)
	}
	return len(l.rooms), players
}
