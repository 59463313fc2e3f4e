package client

import (
	"cmp"
	"slices"
	"time"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/protocol"
	"github.com/sametick/sametick/internal/wire"
)

// A predictor runs the player's own entities ahead of the server, and runs the
// Predicted ones again from the server's state when that turns out to differ.
type predictor struct {
	scene  *scene
	world  *core.World
	input  *input
	uplink *uplink
	stats  *Stats

	explainer *explainer // nil unless the client explains
	holdings  holdings
	rollback  *rollback  // nil if the room has no InputDriven kind
	owns      []*own     // in order of id
	tick      int64      // the last one run
	inputs    []wire.Row // a ring, by tick
	control   core.Control
	driven    []*core.Entity
	behind    bool // some ticks up to the last have yet to be run from the server's state
}

func newPredictor(s *scene, in *input, up *uplink, stats *Stats) *predictor {
	g := s.world.Game
	p := &predictor{
		scene: s, world: s.world, input: in, uplink: up, stats: stats, holdings: holdings{world: s.world, uplink: up},
		inputs: make([]wire.Row, g.Ticks(protocol.MaxLead)+2), control: core.Control{Input: g.Input.New()},
	}
	for i := range p.inputs {
		p.inputs[i] = g.Input.NewRow()
		protocol.Release(g.Input, p.inputs[i])
	}
	if s.world.Shares() {
		p.rollback = newRollback(s.world, s.me, p.knownInput)
	}
	return p
}

func (p *predictor) add(r replica) {
	i, _ := slices.BinarySearchFunc(p.owns, r.entity.ID, func(o *own, id core.ID) int { return cmp.Compare(o.entity.ID, id) })
	p.owns = slices.Insert(p.owns, i, &own{timeline: newTimeline(r.entity, len(p.inputs)), track: r.track})
	r.entity.Owner = p.scene.me
}

func (p *predictor) inputAt(tick int64) wire.Row { return p.inputs[tick%int64(len(p.inputs))] }

// knownInput returns the input of a tick that has been run, or nil if that is too long ago.
func (p *predictor) knownInput(tick int64) wire.Row {
	if tick > p.tick || p.tick-tick >= int64(len(p.inputs)) {
		return nil
	}
	return p.inputAt(tick)
}

// letGo tells the server that the player has stopped touching anything.
func (p *predictor) letGo() {
	p.input.release()
	row := p.inputAt(p.tick + 1)
	copy(row, p.inputAt(p.tick))
	protocol.Release(p.world.Game.Input, row)
	p.tick++
	p.behind = true
	p.uplink.note(protocol.Change{Tick: p.tick, Row: row})
}

// skipTo moves on without asking the player. The server goes on with the last
// input through the ticks that are skipped, so they are predicted with that.
func (p *predictor) skipTo(tick int64) {
	for t := max(p.tick, tick-int64(len(p.inputs))) + 1; t <= tick; t++ {
		copy(p.inputAt(t), p.inputAt(p.tick))
	}
	p.behind = p.behind || tick > p.tick
	p.tick = max(p.tick, tick)
}

// backTo takes back the ticks after one. A server that stalls skips time, and
// waiting for it to reach them would leave the player frozen for as long.
func (p *predictor) backTo(tick int64) {
	p.explainer.takeBack(p.tick)
	p.tick, p.behind = tick, true
	p.uplink.restart()
	p.scene.flights.takeBack(tick)
	if p.world.Relays() {
		p.uplink.send(protocol.Restart{})
	}
	for _, o := range p.owns {
		o.number = 0
	}
}

