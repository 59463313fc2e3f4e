package server

import (
	"cmp"
	"slices"
	"time"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/protocol"
	"github.com/sametick/sametick/internal/snapshot"
	"github.com/sametick/sametick/internal/wire"
)

// maxRewind bounds how long after reaching cover a player can still be shot.
const maxRewind = 500 * time.Millisecond

// controls turns the changes that a client sends into exactly one input a tick,
// so that no client can act faster than another by what it sends.
type controls struct {
	control core.Control // for the tick being run

	game     *core.Game
	stats    *Stats
	pending  []protocol.Change // in order of tick
	spare    wire.Spares
	applied  int64    // the tick of the last change that was used
	heard    int64    // the tick at which the last packet came
	held     wire.Row // the input as last changed
	row      wire.Row // the input of this tick
	meantFor int64    // the earliest tick that this tick's changes were meant for
	lag      int64    // how far back the player's last shot was aimed, in the steps of a view
}

func newControls(g *core.Game, stats *Stats) *controls {
	c := &controls{game: g, stats: stats, held: g.Input.NewRow(), row: g.Input.NewRow()}
	c.control.Input = g.Input.New()
	c.reset()
	return c
}

// reset lets go of everything, for a player who has gone.
func (c *controls) reset() {
	c.pending, c.applied = nil, -1
	protocol.Release(c.game.Input, c.held)
}

// receive takes the changes in a client's newest packet, which came after a tick.
// They are the end of its history, so they replace whatever is pending from there on.
func (c *controls) receive(tick int64, changes []protocol.Change) {
	if len(changes) == 0 {
		return
	}
	keep, _ := slices.BinarySearchFunc(c.pending, changes[0].Tick, func(other protocol.Change, tick int64) int {
		return cmp.Compare(other.Tick, tick)
	})
	c.drop(keep, len(c.pending))
	lead := c.game.Ticks(protocol.MaxLead)
	for _, change := range changes {
		switch {
		case change.Tick <= c.applied:
		// Late changes are all used in the next tick, so only a flood can fill the queue.
		case change.Tick > tick+lead || len(c.pending) > 2*int(lead):
			c.stats.Refused++
		default:
			change.Row = c.spare.Copy(change.Row)
			c.pending = append(c.pending, change)
		}
	}
}

func (c *controls) drop(from, to int) {
	for _, change := range c.pending[from:to] {
		c.spare.Put(change.Row)
	}
	c.pending = slices.Delete(c.pending, from, to)
}

// advance sets the control for a tick. The newest snapshot bounds what a shot can have seen.
func (c *controls) advance(tick, newest int64) {
	input, due := c.game.Input, 0
	for due < len(c.pending) && c.pending[due].Tick <= tick {
		if c.pending[due].Tick < tick {
			c.stats.LateInputs++
		}
		due++
	}
	if c.meantFor = tick; due > 0 {
		c.meantFor = c.pending[0].Tick
	}
	c.take(c.pending[:due])
	c.aim(c.pending[:due], tick, newest)
	c.drop(0, due)
	if c.game.Duration(tick-c.heard-1) >= protocol.InputTimeout {
		protocol.Release(input, c.row)
	}
	input.Unpack(c.control.Input, c.row)
}

// take applies changes. When late ones pile up the last counts, but a button
// that any of them pressed is down for this tick.
func (c *controls) take(changes []protocol.Change) {
	if len(changes) == 0 {
		copy(c.row, c.held)
		return
	}
	last := changes[len(changes)-1]
	copy(c.row, last.Row)
	for i := range c.game.Input.Fields {
		if c.game.Input.Fields[i].Role == wire.Bool && c.held[i] == 0 {
			for _, change := range changes {
				c.row[i] |= change.Row[i]
			}
		}
	}
	copy(c.held, last.Row)
	c.applied = last.Tick
}

// aim sets the view that this tick's shots are rewound to. A client names one only
// for a tick in which it fired; if the server fires in another, it goes as far back
// as the last time.
func (c *controls) aim(changes []protocol.Change, tick, newest int64) {
	now := tick * core.ViewSteps / c.game.TicksPerSnapshot()
	most := c.game.Ticks(maxRewind) * core.ViewSteps / c.game.TicksPerSnapshot()
	c.control.Named, c.control.Clamped = 0, false
	for _, change := range slices.Backward(changes) {
		if !change.Aimed {
			continue
		}
		v := change.View
		c.lag, c.control.Named = min(max(now-v.At, 0), most), change.Tick
		if c.lag == now-v.At && v.To <= newest && v.From > newest-snapshot.Reach(c.game) &&
			v.At <= v.To*core.ViewSteps+snapshot.Coast(c.game) {
			c.control.View = v
			return
		}
		c.stats.Refused++
		c.control.Clamped = true
		break
	}
	at := min(now-c.lag, newest*core.ViewSteps)
	from := at / core.ViewSteps
	c.control.View = core.View{From: from, To: min(from+1, newest), At: at}
}
