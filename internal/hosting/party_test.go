package hosting

import (
	"cmp"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/internal/server"
	"github.com/sametick/sametick/internal/testgame"
)

// Whole matches with hand-overs are played in package netsim. These tests cut single paths, and lie.

const (
	ms   = time.Millisecond
	step = 20 * ms
	// delay is each way, on every path.
	delay = 2 * step
)

type reporter interface {
	Helper()
	Fatalf(format string, args ...any)
}

// A party is the machines of one room, on paths that a test can cut.
type party struct {
	t        reporter
	rules    *testgame.Game
	room     server.Config
	now      time.Duration
	machines []*machine // by peer, from 1
	flying   []letter
	cut      map[[2]Peer]bool
	// meddle, if set, can change each packet between machines.
	meddle func(l *letter)
}

type letter struct {
	from, to Peer
	due      time.Duration
	packet   []byte
}

type machine struct {
	*Member
	client   *client.Client
	inbox    [][]byte
	outbox   [][]byte
	redial   bool
	asleep   bool
	accepted []Peer // each host that its player has connected to
}

func (m *machine) Send(packet []byte) bool {
	m.outbox = append(m.outbox, slices.Clone(packet))
	return true
}

func (*machine) Ordered() bool { return false }

func (*machine) Close() {}

// gather returns a party in which peer 1 hosts, and peer 2 is ready to succeed it.
func gather(t reporter, size int) *party {
	p := &party{t: t, rules: testgame.New(), cut: map[[2]Peer]bool{}}
	p.room = server.Config{Game: p.rules.Game}
	for range size {
		p.arrive()
		p.run(500 * ms)
	}
	return p
}

func (p *party) arrive() *machine {
	p.machines = append(p.machines, nil)
	return p.load(Peer(len(p.machines)), 1)
}

// load starts a machine's page, for the first time or again.
func (p *party) load(peer, host Peer) *machine {
	p.t.Helper()
	m := &machine{}
	var err error
	m.client, _ = client.New(client.Config{Game: p.rules.Game})
	m.Member, err = New(p.now, Config{
		Room: p.room, Name: fmt.Sprint("Peer ", peer), Self: peer, Host: host, Nonce: uint32(p.now)*7919 + uint32(peer),
		Send: func(to Peer, packet []byte) { p.post(letter{peer, to, p.now + delay, slices.Clone(packet)}) },
		Reconnect: func() {
			m.inbox, m.outbox, m.redial, m.accepted = nil, nil, true, append(m.accepted, m.host)
		},
		Deliver: func(packet []byte) { m.inbox = append(m.inbox, slices.Clone(packet)) },
	})
	if err != nil {
		p.t.Fatalf("%v", err)
	}
	p.machines[peer-1] = m
	for _, other := range p.machines {
		m.Introduce(other.config.Self, other.config.Name)
		other.Introduce(peer, m.config.Name)
	}
	return m
}

func (p *party) at(peer Peer) *machine { return p.machines[peer-1] }

func (p *party) post(l letter) {
	if p.meddle != nil {
		p.meddle(&l)
	}
	if int(l.to) <= len(p.machines) && !p.cut[[2]Peer{l.from, l.to}] {
		p.flying = append(p.flying, l)
	}
}

// sever cuts every path between some peers and the rest.
func (p *party) sever(side ...Peer) {
	for _, inside := range side {
		for _, m := range p.machines {
			if outside := m.config.Self; !slices.Contains(side, outside) {
				p.cut[[2]Peer{inside, outside}], p.cut[[2]Peer{outside, inside}] = true, true
			}
		}
	}
}

func (p *party) heal() { clear(p.cut) }

func (p *party) run(d time.Duration) {
	for range d / step {
		p.now += step
		flying := p.flying
		p.flying = nil
		for _, l := range flying {
			if l.due > p.now {
				p.flying = append(p.flying, l)
			} else if to := p.at(l.to); !to.asleep {
				to.Receive(p.now, l.from, l.packet)
			}
		}
		for _, m := range p.machines {
			if !m.asleep {
				m.run(p.now)
			}
		}
	}
}

func (m *machine) run(now time.Duration) {
	m.Advance(now)
	if m.redial {
		m.redial = false
		m.client.Connect(now, m)
	}
	for _, packet := range m.inbox {
		m.client.Receive(now, packet)
	}
	if m.client.Frame(now); m.client.Status() == client.Lost {
		m.Redial()
	}
	outbox := m.outbox
	m.inbox, m.outbox = nil, nil
	for _, packet := range outbox {
		m.Forward(now, packet)
	}
}

// suggest does the lobby's part: it tells everyone of the host whom most follow.
func (p *party) suggest() {
	votes := map[Peer]int{}
	var hosts []Peer
	for _, m := range p.present() {
		if votes[m.host]++; m.room != nil {
			hosts = append(hosts, m.host)
		}
	}
	for _, m := range p.present() {
		if hosts != nil {
			m.Suggest(slices.MaxFunc(hosts, func(a, b Peer) int { return cmp.Compare(votes[a], votes[b]) }))
		}
	}
}

func (p *party) present() []*machine {
	return slices.DeleteFunc(slices.Clone(p.machines), func(m *machine) bool { return m.asleep || m.leaving })
}

// expectHost checks that everyone who is there plays under one host.
func (p *party) expectHost(host Peer) {
	p.t.Helper()
	for _, m := range p.present() {
		if m.host != host || m.State() != Settled || m.client.Status() != client.Playing || (m.room != nil) != (m.config.Self == host) {
			p.t.Fatalf("at %v, peer %d follows %d and not %d, in state %d with client status %d (%v)",
				p.now, m.config.Self, m.host, host, m.State(), m.client.Status(), m.client.Err())
		}
	}
}

func (p *party) expectAccepted(t *testing.T, peer Peer, hosts ...Peer) {
	t.Helper()
	if got := p.at(peer).accepted; !slices.Equal(got, hosts) {
		t.Errorf("peer %d connected to %v, not %v", peer, got, hosts)
	}
}
