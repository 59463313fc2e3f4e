package hosting

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/internal/link"
	"github.com/sametick/sametick/internal/protocol"
	"github.com/sametick/sametick/internal/server"
)

const (
	// hostSilence is how long a host may be silent before its successor takes over.
	hostSilence = 1200 * time.Millisecond
	// longSilence takes its place when there are signs that it is the successor that is cut off.
	longSilence = 5 * time.Second
	// formerTime is how long a successor who has been replaced can still take over.
	formerTime = 5 * time.Second
)

var (
	errNoHost   = fmt.Errorf("the room's host could not be reached for %v", server.SeatHold)
	errHostLeft = errors.New("the host left, and nobody was ready to take over")
)

// follow keeps a guest connected to the host, or finds it another.
func (m *Member) follow(now time.Duration) {
	var leads []Peer
	host := m.contacts.find(m.host)
	if !host.hosts(now) {
		leads = m.leads(now, host)
		if i := slices.IndexFunc(leads, func(lead Peer) bool { return m.contacts.find(lead).hosts(now) }); i >= 0 {
			host = m.contacts.find(leads[i])
			m.host, m.successor, m.former, m.session, m.backup, leads = host.peer, 0, 0, nil, nil, nil
		}
	}
	if host.hosts(now) {
		m.attend(now, host)
	} else {
		m.drift(now, host, leads)
	}
	if m.room == nil && !m.leaving {
		m.need(append(leads, m.host, m.successor, m.former)...)
	}
	if m.session != nil {
		m.session.flush(now)
	}
}

// leads lists who may be the host in place of one that is not heard to be. It takes the word of the
// host, of the successors whom the host named, and last of the lobby: nobody else can lead a guest away.
func (m *Member) leads(now time.Duration, host *contact) (leads []Peer) {
	if host.fresh(now) {
		leads = append(leads, host.stance.host)
	}
	for _, named := range []Peer{m.successor, m.former} {
		if s := m.contacts.find(named); s.fresh(now) && s.stance.term > m.term {
			leads = append(leads, s.stance.host)
		}
	}
	if m.host == 0 || now-m.settled > hostSilence {
		leads = append(leads, m.suggested)
	}
	return slices.DeleteFunc(leads, func(lead Peer) bool { return lead == 0 || lead == m.config.Self || lead == m.host })
}

// attend takes the word of a host that is heard, and connects the player to it.
func (m *Member) attend(now time.Duration, host *contact) {
	said := host.stance
	if said.term != m.term { // It has been a guest in between, or has started again.
		m.session = nil
	}
	m.state, m.settled, m.term = Settled, now, said.term
	m.name(now, said.successor)
	if m.session == nil {
		m.serial++
		m.session = m.newSession(now, host.peer, cmp.Or(m.serial, 1), link.MaxMessage)
		for m.session.tag() == byte(said.session)&sessionMask { // Packets of the last may still be on their way.
			m.session.number++
		}
	}
	switch s := m.session; {
	case s.open || said.session != s.number:
	case said.full:
		m.part(now, server.ErrFull)
	case s.answered:
		m.session = nil
	default:
		s.open, s.answered = true, true
		m.config.Reconnect()
	}
}

// name takes the host's word for who is to succeed it.
func (m *Member) name(now time.Duration, successor Peer) {
	if m.successor != 0 && successor != m.successor {
		m.former, m.replaced = m.successor, now
	}
	if m.successor = successor; now-m.replaced > formerTime {
		m.former = 0
	}
}

// drift is for a guest with no host to be heard. It takes over if that is its part, and otherwise waits.
func (m *Member) drift(now time.Duration, host *contact, leads []Peer) {
	if m.state == Settled {
		m.state = Adrift
	}
	left := host != nil && host.stance.leaving
	if left {
		m.name(m.settled, host.stance.successor)
	}
	foreign := func(lead Peer) bool {
		c := m.contacts.find(lead)
		return c.fresh(now) && c.stance.version != protocol.Version
	}
	switch {
	case slices.ContainsFunc(leads, foreign):
		m.part(now, fmt.Errorf("%w: the host runs another version of the protocol", client.ErrMismatch))
	case cmp.Or(m.successor, m.former) == m.config.Self && m.backup != nil && m.deserted(now, host):
		m.takeOver(now)
	case left && cmp.Or(m.successor, m.former) == 0:
		m.part(now, errHostLeft)
	case now-m.settled > server.SeatHold:
		m.part(now, errNoHost)
	}
}

// deserted reports whether the host has gone, as opposed to this member's path to it.
func (m *Member) deserted(now time.Duration, host *contact) bool {
	switch {
	case host == nil || host.stance.leaving:
		return true
	case host.fresh(now): // It has started again, or has given way. If to another, that one is waited for.
		return host.stance.host == 0 || host.stance.host == m.config.Self || now-m.settled >= longSilence
	}
	silence := now - host.heard
	if host.known && silence < hostSilence {
		return false
	}
	// The other guests are the witnesses. If they fell silent with the host, or still hear it, the fault is here.
	absent, agreeing := false, false
	for _, c := range m.contacts.list {
		switch {
		case c == host || !c.known || c.stance.host != m.host || c.stance.leaving || c.heard < host.heard-doubtAfter:
		case !c.fresh(now):
			absent = true
		case c.stance.attended:
			return silence >= longSilence
		default:
			agreeing = true
		}
	}
	return agreeing || !absent || silence >= longSilence
}
