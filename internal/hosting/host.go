package hosting

import (
	"slices"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/server"
)

const (
	// MaxPeople bounds the people in a room, each of whom costs the host's own line a stream of snapshots.
	MaxPeople = 32
	// handOverLimit is how long a host that is leaving waits for its successor to have the last checkpoint.
	handOverLimit = 1500 * time.Millisecond
)

// A room is what the host has that a guest does not.
type room struct {
	server *server.Server
	guests []*guest // the host's own player too, in the order in which they took their seats
	own    *ownConn // nil while the host's player is to be connected afresh
	supply supply

	elected    Peer          // whom the lobby has named since this room began
	unrivalled time.Duration // when nobody last outranked it
	upheld     time.Duration // when the lobby last named no rival
	deadline   time.Duration // for the hand-over, if it is leaving
}

// A guest ties a peer to a seat.
type guest struct {
	peer    Peer
	player  sametick.Player
	session *session // nil until it asks for one
}

func (r *room) guestOf(peer Peer) *guest {
	if i := slices.IndexFunc(r.guests, func(g *guest) bool { return g.peer == peer }); i >= 0 {
		return r.guests[i]
	}
	return nil
}

func (r *room) sessionOf(peer Peer) *session {
	if g := r.guestOf(peer); g != nil {
		return g.session
	}
	return nil
}

// vacated is how the server says that a person's seat is free.
func (m *Member) vacated(player sametick.Player) {
	if r := m.room; r != nil {
		r.guests = slices.DeleteFunc(r.guests, func(g *guest) bool { return g.player == player })
	}
}

// An ownConn leads to the host's own player, until it is replaced. The server's farewell to it must not reach the next.
type ownConn struct{ member *Member }

func (c *ownConn) Send(packet []byte) bool {
	if m := c.member; m.room != nil && m.room.own == c {
		m.config.Deliver(packet)
	}
	return true
}

func (*ownConn) Ordered() bool { return false }

func (*ownConn) Close() {}

// preside makes the member the host of a room.
func (m *Member) preside(now time.Duration, r *room) {
	r.unrivalled, r.upheld, r.supply.due = now, now, now
	m.room, m.session, m.backup = r, nil, nil
	m.state, m.host, m.successor, m.former = Settled, m.config.Self, 0, 0
	m.term++
	for _, c := range m.contacts.list {
		c.answered, c.refused = 0, false
	}
}

// lead runs the room, and returns when its next tick is.
func (m *Member) lead(now time.Duration) (next time.Duration) {
	r, next := m.room, now+pollInterval
	m.settled = now
	if !m.leaving {
		m.admit(now)
	}
	if !m.leaving {
		next = r.server.Advance(now)
	}
	m.supplySuccessor(now)
	for _, g := range r.guests {
		if g.session != nil {
			g.session.flush(now)
		}
	}
	switch {
	case !m.leaving:
		m.watchForRivals(now)
	case m.successor != 0 && r.supply.delivered(m) || r.supply.heir == nil || now >= r.deadline:
		m.part(now, nil)
	}
	return next
}

// admit answers those who ask for a session, and frees the seats of those who have left.
func (m *Member) admit(now time.Duration) {
	r := m.room
	if r.own == nil {
		r.own = &ownConn{m}
		if m.err = m.connect(now, m.config.Self, m.config.Name, r.own); m.err != nil {
			m.abdicate(now)
			return
		}
		m.config.Reconnect()
	}
	for _, c := range m.contacts.list {
		g, asked := r.guestOf(c.peer), c.stance.session
		switch {
		case g != nil && c.stance.leaving:
			r.server.Leave(now, g.player)
		case c.follows(now, m.config.Self) && c.stance.term == m.term && asked != 0 && asked != c.answered && (g != nil || c.name != ""):
			s := m.newSession(now, c.peer, asked, signalHead+MaxSignal)
			if c.answered, c.refused = asked, m.connect(now, c.peer, c.name, s) != nil; !c.refused {
				s.open, r.guestOf(c.peer).session = true, s
			}
		}
	}
}

// connect gives a peer's seat a connection, after finding it a seat if it has none.
func (m *Member) connect(now time.Duration, peer Peer, name string, conn server.Conn) error {
	r := m.room
	if g := r.guestOf(peer); g != nil {
		return r.server.Connect(now, g.player, conn)
	}
	if len(r.guests) >= MaxPeople {
		return server.ErrFull
	}
	player, err := r.server.Join(now, name)
	if err != nil {
		return err
	}
	r.guests = append(r.guests, &guest{peer: peer, player: player})
	return r.server.Connect(now, player, conn)
}

// abdicate stops the room without the host's player in it, for the successor to go on from that very tick.
func (m *Member) abdicate(now time.Duration) {
	r := m.room
	if g := r.guestOf(m.config.Self); g != nil {
		r.server.Leave(now, g.player)
	}
	m.leaving, r.deadline, r.supply.due = true, now+handOverLimit, now
}
