package client

import (
	"cmp"
	"slices"
	"time"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/link"
	"github.com/sametick/sametick/internal/protocol"
	"github.com/sametick/sametick/internal/snapshot"
)

// idleAfter is how long frames may stop before the player counts as away: keys
// are released, and the ticks that were missed are skipped and not run.
const idleAfter = 500 * time.Millisecond

// A match is what a client knows of a room, from the welcome on one connection.
type match struct {
	game    *core.Game
	stats   *Stats
	quality *link.Quality
	me      core.Player
	origin  int64 // the tick from which the server's time is counted
	seats   []Seat
	world   *core.World

	receiver  *snapshot.Receiver
	timing    timing
	scene     *scene
	predictor *predictor
	uplink    *uplink
	events    *events
	explainer *explainer // nil unless the client explains
	questions int64      // how many it has asked

	following bool   // the server has said how its InputDriven entities stand
	doubt     *doubt // until the server repairs them

	drawn     bool
	away      bool
	returned  bool // frames have begun again after a long time, and no snapshot has come since
	lastFrame time.Duration
	// shakyUntil is when the clocks slew again after an absence. Until then they jump, since the first readings may be from before it.
	shakyUntil time.Duration
}

func newMatch(now time.Duration, c *Client, welcome protocol.Welcome, l *link.Link[int64]) *match {
	w := core.NewWorld(c.game, welcome.Settings, c.config.Seed)
	c.game = w.Game
	w.Mode, w.NextLaunch = core.Predicting, core.LaunchedID(welcome.Block, 0)
	m := &match{
		game: c.game, stats: &c.stats, quality: &l.Quality, me: welcome.Player, origin: welcome.Tick, lastFrame: now, shakyUntil: now,
		world: w, receiver: snapshot.NewReceiver(c.game, welcome.Player), timing: newTiming(w), uplink: newUplink(w, welcome.Player, l),
	}
	if slices.Contains(w.Tuning.Policies, core.Owned) { // The server runs none of those steps, and gets only what fits.
		w.OnFault = c.noteDesync
	}
	m.scene = &scene{world: m.world, receiver: m.receiver, me: m.me, flights: newFlights(w, m.me, &m.timing)}
	m.events = &events{game: m.game, scene: w, receiver: m.receiver, memory: memory{game: m.game}}
	if welcome.Redone != 0 && c.before != nil {
		m.events.resume(c.before, welcome)
	}
	m.predictor = newPredictor(m.scene, c.input, m.uplink, m.stats)
	m.receiver.Added, m.receiver.Passed, w.Received = m.add, m.pass, m.receiver
	if c.records != nil {
		m.startExplaining(c.records)
	}
	return m
}

func (m *match) add(t *snapshot.Track) {
	r := replica{t, m.world.Expect(t.ID, t.Kind, t.Newest().Owner)}
	switch policy := m.world.PolicyOf(t.Kind); {
	case r.entity.Owner == m.me && policy == core.Predicted:
		m.predictor.add(r)
	case policy == core.Extrapolated:
		m.scene.projections = append(m.scene.projections, newProjection(r, m.game, m.me))
	default:
		m.scene.replicas = append(m.scene.replicas, r)
	}
}

// pass starts or stops predicting a vehicle that has changed hands.
func (m *match) pass(t *snapshot.Track) {
	if m.world.PolicyOf(t.Kind) != core.Predicted {
		return
	}
	mine := t.Newest().Owner == m.me
	if i := slices.IndexFunc(m.scene.replicas, func(r replica) bool { return r.track == t }); i >= 0 && mine {
		m.predictor.add(m.scene.replicas[i])
		m.scene.replicas = slices.Delete(m.scene.replicas, i, i+1)
	} else if i := slices.IndexFunc(m.predictor.owns, func(o *own) bool { return o.track == t }); i >= 0 && !mine {
		m.scene.replicas = append(m.scene.replicas, replica{t, m.predictor.owns[i].entity})
		m.predictor.owns = slices.Delete(m.predictor.owns, i, i+1)
	}
}

// latest returns a snapshot number close to those that are arriving.
func (m *match) latest() int64 { return max(m.receiver.Newest, m.origin/m.game.TicksPerSnapshot()) }

func (m *match) timeOf(number int64) time.Duration {
	return m.game.Duration(number*m.game.TicksPerSnapshot() - m.origin)
}

// takeSnapshot applies the part of a snapshot that the receiver has read.
func (m *match) takeSnapshot(now time.Duration, head protocol.SnapshotHead, settled bool) {
	before := m.receiver.Newest
	m.stats.EntityUpdates += int64(m.receiver.Commit())
	if m.scene.arrive(head.Number) {
		m.stats.Snapshots++
	}
	if head.Echoed {
		roundTrip := m.timing.echo(now, m.timeOf(head.Number), head.Lag)
		if m.stats.RoundTrip == 0 {
			m.stats.RoundTrip = roundTrip
		}
		m.stats.RoundTrip += (roundTrip - m.stats.RoundTrip) / 16
	}
	unwatched := m.unseen(now) > staleEvents
	if head.Number > before {
		if unwatched || m.returned {
			m.events.missed, m.returned = head.Number*m.game.TicksPerSnapshot(), false
		}
		m.timing.waited(now, m.timeOf(cmp.Or(before, head.Number-1)))
		m.timing.arrived(m.timeOf(head.Number) - now)
		m.sweep(unwatched)
	}
	if settled {
		m.events.complete = max(m.events.complete, head.Number)
	}
	if unwatched {
		m.events.discard()
	}
}

