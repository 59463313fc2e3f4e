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
// link, and then with every packet until they are acked. It sends the states of Owned
// entities at once and in those repeats, and claims as reliable messages.
type uplink struct {
	body    *protocol.Inputs // its changes are those not yet acked
	game    *core.Game
	link    *link.Link[int64]
	mute    bool // the server has no use for input
	tick    time.Duration
	count   int64    // how many changes there have been
	last    wire.Row // the input as last changed
	known   bool     // whether the server has been told of last
	fresh   bool     // a change or a state has not been sent yet
	repeats int      // how many more packets the newest change is worth
	spare   wire.Spares

	claims    int64 // how many have been made
	sendings  []int // how often each of the body's states has been sent
	stateRows wire.Spares
}

func newUplink(w *core.World, me core.Player, l *link.Link[int64]) *uplink {
	return &uplink{body: protocol.NewInputs(w.Game), game: w.Game, link: l, mute: w.KeepsInput() || me.Spectates(), tick: w.Game.Duration(1)}
}

// send queues a message. A link that has no room for it is long dead, and will be found so.
func (u *uplink) send(m protocol.Message) { _ = u.link.Queue(protocol.Encode(u.game, m)) }

func (u *uplink) claim(c protocol.Claim) {
	u.claims++
	u.send(c)
}

// state takes the place of any earlier state of the same entity. It does not keep the claim's row.
func (u *uplink) state(c core.Claim) {
	c.Row = u.stateRows.Copy(c.Row)
	state := protocol.State{Claim: c, After: u.claims}
	if i := slices.IndexFunc(u.body.States, func(s protocol.State) bool { return s.ID == c.ID }); i >= 0 {
		u.stateRows.Put(u.body.States[i].Row)
		u.body.States[i], u.sendings[i] = state, 0
	} else {
		u.body.States, u.sendings = append(u.body.States, state), append(u.sendings, 0)
	}
	u.fresh = true
}

// note takes the input of a tick, and keeps it if the server needs to hear of it.
func (u *uplink) note(change protocol.Change) {
	if u.mute || u.known && slices.Equal(u.last, change.Row) && !change.Aimed {
		return
	}
	if len(u.body.Changes) == protocol.MaxChanges {
		u.delivered(u.count - protocol.MaxChanges + 1)
	}
	change.Row = u.spare.Copy(change.Row)
	u.last, u.known = append(u.last[:0], change.Row...), true
	u.count++
	u.body.Changes = append(u.body.Changes, change)
	u.fresh, u.repeats = true, 1+u.link.Repeats()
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
	u.known, u.body.States, u.sendings = false, nil, nil
}

// urgent reports whether input calls for a packet, given the time since the last.
func (u *uplink) urgent(since time.Duration) bool {
	return u.fresh || (u.repeats > 0 && len(u.body.Changes) > 0 || len(u.body.States) > 0) && since >= u.tick*3/4
}

// write writes a packet's body, and returns the count of changes that its ack will confirm.
func (u *uplink) write(w *wire.Writer, now time.Duration) int64 {
	u.body.Stamp, u.body.Held = now.Milliseconds(), u.link.Held(now)
	written := u.body.Write(w, link.MaxPacket)
	u.fresh, u.repeats = false, max(u.repeats-1, 0)
	// States that did not fit go first in the next packet.
	for i, s := range u.body.States[:written] {
		if u.sendings[i] < u.link.Repeats() {
			u.body.States, u.sendings = append(u.body.States, s), append(u.sendings, u.sendings[i]+1)
		} else {
			u.stateRows.Put(s.Row)
		}
	}
	u.body.States, u.sendings = slices.Delete(u.body.States, 0, written), slices.Delete(u.sendings, 0, written)
	return u.count
}
