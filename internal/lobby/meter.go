package lobby

import (
	"slices"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/metric"
	"github.com/sametick/sametick/internal/server"
)

// sampleInterval is how often a room adds its counts to the lobby's, which all processors share.
const sampleInterval = time.Second

// A meter takes one room's part of the lobby's metrics. The room's lock guards it.
type meter struct {
	ticks, delays                            *metric.Histogram
	lateInputs, desyncs, disconnects, panics *metric.Counter
	malformed, overLimit, implausible, flood *metric.Counter
	webSocket, webTransport, relay           lane

	due     time.Duration // when the room meant to wake
	sampled time.Duration
	stats   server.Stats // as they were then
	outlets []*outlet
}

// A lane is the series of one game on one transport.
type lane struct {
	name           string
	sent, received flow
	arrived, lost  *metric.Counter
	roundTrips     *metric.Histogram
}

type flow struct{ packets, bytes *metric.Counter }

// A tally is the packets that went one way since the last sample.
type tally struct{ packets, bytes int }

func (t *tally) count(packet []byte) { t.packets, t.bytes = t.packets+1, t.bytes+len(packet) }

func (f flow) add(t tally) {
	f.packets.Add(t.packets)
	f.bytes.Add(t.bytes)
}

// traffic is what an outlet keeps for its room's meter.
type traffic struct {
	lane           *lane
	player         sametick.Player
	sent, received tally
	line           server.Line // at the last sample
}

func (m *metrics) newMeter(game string) meter {
	flows := func(transport string) lane {
		return lane{
			name:     transport,
			sent:     flow{m.packets.With(game, transport, "sent"), m.bytes.With(game, transport, "sent")},
			received: flow{m.packets.With(game, transport, "received"), m.bytes.With(game, transport, "received")},
		}
	}
	timed := func(l lane) lane {
		l.arrived, l.lost, l.roundTrips = m.arrived.With(l.name), m.lost.With(l.name), m.roundTrips.With(l.name)
		return l
	}
	return meter{
		ticks: m.ticks.With(game), delays: m.delays.With(game),
		lateInputs: m.lateInputs.With(game), desyncs: m.desyncs.With(game), disconnects: m.disconnects.With(game), panics: m.panics.With(game),
		malformed: m.roomRefusals.With(game, "malformed"), overLimit: m.roomRefusals.With(game, "over_limit"),
		implausible: m.roomRefusals.With(game, "implausible"), flood: m.roomRefusals.With(game, "flood"),
		webSocket: timed(flows("websocket")), webTransport: timed(flows("webtransport")), relay: flows("relay"),
	}
}

// advance runs the ticks that are due, and returns when to wake next. The caller holds mu.
func (r *room) advance(now time.Duration) (next time.Duration) {
	game, runsHere := r.keeper.(*server.Server)
	if !runsHere {
		return r.keeper.Advance(now)
	}
	m, before := &r.meter, game.World().Tick()
	game.Advance(now)
	r.post.flush(r.crew) // Writes are much of what a tick costs, so they are timed with it.
	m.ticks.Observe(time.Since(r.epoch)-now, int(game.World().Tick()-before))
	if m.due > 0 {
		m.delays.Observe(now-m.due, 1)
	}
	if now-m.sampled >= sampleInterval {
		m.sampled = now
		m.sample(game)
	}
	m.due = game.Doze()
	return m.due
}

// follow counts a connection's packets until the room has let go of it.
func (m *meter) follow(o *outlet, player sametick.Player) {
	if o.player, o.lane = player, &m.webTransport; o.Ordered() {
		o.lane = &m.webSocket
	}
	m.outlets = append(m.outlets, o)
}

// addStats adds what has gone wrong since the last sample.
func (m *meter) addStats(stats server.Stats) {
	m.lateInputs.Add(stats.LateInputs - m.stats.LateInputs)
	m.desyncs.Add(stats.Desyncs - m.stats.Desyncs)
	m.disconnects.Add(stats.Disconnects - m.stats.Disconnects)
	m.malformed.Add(stats.Malformed - m.stats.Malformed)
	m.overLimit.Add(stats.Refused - m.stats.Refused)
	m.implausible.Add(stats.Implausible - m.stats.Implausible)
	m.stats = stats
}

// sample adds what has happened since the last one.
func (m *meter) sample(game *server.Server) {
	m.addStats(game.Stats())
	m.outlets = slices.DeleteFunc(m.outlets, func(o *outlet) bool {
		o.lane.sent.add(o.sent)
		o.lane.received.add(o.received)
		o.sent, o.received = tally{}, tally{}
		line, connected := game.Line(o)
		o.lane.arrived.Add(line.Arrived - o.line.Arrived)
		o.lane.lost.Add(line.Lost - o.line.Lost)
		if o.line = line; line.RoundTrip > 0 {
			o.lane.roundTrips.Observe(line.RoundTrip, 1)
		}
		return !connected
	})
}