// takeEvents applies a message of events, less its answers. It reports whether the journals had room.
func (m *match) takeEvents(batch protocol.Events) (ok bool) {
	if m.explainer != nil {
		m.explainer.hearEvents(batch)
	}
	for _, f := range batch.Flights {
		if f.Launch != nil {
			m.scene.flights.launch(f.Flight)
			m.stats.EntityUpdates++
			continue
		}
		if own := m.scene.flights.byID[f.ID]; own != nil && own.toldRow != nil {
			m.events.memory.amend(own, f.EndedAt)
		}
		m.scene.flights.end(f)
	}
	for _, o := range batch.Orders {
		if m.predictor.holdings.obey(o, m.me, batch.Number*m.game.TicksPerSnapshot()); o.Sort != core.Struck {
			m.scene.flights.disown(o.ID)
		}
	}
	ok = true
	for _, entry := range batch.Entries {
		ok = m.world.Enter(entry) && ok
	}
	m.events.receive(batch)
	return ok
}

// sweep lets go of entities that are long gone. It runs as snapshots arrive, so
// that memory stays flat while no frames are drawn.
func (m *match) sweep(unwatched bool) {
	m.scene.flights.sweep(m.events.complete*m.game.TicksPerSnapshot(), unwatched)
	if len(m.scene.replicas)+len(m.scene.projections)+len(m.predictor.owns) == len(m.receiver.Tracks) {
		return
	}
	gone := func(e *core.Entity) bool {
		return e.Launch == nil && e.Tenure == nil && m.world.PolicyOf(e.Kind) != core.InputDriven && m.receiver.Find(e.ID) == nil
	}
	m.scene.projections = slices.DeleteFunc(m.scene.projections, func(p *projection) bool { return gone(p.entity) })
	m.scene.replicas = slices.DeleteFunc(m.scene.replicas, func(r replica) bool { return gone(r.entity) })
	m.predictor.owns = slices.DeleteFunc(m.predictor.owns, func(o *own) bool { return gone(o.entity) })
	m.world.Sweep(gone)
}

// load returns how many things the server has made the client hold.
func (m *match) load() int {
	load := len(m.events.waiting) + len(m.world.Blows) + m.world.Load()
	if m.world.Followed != nil {
		load += m.world.Followed.Load()
	}
	return load
}

// ready reports whether the clocks can be set, and the phase, the journals and the InputDriven entities are known if the game has any.
func (m *match) ready() bool {
	phase := m.game.PhaseKind
	return len(m.timing.up.stretches) > 0 && (phase == nil || len(m.world.Tables[phase.Index]) > 0) && m.following == m.world.Shares() &&
		!slices.ContainsFunc(m.world.Journals, func(j core.Journal) bool { return j.Changes == 0 })
}

// unseen returns how long it has been since a frame. Some machines' clocks stand still while they sleep, so the server's counts too.
func (m *match) unseen(now time.Duration) time.Duration {
	if !m.drawn {
		return now - m.lastFrame
	}
	return max(now-m.lastFrame, m.timeOf(m.receiver.Newest)-m.game.Duration(m.predictor.tick-m.origin))
}

func (m *match) checkIdle(now time.Duration) {
	if m.drawn && !m.away && m.unseen(now) > idleAfter {
		m.away = true
		m.predictor.letGo()
	}
}

// frame moves the scene on to now, and appends what happened to events.
func (m *match) frame(now time.Duration, events []Event) []Event {
	m.checkIdle(now)
	elapsed := now - m.lastFrame
	m.returned = m.returned || m.drawn && elapsed > staleEvents
	if m.away {
		m.shakyUntil = now + idleAfter
	}
	if !m.drawn || m.away {
		elapsed = 0
	}
	if !m.drawn || now < m.shakyUntil {
		m.timing.unset()
	}
	inputTime, presentTime, viewTime := m.timing.advance(now, elapsed, m.quality.Repeats())

	// The tick to predict is the one that the input clock is on its way to.
	whole := m.game.Ticks(max(inputTime, 0))
	tick := m.origin + whole + 1
	if !m.drawn || m.away {
		m.predictor.skipTo(tick)
	}
	if m.predictor.tick-tick > m.game.Ticks(farOff)+1 {
		m.predictor.backTo(tick - 1)
	}
	// Prediction comes before the scene moves on, so that a shot is cast at what
	// the player saw on pulling the trigger.
	m.predictor.reconcile()
	m.predictor.runTo(tick)

	perSnapshot := m.game.TicksPerSnapshot()
	at := m.origin*core.ViewSteps/perSnapshot + int64(viewTime/time.Microsecond)*int64(m.game.SendRate)*core.ViewSteps/1e6
	present := float64(m.origin) + float64(presentTime.Seconds()*float64(m.game.TickRate))
	starved := m.scene.moveTo(at, present, elapsed)
	fraction := m.predictor.reach(tick, float64(inputTime-m.game.Duration(whole))/float64(m.timing.tick))
	m.world.Own = float64(m.predictor.tick-1) + fraction
	if m.world.Shares() && !m.world.DrawsPast() {
		m.world.Seen = m.world.Own
	}
	m.scene.flights.finish(m.events.tell, elapsed)
	m.scene.draw()
	if m.predictor.draw(fraction, elapsed) || starved {
		m.stats.StarvedFrames++
	}
	if m.stats.Frames++; m.explainer != nil {
		m.explainer.frame(now)
	}
	m.drawn, m.away, m.lastFrame = true, false, now
	events = m.events.release(now, m.scene.view, m.world.Emitted, events)
	m.world.Emitted = m.world.Emitted[:0]
	return events
}
