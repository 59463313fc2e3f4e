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
	count   int64    // how many changes there have been
	last    wire.Row // the input as last changed
	known   bool     // whether the server has been told of last
	fresh   bool     // a change has not been sent yet
	repeats int      // how many more packets the newest change is worth
	spare   wire.Spares
}

func newUplink(g *core.Game, quality *link.Quality) *uplink {
	return &uplink{body: protocol.NewInputs(g), quality: quality, tick: protocol.Duration(g, 1)}
}

// note takes the input of a tick, and keeps it if the server needs to hear of it.
func (u *uplink) note(change protocol.Change) {
	if u.known && slices.Equal(u.last, change.Row) && !change.Aimed {
		return
	}
	if len(u.body.Changes) == protocol.MaxChanges {
		u.delivered(u.count - protocol.MaxChanges + 1)
	}
	change.Row = u.spare.Copy(change.Row)
	u.last, u.known = append(u.last[:0], change.Row...), true
	u.count++
	u.body.Changes = append(u.body.Changes, change)
	u.fresh, u.repeats = true, 1+u.quality.Repeats()
}

// delivered forgets the changes up to a count.
func (u *uplink) delivered(count int64) {
	n := max(len(u.body.Changes)-int(u.count-count), 0)
	for _, c := range u.body.Changes[:n] {
		u.spare.Put(c.Row)
	}
	u.body.Changes = slices.Delete(u.body.Changes, 0, n)
}

// restart forgets what is unacked, and makes the next tick's input a change. That
// takes the place of whatever the server holds for later ticks.
func (u *uplink) restart() {
	u.delivered(u.count)
	u.known = false
}

// urgent reports whether input calls for a packet, given the time since the last.
func (u *uplink) urgent(since time.Duration) bool {
	return u.fresh || u.repeats > 0 && len(u.body.Changes) > 0 && since >= u.tick*3/4
}

// write writes a packet's body, and returns the count of changes that its ack will confirm.
func (u *uplink) write(w *wire.Writer, now time.Duration) int64 {
	u.body.Stamp = now.Milliseconds()
	u.body.Write(w, link.MaxPacket)
	u.fresh, u.repeats = false, max(u.repeats-1, 0)
	return u.count
}
