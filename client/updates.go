package client

import (
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/protocol"
)

// maxDesyncs bounds the mismatches that wait for TakeDesyncs. The first say the most.
const maxDesyncs = 16

// A doubt is the client's InputDriven entities at a tick whose checksum was not the server's.
type doubt struct {
	tick   int64
	states []core.State
}

// TakeDesyncs returns the mismatches of [sametick.InputDriven] entities that have been repaired since it was
// last called, up to 16. Each names the tick, the entity and the field. The server is told of them too.
//
// In a room with an [sametick.Owned] kind, it also returns each field in which a step on this machine
// has put a value that does not fit, once. The server gets the nearest that does, and cannot tell.
func (c *Client) TakeDesyncs() []error {
	found := c.desyncs
	c.desyncs = nil
	return found
}

// takeUpdates follows the server's InputDriven entities, and reports whether a server may send this now.
func (c *Client) takeUpdates(m *match, news protocol.Updates) bool {
	r := m.predictor.rollback
	if r == nil || !m.following && news.Outset == nil {
		return false
	}
	if news.Outset != nil {
		c.settleDoubt(m, news.Was)
		r.agreed.Restart(*news.Outset)
		m.scene.flights.forgetShared()
		m.following, r.stale = true, true
	}
	for _, u := range news.List {
		r.follow(u)
		if u.Sort == core.Added || u.Sort == core.Patched {
			c.stats.EntityUpdates++
		}
		if u.Sort == core.Checked && m.doubt == nil {
			m.check(r.agreed, u.Sum)
		}
	}
	m.takeImplied(r.agreed)
	return true
}

func (m *match) check(agreed *core.World, sum uint16) {
	if m.stats.Checksums++; agreed.Sum() != sum {
		m.stats.Desyncs++
		m.doubt = &doubt{agreed.Tick, agreed.States()}
		m.uplink.send(protocol.Doubt{Number: agreed.Tick / m.game.TicksPerSnapshot()})
	}
}

// settleDoubt names what was wrong at the tick in doubt, given how the server had things then.
func (c *Client) settleDoubt(m *match, was []core.State) {
	if m.doubt == nil {
		return
	}
	found := core.Desync{Tick: m.doubt.tick, Late: true}
	if was != nil {
		found = core.Compare(m.doubt.tick, m.doubt.states, was)
	}
	m.doubt = nil
	m.uplink.send(protocol.Finding{Desync: found})
	if c.noteDesync(found.Err()); m.explainer != nil {
		m.explainer.repaired(found)
	}
}

func (c *Client) noteDesync(err error) {
	if len(c.desyncs) < maxDesyncs {
		c.desyncs = append(c.desyncs, err)
	}
}

// takeImplied takes the effects and launches of the ticks just followed, as though the server had sent them.
func (m *match) takeImplied(agreed *core.World) {
	// A snapshot's updates come before its events, and after those of the snapshot before.
	batch := protocol.Events{Number: m.game.SnapshotOf(agreed.Tick)}
	for _, e := range agreed.Emitted {
		if e.Flight != nil {
			m.scene.flights.launch(*e.Flight)
		} else if e.Reaches(m.me) {
			// What made it is drawn ahead of the server, so there is no moment to wait for.
			batch.List = append(batch.List, protocol.Event{Type: e.Type, Tick: e.Tick, Personal: true, Mine: e.Cause == m.me, Row: e.Row})
		}
	}
	agreed.Emitted = agreed.Emitted[:0]
	m.events.receive(batch)
}