// reconcile compares the newest states from the server with what was predicted.
func (p *predictor) reconcile() {
	perSnapshot := p.world.Game.TicksPerSnapshot()
	p.skipTo(p.scene.receiver.Newest * perSnapshot)
	corrected := false
	if r := p.rollback; r != nil {
		p.skipTo(r.agreed.Tick)
		corrected = r.reconcile(p.tick)
	}
	from, oldest := p.tick, p.tick-int64(len(p.inputs))+1
	for _, o := range p.owns {
		o.remember(p.tick)
		truth := o.track.Newest()
		if truth.Gone() {
			continue
		}
		// When the server's state is older than the ring, it stands in for the oldest tick there.
		if truth.Number != o.number || o.confirmed < oldest && o.at(oldest) == nil {
			tick := max(truth.Number*perSnapshot, oldest)
			if p.explainer != nil {
				p.explainer.compare(o, tick, truth)
			}
			news, wrong := o.confirm(tick, truth)
			p.behind, corrected = p.behind || news, corrected || wrong
		}
		from = min(from, max(o.confirmed, oldest))
	}
	if corrected {
		p.stats.Corrections++
	}
	if p.behind {
		p.replay(from)
	}
}

func (p *predictor) replay(from int64) {
	p.world.Mode = core.Replaying
	for tick := from + 1; tick <= p.tick; tick++ {
		p.run(tick)
	}
	p.world.Mode, p.behind = core.Predicting, false
	for _, o := range p.owns {
		o.absorb(p.tick)
	}
}

// runTo runs ticks for the first time, with the player's input.
func (p *predictor) runTo(tick int64) {
	if tick-p.tick > p.world.Game.Ticks(idleAfter)+1 {
		p.skipTo(tick - 1)
		p.reconcile()
	}
	for p.tick < tick {
		if p.scene.touched {
			p.scene.draw()
		}
		p.tick++
		p.input.sample(p.inputAt(p.tick))
		p.world.Aimed, p.control.View = false, p.scene.view
		p.run(p.tick)
		if p.rollback != nil {
			p.rollback.advance(p.tick)
		}
		p.scene.flights.adopt(p.world.Claims)
		p.scene.flights.foresee()
		p.holdings.report(p.tick)
		p.world.Claims = p.world.Claims[:0]
		p.uplink.note(protocol.Change{Tick: p.tick, Row: p.inputAt(p.tick), Aimed: p.world.Aimed, View: p.scene.view})
	}
}

func (p *predictor) run(tick int64) {
	p.driven = p.driven[:0]
	for _, o := range p.owns {
		if o.there() && o.load(tick-1) && tick > o.confirmed {
			p.driven = append(p.driven, o.entity)
		}
	}
	p.holdings.load()
	for _, h := range p.holdings.list {
		if p.world.Mode == core.Predicting {
			p.driven = append(p.driven, h.entity)
		}
	}
	p.world.Game.Input.Unpack(p.control.Input, p.inputAt(tick))
	p.world.Reads = 0
	if p.world.Predict(tick, p.driven, &p.control); p.explainer != nil {
		p.explainer.reads[tick%int64(len(p.inputs))] = p.world.Reads
	}
	p.scene.touched = p.scene.touched || len(p.driven) > 0
	for _, o := range p.owns {
		if slices.Contains(p.driven, o.entity) {
			o.slot(tick).store(p.world, o.entity, tick)
		}
	}
}

// reach returns how far through the last tick run the player's entities are drawn, when the
// clock is a fraction of the way through a tick. If they are a little past that, they wait where they are.
func (p *predictor) reach(tick int64, fraction float64) float64 {
	if tick < p.tick {
		return 1
	}
	return min(max(fraction, 0), 1)
}

// draw shows what the client runs, a fraction of the way through the last tick. It reports
// whether InputDriven entities are held short of that, for want of the server's word.
func (p *predictor) draw(fraction float64, elapsed time.Duration) (starved bool) {
	p.world.Tick = p.tick
	for _, o := range p.owns {
		if o.errors.fade(elapsed); o.there() {
			o.draw(p.tick, fraction)
		}
	}
	p.holdings.draw(fraction)
	return p.rollback != nil && p.rollback.draw(p.tick, fraction, elapsed)
}
