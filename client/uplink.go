package client

import (
	"slices"
	"time"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/link"
	"github.com/sametick/sametick/internal/protocol"
	"github.com/sametick/sametick/internal/wire"
)

// An uplink sends changes of input: at once, again in the next few ticks on a lossy
// link, and then with every packet until they are acked.
type uplink struct {
	body    *protocol.Inputs // its changes are those not yet acked
	quality *link.Quality
	tick    time.Duration
	last    wire.Row // the input as last changed; nil at first
	fresh   bool     // a change has not been sent yet
	repeats int      // how many more packets the newest change is worth
	spare   []wire.Row
}

func newUplink(g *core.Game, quality *link.Quality) *uplink {
	return &uplink{body: protocol.NewInputs(g), quality: quality, tick: protocol.Duration(g, 1)}
}

// note takes the input of a tick, and keeps it if the server needs to hear of it.
func (u *uplink) note(change protocol.Change) {
	if u.last != nil && slices.Equal(u.last, change.Row) && !change.Aimed {
		return
	}
	if len(u.body.Changes) == protocol.MaxChanges {
		u.delivered(u.body.Changes[0].Tick)
	}
	var row wire.Row
	if n := len(u.spare) - 1; n >= 0 {
		row, u.spare = u.spare[n][:0], u.spare[:n]
	}
	change.Row = append(row, change.Row...)
	u.last = append(append(u.last, 0)[:0], change.Row...)
	u.body.Changes = append(u.body.Changes, change)
	u.fresh, u.repeats = true, 1+u.quality.Repeats()
}

// delivered forgets the changes up to a tick.
func (u *uplink) delivered(tick int64) {
	u.body.Changes = slices.DeleteFunc(u.body.Changes, func(c protocol.Change) bool {
		if c.Tick <= tick {
			u.spare = append(u.spare, c.Row)
		}
		return c.Tick <= tick
	})
}

// urgent reports whether input calls for a packet, given the time since the last.
func (u *uplink) urgent(since time.Duration) bool {
	return u.fresh || u.repeats > 0 && len(u.body.Changes) > 0 && since >= u.tick*3/4
}

// write writes a packet's body, and returns the tick of the newest change in it, or 0.
func (u *uplink) write(w *wire.Writer, now time.Duration) int64 {
	u.body.Stamp = now.Milliseconds()
	u.body.Write(w, link.MaxPacket)
	u.fresh, u.repeats = false, max(u.repeats-1, 0)
	if n := len(u.body.Changes); n > 0 {
		return u.body.Changes[n-1].Tick
	}
	return 0
}
