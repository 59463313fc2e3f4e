package netsim

import (
	"errors"
	"fmt"
	"slices"

	"github.com/sametick/sametick/internal/hosting"
)

// hosted is what a player's machine has in a room that players host.
type hosted struct {
	member    *hosting.Member
	peer      hosting.Peer // one more than its number
	crashed   bool
	redialled bool // its client is lost, and waits for a new connection
	behind    bool // it has yet to connect to the host that took over
	shown     []entry
}

func (s setup) checkHosting() error {
	switch people := s.players + s.bots; {
	case !s.hosted:
	case people < 1 || people > hosting.MaxPeople:
		return fmt.Errorf("a room that a player hosts cannot have %d players: use 1 to %d", people, hosting.MaxPeople)
	case s.subjects != nil:
		return errors.New("a room that a player hosts is told no subjects: leave out one of the two options")
	case s.network.Ordered:
		return errors.New("players reach a host by datagrams: use a network that is not ordered")
	}
	return nil
}

// startMember does what the lobby and the page do for a player: it introduces it to the others, and says who the host is.
func (p *player) startMember(i int) (err error) {
	m, host := p.match, hosting.Peer(1)
	if m.handovers.host != nil {
		host = m.handovers.host.peer
	}
	p.peer = hosting.Peer(i + 1)
	p.member, err = hosting.New(p.now(), hosting.Config{
		Room: m.roomConfig(), Name: nameOf(i), Self: p.peer, Host: host, Nonce: p.link.random.Uint32(),
		Send: p.sendTo, Reconnect: p.reconnect, OnPanic: func(problem any) { panic(problem) },
		Deliver: func(packet []byte) { p.later(packet, p.deliver) },
	})
	if err != nil {
		return err
	}
	for j, other := range m.players {
		p.member.Introduce(other.peer, nameOf(j))
		other.member.Introduce(p.peer, nameOf(i))
	}
	m.findHost(p)
	m.at(m.now, p.tend)
	return nil
}

// tend runs the member, as its worker does.
func (p *player) tend() {
	m := p.match
	if p.crashed {
		return
	}
	if m.now < p.frozen {
		m.at(p.frozen, p.tend)
		return
	}
	hosts, tick := m.handovers.host == p, m.world.Tick
	if hosts {
		m.shots.void(m.world)
	}
	next := p.member.Advance(p.now())
	if hosts && m.world.Tick != tick {
		m.ticked = m.now
		m.shots.settle(m.world)
	}
	m.findHost(p)
	if p.member.State() != hosting.Ended {
		m.at(m.now+max(next-p.now(), 1), p.tend)
	} else if err := p.member.Err(); err != nil {
		m.fail(fmt.Errorf("client %d is out of the room: %w", p.peer-1, err))
	}
}

func (p *player) sendTo(to hosting.Peer, packet []byte) {
	m := p.match
	other := m.players[to-1]
	link, way, otherEnd := p.link, &p.link.up, &other.link.down
	if to > p.peer {
		link, way, otherEnd = other.link, &other.link.down, &p.link.up
	}
	if p == m.handovers.host {
		m.handovers.sent += int64(len(packet))
	}
	arrival, ok := link.carry(way, len(packet))
	if !ok || otherEnd.cut() {
		return
	}
	packet = slices.Clone(packet)
	var arrive func()
	arrive = func() {
		if m.now < other.frozen {
			m.at(other.frozen, arrive)
		} else if !other.crashed {
			other.member.Receive(other.now(), p.peer, packet)
		}
	}
	m.at(arrival, arrive)
}

// later passes a packet between a machine's member and its client, neither of which may be called from inside the other.
func (p *player) later(packet []byte, take func(packet []byte)) {
	packet = slices.Clone(packet)
	p.match.at(p.match.now, func() { take(packet) })
}

func (p *player) deliver(packet []byte) {
	before := p.client.Stats().Snapshots
	if p.receive(packet); p.client.Player() != 0 {
		p.seat = p.client.Player()
	}
	if p.client.Stats().Snapshots > before {
		p.match.handovers.reached(p)
	}
}

func (p *player) reconnect() {
	p.match.at(p.match.now, func() {
		if p.left == 0 {
			p.catchUp()
			p.client.Connect(p.now(), memberConn{p})
		}
	})
}

// A memberConn leads from a client to its machine's member.
type memberConn struct{ p *player }

func (c memberConn) Send(packet []byte) bool {
	c.p.later(packet, func(packet []byte) { c.p.member.Forward(c.p.now(), packet) })
	return true
}

func (memberConn) Ordered() bool { return false }

func (memberConn) Close() {}
