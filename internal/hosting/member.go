// Package hosting runs a room on its players' machines. Each has a Member, which follows
// the host, stands by to succeed it, or is it. Like a server and a client, a Member is a
// state machine: packets and the time go in, and packets come out. docs/hosting.md describes it.
package hosting

import (
	"errors"
	"fmt"
	"time"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/server"
)

// pollInterval is the longest between two calls of Advance. All decisions are made there.
const pollInterval = 20 * time.Millisecond

// A Peer names one machine of a room. Whatever carries the packets vouches for it. Zero is nobody.
type Peer uint32

// Config describes a member.
type Config struct {
	// Room gives the game. Its seats, bots and settings count only for the member that opens the room.
	Room server.Config
	Name string
	Self Peer
	// Host is whom to join, if that is known. Self opens a new room.
	Host Peer
	// Nonce is random. A page that is loaded again is the same peer, and this tells it from its earlier self.
	Nonce uint32

	// None of the functions may call the member, or keep a packet.

	// Send takes a packet for another member, which need not arrive.
	Send func(to Peer, packet []byte)
	// Reconnect asks that the player's client connect afresh, and Deliver takes each packet for it.
	Reconnect func()
	Deliver   func(packet []byte)
	// OnPanic, if set, is called with what the game's code panicked with, while that stack is still there.
	OnPanic func(problem any)
}

// A State says how a member stands with its room.
type State uint8

// The states of a member.
const (
	Joining State = iota // it has yet to have a host
	Settled
	Adrift // it is between two hosts, or cut off from one
	Ended
)

// A Member is one machine's part in a room. It is not safe for concurrent use.
type Member struct {
	config   Config
	game     *core.Game
	contacts contacts
	serial   uint32 // of the last stance that it sent, and the source of sessions' numbers
	signals  []Signal
	scratch  []byte

	// Who runs the room, as far as it knows. The term counts the hand-overs.
	term                       int64
	host, successor, suggested Peer
	// The last successor is remembered for a while, in case the host goes before all have heard of the next.
	former   Peer
	replaced time.Duration

	room    *room    // if it is the host
	session *session // with the host, if it is a guest
	backup  []byte   // the newest checkpoint, while it is the successor

	state    State
	now      time.Duration // of the last Advance
	settled  time.Duration // when it last had a host
	leaving  bool
	farewell time.Duration // until when it says that it has left; 0 before it has
	err      error
}

// New returns a member that has yet to send anything.
func New(now time.Duration, config Config) (m *Member, err error) {
	if config.Room.Game == nil || config.Self == 0 {
		return nil, errors.New("a member needs a game, and a peer of its own")
	}
	if config.Name, err = server.CleanName(config.Name); err != nil {
		return nil, err
	}
	m = &Member{config: config, game: core.GameOf(config.Room.Game), serial: config.Nonce, now: now, settled: now}
	if m.config.Room.OnVacate = m.vacated; config.Host != config.Self {
		m.suggested = config.Host
		return m, m.game.Check()
	}
	s, err := server.New(now, m.config.Room)
	if err != nil {
		return nil, err
	}
	m.preside(now, &room{server: s})
	return m, nil
}

// Receive takes a packet from another member, and does not keep it. A malformed one has no effect.
func (m *Member) Receive(now time.Duration, from Peer, packet []byte) {
	defer m.survive(now)
	if len(packet) < 2 || len(packet) > MaxPacket || from == 0 || from == m.config.Self || m.state == Ended {
		return
	}
	if packet[0] == stanceTag {
		m.contacts.hear(now, from, packet[1:])
		return
	}
	s := m.session
	if m.room != nil {
		s = m.room.sessionOf(from)
	}
	if s == nil || s.peer != from || !s.open || packet[0]&sessionMask != s.tag() {
		return
	}
	m.contacts.get(from).note(now)
	switch body := packet[1:]; {
	case packet[0]&^sessionMask == roomLane:
		s.receive(now, body, func(message []byte) { m.takeMessage(now, s, message) })
	case packet[0]&^sessionMask != gameLane:
	case m.room == nil:
		m.config.Deliver(body)
	case !m.leaving:
		m.room.server.Receive(now, s, body)
	}
}

// Forward takes a packet from the player's own client, and does not keep it.
func (m *Member) Forward(now time.Duration, packet []byte) {
	defer m.survive(now)
	switch {
	case m.leaving:
	case m.room != nil && m.room.own != nil:
		m.room.server.Receive(now, m.room.own, packet)
	case m.session != nil && m.session.open:
		m.session.Send(packet)
	}
}

// Advance does what is due, and returns when to call it next.
func (m *Member) Advance(now time.Duration) (next time.Duration) {
	next = now + pollInterval
	defer m.survive(now)
	if stall := now - m.now - stallSlack; stall > 0 { // Nobody is to blame for a silence in which it did not listen.
		m.contacts.excuse(now, stall)
		m.settled += stall
	}
	m.now = now
	switch {
	case m.state == Ended:
		return next
	case m.farewell != 0:
		if now >= m.farewell {
			m.state = Ended
		}
	case m.room != nil:
		next = min(next, m.lead(now))
	default:
		m.follow(now)
	}
	m.tell(now)
	return next
}

// survive ends the member if the game has panicked, as a checkpoint from a dishonest host can make it.
func (m *Member) survive(now time.Duration) {
	if problem := recover(); problem != nil {
		m.part(now, fmt.Errorf("the game failed while this machine was hosting it: %v", problem))
		if m.config.OnPanic != nil {
			m.config.OnPanic(problem)
		}
	}
}

// Leave gives up the seat. A host first hands the room over. Go on calling Advance until the member has Ended.
func (m *Member) Leave(now time.Duration) {
	defer m.survive(now)
	switch {
	case m.leaving:
	case m.room != nil:
		m.abdicate(now)
	default:
		m.part(now, nil)
	}
}

// part has the member say for a moment that it has left, and then end.
func (m *Member) part(now time.Duration, err error) {
	if m.err == nil {
		m.err = err
	}
	m.leaving, m.farewell, m.room, m.session, m.backup = true, now+farewellTime, nil, nil, nil
}

// Redial asks for a new connection for the player's client, which has found its own to be lost.
func (m *Member) Redial() {
	if m.room != nil {
		m.room.own = nil
	} else if m.session != nil && m.session.open {
		m.session = nil
	}
}

// Suggest says whom most members follow. A guest heeds it only if it has no host, and a host only if that one is its rival.
func (m *Member) Suggest(host Peer) {
	if m.suggested = host; m.room != nil {
		m.room.elected = host
	}
}

// State says how the member stands.
func (m *Member) State() State { return m.state }

// Err says why the member has Ended. It is nil if the player left.
func (m *Member) Err() error { return m.err }

// Host returns whom the member takes to be the host, and who is to succeed it. Either may be nobody.
func (m *Member) Host() (host, successor Peer) { return m.host, m.successor }

// Server returns the room's server if the member is the host, and how it ranks against another that also thinks so.
func (m *Member) Server() (*server.Server, Rank) {
	if m.room == nil {
		return nil, Rank{}
	}
	return m.room.server, m.rank(m.now)
}
