package netsim

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/server"
)

var errNoHandover = fmt.Errorf("the host left, and not everyone had a new one within %v", patience)

// handovers follows who hosts a room, and measures each change.
type handovers struct {
	host      *player
	emissions []emission // lately

	underWay bool
	began    time.Duration
	from     *player
	waiting  []*player // for their first snapshot from the new host

	sent                    int64 // bytes, by whoever was the host, since everyone had joined
	longest, takenBack      time.Duration
	lateInputs, implausible int // on the servers that there have been before this one
}

// Host returns the number of the client whose machine runs a [Hosted] room, or -1 in any other.
func (m *Match) Host() int { return slices.Index(m.players, m.handovers.host) }

// CrashHost has the host of a [Hosted] room vanish without a word, and runs until every other
// player has a snapshot from the one who takes over. [Match.World] is then that one's.
func (m *Match) CrashHost() {
	m.t.Helper()
	m.crashHost()
	if !m.runUntil(func() bool { return !m.handovers.underWay }) {
		m.fail(errNoHandover)
	}
	m.check()
}

func (m *Match) crashHost() {
	p := m.handovers.host
	if p == nil || !slices.ContainsFunc(m.players, func(other *player) bool { return other != p && other.left == 0 }) {
		m.fail(errors.New("there is no host with a guest to take over: use Hosted, and two players or more"))
		return
	}
	p.crashed, p.left = true, m.now
	m.handovers.begin(p)
}

// begin starts the clock if the player who has just left is the host.
func (h *handovers) begin(p *player) {
	if p == h.host {
		h.waiting = slices.DeleteFunc(slices.Clone(p.match.players), func(other *player) bool { return other.left != 0 })
		h.underWay, h.began, h.from = len(h.waiting) > 0, p.match.now, p
	}
}

// reached notes that a player has had a snapshot.
func (h *handovers) reached(p *player) {
	if !h.underWay || h.host == h.from || p.behind {
		return
	}
	h.waiting = slices.DeleteFunc(h.waiting, func(other *player) bool { return other == p || other.left != 0 })
	if h.underWay = len(h.waiting) > 0; !h.underWay {
		h.longest = max(h.longest, p.match.now-h.began)
	}
}

// findHost takes a player's server as the truth if it outranks the host's.
func (m *Match) findHost(p *player) {
	h := &m.handovers
	s, rank := p.member.Server()
	if s == nil || s == m.server {
		return
	}
	if h.host != nil && !h.host.crashed {
		if old, oldRank := h.host.member.Server(); old == m.server && rank.Compare(oldRank) < 0 {
			return
		}
	}
	if h.host != nil {
		m.handOver(s)
	}
	h.host, m.ticked = p, m.now
	m.observe(s)
	for _, other := range m.players {
		other.member.Suggest(p.peer)
	}
}

// handOver closes the books on the old server.
func (m *Match) handOver(to *server.Server) {
	h, tick := &m.handovers, core.WorldOf(to.World()).Tick
	h.takenBack = max(h.takenBack, m.game.Duration(m.world.Tick-tick))
	h.lateInputs += m.server.Stats().LateInputs
	h.implausible += m.server.Stats().Implausible
	m.world.OnEmit, m.world.OnShot, m.world.OnRefusal = nil, nil, nil
	m.takeBackEvents(tick)
	m.shots.voided += len(m.shots.inFlight)
	m.shots.inFlight = nil
	for _, p := range m.players {
		if p.behind = true; p.world != nil {
			p.world.OnShot = nil
		}
	}
}

// catchUp is for a player whose client is about to connect afresh.
func (p *player) catchUp() {
	if host, _ := p.member.Host(); p.behind && host == p.match.handovers.host.peer {
		p.behind = false
		p.countUndone()
	}
	p.redialled = false
}
